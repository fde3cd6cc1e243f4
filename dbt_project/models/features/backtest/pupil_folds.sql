-- A group of pupils is known by the last class that they were in.
with pupil_groups as (
    select
        pupils.school_id,
        pupils.pupil_no,
        arg_max(
            concat_ws('/', pupils.cohort, classes.school_year, classes.campus, classes.class_name), pupils.term_order
        ) as pupil_group
    from {{ ref('pupil_classes') }} as pupils
    {{ join_class('pupils') }}
    group by all
),

-- Those who left on the way are a class of their own by that rule, so they join their classmates who stayed.
with_classmates as (
    select
        school_id,
        pupil_no,
        pupils.term_order,
        pupils.class_id,
        pupil_groups.pupil_group,
        count(*) over (partition by school_id, pupils.term_order, pupils.class_id, pupil_groups.pupil_group) as n_alike
    from {{ ref('pupil_classes') }} as pupils
    inner join pupil_groups using (school_id, pupil_no)
    where pupils.class_id is not null
),

joined as (
    select
        school_id,
        pupil_no,
        arg_max(class_group, term_order) as pupil_group
    from (
        select
            *,
            arg_max(pupil_group, (n_alike, pupil_group)) over (partition by school_id, term_order, class_id)
                as class_group
        from with_classmates
    )
    group by all
)

-- Dealt out in turn, so that every fold has classes of every year group.
select
    *,
    ((dense_rank() over (partition by school_id order by pupil_group) - 1) % {{ n_folds() }} + 1)::integer as fold
from joined
