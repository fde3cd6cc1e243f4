-- Seen apart from today's classmates more often than with them: the class stayed together, but not this pupil.
with strays as (
    select
        school_id,
        student_id,
        term_order
    from {{ ref('class_sightings') }} as sightings
    inner join {{ ref('class_evidence') }} as usual using (school_id, term_order, current_class_id, evidence, occasion)
    where usual.has_enough_witnesses and usual.is_agreed
    group by school_id, student_id, term_order, evidence
    having avg((sightings.seen_in <> usual.seen_in)::integer) > 0.5
),

carried as (
    select
        pupils.school_id,
        pupils.student_id,
        carried.term_order,
        carried.class_id,
        carried.source
    from {{ ref('current_pupils') }} as pupils
    inner join {{ ref('carried_classes') }} as carried
        on pupils.school_id = carried.school_id and pupils.class_id = carried.current_class_id
    anti join strays
        on
            pupils.school_id = strays.school_id
            and pupils.student_id = strays.student_id
            and carried.term_order = strays.term_order
)

select
    school_id,
    student_id,
    term_order,
    stated.cohort,
    stated.nearest_class_id,
    coalesce(stated.class_id, carried.class_id) as class_id,
    coalesce(stated.source, carried.source) as source
from {{ ref('pupil_terms') }} as stated
left join carried using (school_id, student_id, term_order)
