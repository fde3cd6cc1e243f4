select distinct
    school_id,
    subject,
    pool_id,
    candidate_ids
from {{ ref('posts') }}
where len(candidate_ids) > 0
