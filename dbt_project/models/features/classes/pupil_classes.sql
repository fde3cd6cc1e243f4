with agreed as (
    select * from {{ ref('class_evidence') }}
    where has_enough_witnesses and is_agreed
),

-- Seen apart from today's classmates more often than with them: the class stayed together, but not this pupil.
strays as (
    select
        pupil_no,
        sightings.term_order
    from {{ ref('class_sightings') }} as sightings
    inner join {{ ref('current_pupils') }} as pupils using (pupil_no)
    inner join agreed
        on
            pupils.school_id = agreed.school_id
            and pupils.class_id = agreed.current_class_id
            and sightings.term_order = agreed.term_order
            and sightings.occasion = agreed.occasion
    group by pupil_no, sightings.term_order, sightings.occasion = 0
    having avg((sightings.seen_in <> agreed.seen_in)::integer) > 0.5
),

carried as (
    select
        pupils.pupil_no,
        carried.term_order,
        carried.class_id,
        carried.source
    from {{ ref('current_pupils') }} as pupils
    inner join {{ ref('carried_classes') }} as carried
        on pupils.school_id = carried.school_id and pupils.class_id = carried.current_class_id
    anti join strays on pupils.pupil_no = strays.pupil_no and carried.term_order = strays.term_order
)

select
    stated.school_id,
    stated.student_id,
    pupil_no,
    term_order,
    stated.cohort,
    stated.nearest_class_id,
    coalesce(stated.class_id, carried.class_id) as class_id,
    coalesce(stated.source, carried.source) as source
from {{ ref('pupil_terms') }} as stated
left join carried using (pupil_no, term_order)
