select
    school_id,
    {{ term_name('splits.last_seen_term') }} as term,
    profiles.class_id,
    profiles.feature,
    {{ steady('profiles.value') }} as value
from ({{ unpack('forest_fit', 'class_profiles') }}) as profiles
inner join {{ ref('splits') }} as splits using (school_id, split)
