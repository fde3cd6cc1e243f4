with means as (
    select
        school_id,
        members.split,
        term_order,
        class_id,
        scores.subject,
        {{ steady('avg(scores.z)', 9) }} as mean_z
    from (
        select distinct * exclude (student_id) from {{ ref('forest_members') }}
    ) as members
    inner join {{ ref('forest_scores') }} as scores using (school_id, term_order, class_id)
    group by all
),

main_teachers as (
    select * from {{ ref('term_credits') }}
    where is_main
),

cells as (
    select
        means.*,
        {{ term_name('term_order') }} as term,
        main_teachers.teacher_id
    from means
    left join main_teachers using (school_id, term_order, class_id, subject)
)

select
    cells.* exclude (term_order),
    other_classes.t_concurrent_z,
    other_classes.t_concurrent_z_std,
    experience.* exclude (school_id, term, subject, teacher_id)
from cells
left join ({{ leave_one_out('cells', within='split') }}) as other_classes using (school_id, split, class_id, subject)
left join {{ ref('teacher_experience') }} as experience using (school_id, term, subject, teacher_id)
