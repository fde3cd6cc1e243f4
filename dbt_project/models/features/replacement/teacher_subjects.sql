with credits as (
    select * from {{ ref('cell_teachers') }}
),

classes as (
    select
        credits.school_id,
        credits.subject,
        credits.teacher_id,
        count(distinct cells.school_year || cells.class_id) as n_classes,
        count(distinct cells.term_order || cells.class_id) as n_class_terms,
        max(cells.term_order) as last_term
    from credits
    inner join {{ ref('cells') }} as cells using (cell_id)
    group by all
),

pupils as (
    select
        credits.school_id,
        credits.subject,
        credits.teacher_id,
        count(distinct results.pupil_no) as n_students
    from {{ ref('pupil_results') }} as results
    inner join credits using (cell_id)
    group by all
)

select
    school_id,
    subject,
    teacher_id,
    classes.last_term,
    staff.current_load is not null as is_on_staff,
    coalesce(classes.n_classes, 0) as n_classes,
    coalesce(classes.n_class_terms, 0) as n_class_terms,
    coalesce(pupils.n_students, 0) as n_students,
    dense_rank() over (order by staff.is_available, staff.current_classes) as tie_break
from {{ ref('staff') }} as staff
full join classes using (school_id, subject, teacher_id)
left join pupils using (school_id, subject, teacher_id)
