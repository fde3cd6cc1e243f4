select
    school_id,
    component,
    {{ steady('sqrt(variance)') }} as sd,
    teachers_differ
from ({{ unpack('replacement_fit', 'variances') }})
