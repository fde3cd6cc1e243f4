select
    school_id,
    cell_id,
    pattern,
    {% for name in predictors() + ['outcome'] %}
        sum(n_pupils * mean_{{ name }}) / sum(n_pupils) as mean_{{ name }},
    {% endfor %}
    sum(columns('^(sum_.*)')) as "\1",  -- noqa: RF05
    sum(n_pupils)::bigint as n_pupils
from {{ ref('fold_statistics') }}
group by school_id, cell_id, pattern
