select
    pool_id,
    unnest(pools.candidate_ids) as candidate_id,
    unnest(chances.p_best) as p_best
from ({{ unpack('replacement_fit', 'chances') }}) as chances
inner join {{ ref('candidate_pools') }} as pools using (pool_id)
