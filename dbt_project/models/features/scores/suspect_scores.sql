with scores as (
    select * from {{ ref('placed_scores') }}
    where cohort is not null
),

usual as (
    select
        paper_id,
        cohort,
        avg(score) as mean_score,
        stddev_samp(score) as sd_score
    from scores
    where score > 0
    group by all
),

odd as (
    select
        *,
        count(*) filter (score = 0) over (partition by paper_id, cohort, coalesce(class_id, nearest_class_id))
            as n_zeros_in_class
    from scores
    left join usual using (paper_id, cohort)
    where score = 0 or (score > 150 and score > 4 * mean_score)
)

select
    file_id,
    file_row,
    {{ left_out("if(score = 0, 'zero_not_taken', 'impossible_score')", 'score') }} as left_out
from odd
-- One zero may be earned. Several in a class, far below everyone else, are how a sheet says "not taken".
where score > 0 or (n_zeros_in_class >= 3 and coalesce(mean_score > 3 * sd_score, true))
