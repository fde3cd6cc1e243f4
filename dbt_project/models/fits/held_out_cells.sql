with held_out as (
    select * from {{ ref('split_cells') }}
    inner join {{ ref('cells') }} using (school_id, cell_id)
    where is_held_out
),

slopes as (
    {{ unpack('backtest_fit', 'slopes') }}
),

sums as (
    select
        *,
        'gain' as target
    from {{ ref('cell_statistics') }}
    where {{ has_earlier_scores('pattern') }}
    union all by name
    select
        * exclude (subject),
        'earlier_gain' as target
    from {{ ref('earlier_gains') }}
),

pairings as (
    select
        cell_id,
        avg(is_new::integer) > 0.5 as is_new_pair
    from {{ ref('pupil_pairings') }}
    group by all
)

-- The baseline, too, comes from the fit that did not see this cell.
select
    school_id,
    split,
    cell_id,
    subject,
    held_out.term_order,
    held_out.class_id,
    held_out.campus,
    held_out.comparison_group,
    pairings.is_new_pair,
    sums.target,
    sum(sums.n_pupils) as n_pupils,
    sum(sums.n_pupils * (sums.mean_outcome - {{ expected_z('slopes', 'sums.mean_') }})) / sum(sums.n_pupils) as gain
from held_out
inner join pairings using (cell_id)
inner join sums using (school_id, cell_id)
inner join slopes using (school_id, split, subject, pattern)
group by all
