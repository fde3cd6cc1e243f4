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
        max(term_order) over (partition by school_id, class_id) as last_term_of_class,
        max(listed.list_term) over (partition by school_id) as last_list_term
    from {{ ref('pupil_terms') }}
    inner join {{ ref('school_terms') }} as terms using (school_id)
    left join listed using (school_id, student_id)
    where class_id is not null and term_order <= terms.current_term
)

select
    school_id,
    student_id,
    placed.pupil_no,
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
where
    placed.list_term = placed.last_list_term
    -- A class that has no list or score yet this term is as it was in the term before.
    or (
        placed.term_order = placed.last_term_of_class
        and {{ school_year('placed.term_order') }} = {{ school_year('placed.last_listed_term') }}
        and (placed.term_order = placed.last_listed_term or school_id not in (select listed.school_id from listed))
    )
qualify placed.term_order = max(placed.term_order) over (partition by placed.pupil_no)
