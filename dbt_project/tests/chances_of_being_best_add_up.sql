-- Someone is the best candidate. Each p_best is rounded to four decimals.
select
    school_id,
    class_id,
    subject,
    sum(p_best) as total
from {{ ref('replacement_rankings') }}
group by all
having abs(total - 1) > 0.0001 * count(*)
