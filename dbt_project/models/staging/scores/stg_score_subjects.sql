select distinct
    subject_no,
    school_id,
    subject
from {{ ref('stg_score_headings') }}
