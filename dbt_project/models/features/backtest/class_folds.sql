with members as (
    select distinct
        school_id,
        student_id,
        {{ school_year('term_order') }} as school_year,
        class_id
    from {{ ref('pupil_results') }}
    where class_id is not null
),

-- A group of pupils is known by the last class that they were in.
pupil_groups as (
    select
        pupils.school_id,
        pupils.student_id,
        arg_max(
            concat_ws('/', pupils.cohort, classes.school_year, classes.campus, classes.class_name), pupils.term_order
        ) as pupil_group
    from {{ ref('pupil_classes') }} as pupils
    {{ join_class('pupils') }}
    where classes.is_class
    group by all
),

class_groups as (
    select
        school_id,
        members.school_year,
        members.class_id,
        coalesce(pupil_groups.pupil_group, members.class_id) as pupil_group
    from members
    left join pupil_groups using (school_id, student_id)
    group by school_id, members.school_year, members.class_id, pupil_groups.pupil_group
    qualify row_number() over (
        partition by school_id, members.school_year, members.class_id
        order by count(*) desc, pupil_groups.pupil_group asc
    ) = 1
)

-- Dealt out in turn, so that every fold has classes of every year group.
select
    *,
    ((dense_rank() over (partition by school_id order by pupil_group) - 1) % {{ n_folds() }} + 1)::integer as fold
from class_groups
