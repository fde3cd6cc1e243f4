with results as (
    select
        split_cells.split,
        cell_id,
        sum(n_pupils * mean_outcome) / sum(n_pupils) as class_mean,
        -- The first bit of a pattern says that the pupils have a last score in the subject.
        sum(n_pupils * (mean_outcome - mean_own_last)) filter (pattern % 2 = 1)
        / sum(n_pupils) filter (pattern % 2 = 1) as class_mean_change
    from {{ ref('split_cells') }} as split_cells
    inner join {{ ref('fold_statistics') }} as statistics using (cell_id)
    where not split_cells.is_held_out and statistics.fold <> split_cells.split
    group by all
),

seen as (
    select
        school_id,
        results.split,
        subject,
        credits.teacher_id,
        credits.share,
        cells.term_order,
        unnest(['class_mean', 'class_mean_change']) as model,
        unnest([results.class_mean, results.class_mean_change]) as result
    from results
    inner join {{ ref('cells') }} as cells using (cell_id)
    inner join {{ ref('cell_teachers') }} as credits using (school_id, cell_id, subject)
),

-- Schools go by a teacher's latest results.
latest as (
    select * from seen
    where result is not null
    qualify term_order = max(term_order) over (partition by school_id, split, subject, teacher_id, model)
)

select
    school_id,
    split,
    model,
    subject,
    teacher_id,
    sum(share * result) / sum(share) as estimate
from latest
group by all
