-- Reading the rows twice is cheaper than holding them.
with scores as not materialized (
    select
        placed.*,
        suspect.file_row is not null as is_suspect
    from {{ ref('placed_scores') }} as placed
    left join
        {{ ref('suspect_scores') }} as suspect
        on placed.heading_id = suspect.heading_id and placed.file_row = suspect.file_row
),

-- A paper is of one school, exam and subject, so this is the year group that sat it.
year_groups as (
    select
        paper_id,
        cohort_no,
        avg(score) as mean_score,
        case when min(score) < max(score) then stddev_samp(score) end as sd_score
    from scores
    where not is_suspect
    group by all
)

select
    scores.* exclude (is_suspect),
    case
        when scores.is_suspect then null
        when scores.score is null then scores.reported_z
        else (scores.score - year_groups.mean_score) / year_groups.sd_score
    end as z
from scores
left join year_groups using (paper_id, cohort_no)
