select
    school_id,
    student_id,
    papers.subject,
    count(*)::integer as n_scores,
    {{ steady('avg(scores.z)', 9) }} as avg_z,
    {{ steady('stddev_samp(scores.z)', 9) }} as std_z
from {{ ref('z_scores') }} as scores
inner join {{ ref('papers') }} as papers using (school_id, paper_id)
inner join {{ ref('current_pupils') }} as pupils using (school_id, student_id)
where scores.z is not null and not pupils.has_left
group by all
