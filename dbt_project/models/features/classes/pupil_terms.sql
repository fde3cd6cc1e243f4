with stated as (
    select
        stated.*,
        classes.cohort
    from {{ ref('stated_classes') }} as stated
    {{ join_class('stated') }}
),

-- A pupil stays in a year group even where classes are re-formed, so any term's class gives it.
filled as (
    select
        * exclude (cohort),
        coalesce(
            first_value(cohort ignore nulls) over this_and_later, last_value(cohort ignore nulls) over earlier
        ) as cohort,
        coalesce(
            first_value(class_id ignore nulls) over this_and_later, last_value(class_id ignore nulls) over earlier
        ) as nearest_class_id
    from stated
    window
        pupil as (partition by pupil_no order by term_order),
        this_and_later as (pupil rows between current row and unbounded following),
        earlier as (pupil rows unbounded preceding)
)

select * replace (coalesce(cohort, case when nearest_class_id is not null then 'unknown' end) as cohort)
from filled
