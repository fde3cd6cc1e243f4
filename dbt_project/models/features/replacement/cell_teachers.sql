select distinct
    school_id,
    subject,
    exams.cell_id,
    credits.teacher_id,
    credits.share
from {{ ref('cell_exams') }} as exams
inner join {{ ref('exam_credits') }} as credits using (school_id, term_order, class_id, subject, exam)
semi join {{ ref('cells') }} using (cell_id)
where credits.share > 0
