with listed as (
    select
        school_id,
        student_id,
        max(term_order) as list_term,
        bool_and(has_left) as has_left,
        max(sex) as sex,
        bool_or(is_boarder) as is_boarder,
        max(residence) as residence
    from ({{ kept('stg_students') }})
    group by all
),

enrolled as (
    select
        school_id,
        student_id,
        max(sex) as sex
    from ({{ kept('stg_enrolment') }})
    group by all
),

placed as (
    select
        *,
        max(term_order) over (partition by school_id) as last_listed_term,
        max(listed.list_term) over (partition by school_id) as last_list_term
    from {{ ref('pupil_terms') }}
    left join listed using (school_id, student_id)
    where class_id is not null
)

select
    school_id,
    student_id,
    placed.term_order,
    placed.class_id,
    placed.cohort,
    coalesce(placed.has_left, false) as has_left,
    coalesce(placed.sex, enrolled.sex) as sex,
    -- The export marks boarders and leaves the rest empty.
    coalesce(
        placed.is_boarder, case when bool_or(placed.is_boarder) over (partition by school_id) then false end
    ) as is_boarder,
    placed.residence
from placed
left join enrolled using (school_id, student_id)
where placed.term_order = placed.last_listed_term or placed.list_term = placed.last_list_term
qualify placed.term_order = max(placed.term_order) over (partition by school_id, student_id)
