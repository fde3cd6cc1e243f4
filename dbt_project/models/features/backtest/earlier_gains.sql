with histories as (
    select * from {{ ref('pupil_histories') }}
),

newcomers as (
    select
        school_id,
        student_id,
        subject,
        pairings.cell_id,
        histories.own_last_period as period,
        histories.own_last as outcome
    from {{ ref('pupil_pairings') }} as pairings
    inner join histories using (school_id, student_id, subject, period)
    where pairings.is_new
)

-- Only where the earlier teacher is known, as it might otherwise be the same one.
select
    school_id,
    newcomers.cell_id,
    subject,
    earlier.pattern,
    count(*) as n_pupils,
    {% for name in predictors() %}
        avg(earlier.{{ name }}) as mean_{{ name }},
    {% endfor %}
    avg(newcomers.outcome) as mean_outcome
from newcomers
semi join {{ ref('pupil_pairings') }} using (school_id, student_id, subject, period)
inner join histories as earlier using (school_id, student_id, subject, period)
where {{ has_earlier_scores('earlier.pattern') }}
group by all
