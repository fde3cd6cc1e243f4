with papers as (
    select * from {{ ref('class_papers') }}
    where class_id is not null and not is_entrance
),

credited_to as (
    select
        school_id,
        term_order,
        class_id,
        subject,
        exam,
        list_sort(list((teacher_id, share))) as teachers
    from {{ ref('exam_credits') }}
    where share > 0
    group by all
)

-- A cell is a class, subject and term. A handover splits it, so that each exam stays with its own teachers.
select distinct
    papers.paper_id,
    school_id,
    term_order,
    class_id,
    subject,
    exam,
    dense_rank() over (order by school_id, term_order, class_id, subject, credited_to.teachers)::integer as cell_id
from papers
left join credited_to using (school_id, term_order, class_id, subject, exam)
