select
    papers.school_id,
    scores.student_id,
    papers.subject,
    papers.term_order,
    {{ period('papers.term_order', 'papers.is_entrance') }} as period,
    scores.class_id,
    cells.cell_id,
    count(*) as n_scores,
    sum(scores.z) as sum_z,
    -- One blank paper would otherwise move a whole class, and so its teacher.
    sum(greatest(least(scores.z, 4), -4)) as sum_capped_z
from {{ ref('z_scores') }} as scores
inner join {{ ref('papers') }} as papers using (paper_id)
left join {{ ref('cell_exams') }} as cells using (paper_id, class_id)
where scores.z is not null
group by all
