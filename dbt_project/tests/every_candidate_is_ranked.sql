select
    school_id,
    class_id,
    subject,
    baselines.n_candidates,
    count(rankings.candidate_id) as n_ranked
from {{ ref('class_baselines') }} as baselines
left join {{ ref('replacement_rankings') }} as rankings using (school_id, class_id, subject)
inner join {{ ref('school_terms') }} as terms using (school_id)
where terms.runs_replacement
group by all
having n_ranked <> baselines.n_candidates
