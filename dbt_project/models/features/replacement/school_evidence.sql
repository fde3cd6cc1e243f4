select
    school_id,
    bool_or({{ has_earlier_scores('pattern') }}) as has_earlier_scores
from {{ ref('cell_statistics') }}
semi join {{ ref('cell_teachers') }} using (cell_id)
group by all
