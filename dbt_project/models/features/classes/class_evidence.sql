{% set fewest_witnesses = 5 %}
{% set least_agreement = 0.85 %}

with counts as (
    select
        pupils.school_id,
        sightings.term_order,
        if(sightings.occasion = 0, 'attendance', 'sheets') as evidence,
        sightings.occasion,
        pupils.class_id as current_class_id,
        sightings.seen_in,
        count(*) as n_together
    from {{ ref('class_sightings') }} as sightings
    inner join {{ ref('current_pupils') }} as pupils using (pupil_no)
    group by all
),

commonest as (
    select
        *,
        sum(n_together) over of_class as n_witnesses,
        sum(n_together) over (partition by school_id, term_order, evidence, occasion, seen_in) as n_in_group
    from counts
    window of_class as (partition by school_id, term_order, evidence, occasion, current_class_id)
    qualify row_number() over (of_class order by n_together desc, seen_in asc) = 1
)

select
    school_id,
    term_order,
    current_class_id,
    evidence,
    occasion,
    seen_in,
    n_witnesses >= {{ fewest_witnesses }} as has_enough_witnesses,
    n_together >= {{ least_agreement }} * n_witnesses as is_agreed,
    -- A sheet that a whole grade shares says nothing about classes.
    evidence = 'attendance' or n_together >= {{ least_agreement }} * n_in_group as is_exclusive
from commonest
