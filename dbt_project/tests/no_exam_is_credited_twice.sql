select
    school_id,
    term,
    class_id,
    subject,
    sum(share) as total
from {{ ref('teaching_credits') }}
group by all
having total > 1.0001
