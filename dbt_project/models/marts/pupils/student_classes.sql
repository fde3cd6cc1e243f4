select
    school_id,
    {{ term_name('term_order') }} as term,
    student_id,
    class_id,
    source
from {{ ref('pupil_classes') }}
where term_order > 0
