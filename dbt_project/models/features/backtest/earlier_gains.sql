with histories as (
    select * from {{ ref('pupil_histories') }}
),

newcomers as (
    select
        school_id,
        student_id,
        subject,
        pairings.cell_id,
        pairings.own_last_period as period,
        histories.own_last as outcome
    from {{ ref('pupil_pairings') }} as pairings
    inner join histories using (school_id, student_id, subject, period)
    where pairings.is_new
)

select
    school_id,
    newcomers.cell_id,
    subject,
    earlier.pattern,
    folds.fold,
    count(*) as n_pupils,
    {% for name in predictors() %}
        avg(earlier.{{ name }}) as mean_{{ name }},
    {% endfor %}
    avg(newcomers.outcome) as mean_outcome
from newcomers
inner join histories as earlier using (school_id, student_id, subject, period)
inner join {{ ref('pupil_folds') }} as folds using (school_id, student_id)
where {{ has_earlier_scores('earlier.pattern') }}
group by all
