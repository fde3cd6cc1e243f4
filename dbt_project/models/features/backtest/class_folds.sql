with members as (
    select distinct
        places.school_id,
        results.pupil_no,
        {{ school_year('results.term_order') }} as school_year,
        places.class_id
    from {{ ref('pupil_results') }} as results
    inner join {{ ref('places') }} as places using (place_id)
    where places.class_id is not null
)

select
    school_id,
    members.school_year,
    members.class_id,
    folds.pupil_group,
    folds.fold
from members
left join {{ ref('pupil_folds') }} as folds using (school_id, pupil_no)
group by school_id, members.school_year, members.class_id, folds.pupil_group, folds.fold
qualify row_number() over (
    partition by school_id, members.school_year, members.class_id order by count(*) desc, folds.pupil_group asc
) = 1
