select distinct
    school_id,
    subject,
    cells.cell_id,
    credits.teacher_id,
    credits.share
from {{ ref('cell_exams') }} as cells
inner join {{ ref('exam_credits') }} as credits using (school_id, term_order, class_id, subject, exam)
where credits.share > 0
