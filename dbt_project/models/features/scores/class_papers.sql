with by_heading as (
    select
        heading_id,
        place_id,
        count(*) as n_scores,
        sum(z) as sum_z,
        sum(z * z) as sum_z_squared,
        count(reported_z) as n_reported,
        sum(reported_z::decimal(18, 12)) as sum_reported_z
    from {{ ref('z_scores') }}
    where z is not null
    group by all
),

sums as (
    select
        headings.paper_id,
        places.cohort,
        places.class_id,
        min(headings.exam_date) as exam_date,
        sum(by_heading.n_scores)::bigint as n_scores,
        sum(by_heading.sum_z) as sum_z,
        sum(by_heading.sum_z_squared) as sum_z_squared,
        sum(by_heading.n_reported)::bigint as n_reported,
        sum(by_heading.sum_reported_z) as sum_reported_z
    from by_heading
    inner join {{ ref('stg_score_headings') }} as headings using (heading_id)
    inner join {{ ref('places') }} as places using (place_id)
    group by all
)

select
    papers.*,
    sums.* exclude (paper_id)
from sums
inner join {{ ref('papers') }} as papers using (paper_id)
