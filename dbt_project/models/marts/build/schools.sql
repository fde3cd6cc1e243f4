select
    school_id,
    {{ term_name('nullif(current_term, 0)') }} as current_term,
    {{ term_name('scored_term') }} as latest_scored_term,
    is_ranked
from {{ ref('school_terms') }}
