with sums as (
    select
        paper_id,
        cohort,
        class_id,
        min(exam_date) as exam_date,
        count(*) as n_scores,
        sum(z) as sum_z,
        sum(z * z) as sum_z_squared,
        count(reported_z) as n_reported,
        sum(reported_z::decimal(18, 12)) as sum_reported_z
    from {{ ref('z_scores') }}
    where z is not null
    group by all
)

select
    papers.*,
    sums.* exclude (paper_id)
from sums
inner join {{ ref('papers') }} as papers using (paper_id)
