select
    school_id,
    component,
    {{ steady('sqrt(variance)') }} as sd,
    teachers_differ,
    repeat_factor
from ({{ unpack('replacement_fit', 'variances') }})
