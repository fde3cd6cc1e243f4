select
    school_id,
    class_id,
    feature,
    {{ steady('value') }} as value
from ({{ unpack('forest_fit', 'class_profiles') }})
