with newcomers as (
    select
        pupil_no,
        subject_no,
        cell_id,
        own_last_period as period,
        own_last as outcome
    from {{ ref('pupil_pairings') }}
    where is_new
)

select
    folds.school_id,
    newcomers.cell_id,
    earlier.pattern,
    folds.fold,
    count(*) as n_pupils,
    {% for name in predictors() %}
        avg(earlier.{{ name }}) as mean_{{ name }},
    {% endfor %}
    avg(newcomers.outcome) as mean_outcome
from {{ ref('pupil_histories') }} as earlier
inner join newcomers using (pupil_no, subject_no, period)
inner join {{ ref('pupil_folds') }} as folds using (pupil_no)
where {{ has_earlier_scores('earlier.pattern') }}
group by all
