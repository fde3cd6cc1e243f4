select distinct
    paper_id,
    school_id,
    term_order,
    exam,
    subject,
    role = 'entrance' as is_entrance,
    coalesce(paper, '') as paper
from ({{ kept('stg_score_headings') }})
