select
    school_id,
    subject,
    posts.class_id,
    staff.teacher_id as candidate_id
from {{ ref('posts') }} as posts
inner join {{ ref('staff') }} as staff using (school_id, subject)
where staff.is_available and not list_contains(posts.incumbent_ids, staff.teacher_id)
