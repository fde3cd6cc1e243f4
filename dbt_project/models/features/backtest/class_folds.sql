with members as (
    select distinct
        school_id,
        student_id,
        {{ school_year('term_order') }} as school_year,
        class_id
    from {{ ref('pupil_results') }}
    where class_id is not null
)

select
    school_id,
    members.school_year,
    members.class_id,
    folds.pupil_group,
    folds.fold
from members
left join {{ ref('pupil_folds') }} as folds using (school_id, student_id)
group by school_id, members.school_year, members.class_id, folds.pupil_group, folds.fold
qualify row_number() over (
    partition by school_id, members.school_year, members.class_id order by count(*) desc, folds.pupil_group asc
) = 1
