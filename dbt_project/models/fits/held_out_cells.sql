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
    from {{ ref('fold_statistics') }}
    where {{ has_earlier_scores('pattern') }}
    union all by name
    select
        *,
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

-- Only the pupils whom the fit has not seen, against that fit's own baseline.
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
where sums.fold = split or split > {{ n_folds() }}
group by all
