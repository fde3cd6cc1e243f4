{% set variables = predictors() + ['outcome'] %}

with pupils as (
    select
        results.subject_no,
        results.cell_id,
        histories.pattern,
        coalesce(folds.fold, 0) as fold,
        {% for name in predictors() %}
            coalesce(histories.{{ name }}, 0) as {{ name }},
        {% endfor %}
        results.sum_capped_z / results.n_scores as outcome
    from {{ ref('pupil_results') }} as results
    inner join {{ ref('pupil_histories') }} as histories using (pupil_no, subject_no, period)
    left join {{ ref('pupil_folds') }} as folds using (pupil_no)
    -- A pupil with no other score at all cannot be compared with anything.
    where results.cell_id is not null and histories.pattern > 0
)

select
    any_value(subjects.school_id) as school_id,
    cell_id,
    pattern,
    fold,
    {% for name in variables %}
        {{ steady('avg(' ~ name ~ ')', 12) }} as mean_{{ name }},
    {% endfor %}
    {% for first in variables %}
        {% for second in variables[loop.index0:] %}
            {{ steady('sum(' ~ first ~ ' * ' ~ second ~ ')', 10) }} as sum_{{ first }}_{{ second }},
        {% endfor %}
    {% endfor %}
    count(*) as n_pupils
from pupils
inner join {{ ref('stg_score_subjects') }} as subjects using (subject_no)
group by all
