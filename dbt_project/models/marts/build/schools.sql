select
    school_id,
    {{ term_name('nullif(current_term, 0)') }} as current_term,
    {{ term_name('scored_term') }} as latest_scored_term,
    runs_replacement as is_ranked,
    has_earlier_scores
from {{ ref('school_terms') }}
left join {{ ref('school_evidence') }} using (school_id)
