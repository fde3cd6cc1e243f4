{% set conduct = [
    'n_late', 'n_left_early', 'n_truancy', 'n_uniform', 'n_excused', 'n_exercise', 'n_gate_pass', 'n_other',
    'spending_total', 'spending_mean', 'spending_std', 'spending_count',
] %}

with horizons as (
    select distinct
        school_id,
        is_cut_short
    from {{ ref('splits') }}
    where runs_forest
)

-- Events are not kept by term, so a fit that must not see the latest term goes without them.
select
    school_id,
    horizons.is_cut_short,
    features.student_id,
    {% for column in conduct %}
        if(horizons.is_cut_short, null, features.{{ column }})::double as {{ column }},
    {% endfor %}
    (features.sex = 'male')::double as sex,
    features.boarder::double as boarder,
    (features.residence = 'rural')::double as residence
from {{ ref('student_features') }} as features
inner join horizons using (school_id)
