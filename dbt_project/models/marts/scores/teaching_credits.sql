select
    school_id,
    {{ term_name('credits.term_order') }} as term,
    credits.class_id,
    credits.subject,
    teacher_id,
    teacher_names.teacher_name,
    credits.share,
    credits.n_exams::integer as n_exams
from {{ ref('term_credits') }} as credits
left join {{ ref('teacher_names') }} as teacher_names using (school_id, teacher_id)
