select
    school_id,
    bool_or(pattern < {{ 2 ** predictors().index('others_now') }}) as has_earlier_scores
from {{ ref('cell_statistics') }}
semi join {{ ref('cell_teachers') }} using (cell_id)
group by all
