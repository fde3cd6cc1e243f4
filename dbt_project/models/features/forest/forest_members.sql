with sat as (
    select distinct
        pupil_no,
        term_order,
        place_id
    from {{ ref('forest_scores') }}
),

members as (
    select distinct
        school_id,
        splits.split,
        sat.term_order,
        {{ school_year('sat.term_order') }} as school_year,
        places.class_id,
        sat.pupil_no
    from sat
    inner join {{ ref('places') }} as places using (place_id)
    inner join {{ ref('splits') }} as splits using (school_id)
    where sat.term_order = splits.last_seen_term and places.class_id is not null
)

select
    members.* exclude (school_year),
    ids.student_id
from members
inner join {{ ref('stg_pupils') }} as ids using (school_id, pupil_no)
left join {{ ref('class_folds') }} as folds using (school_id, school_year, class_id)
left join {{ ref('pupil_folds') }} as pupils using (school_id, pupil_no)
where folds.fold is distinct from members.split and pupils.fold is distinct from members.split
