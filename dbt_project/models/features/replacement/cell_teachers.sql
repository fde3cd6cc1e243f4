with credits as (
    select distinct
        school_id,
        subject,
        term_order,
        {{ school_year('term_order') }} as school_year,
        class_id,
        exams.cell_id,
        credits.teacher_id,
        credits.share
    from {{ ref('cell_exams') }} as exams
    inner join {{ ref('exam_credits') }} as credits using (school_id, term_order, class_id, subject, exam)
    where credits.share > 0
)

select
    school_id,
    credits.subject,
    cell_id,
    credits.teacher_id,
    credits.share,
    -- The term before a year's first is the second of the year before.
    list_contains(
        list(credits.term_order) over (partition by school_id, credits.subject, credits.teacher_id, folds.pupil_group),
        credits.term_order - if(credits.term_order % 10 = 1, 9, 1)
    ) as is_repeat
from credits
inner join {{ ref('class_folds') }} as folds using (school_id, school_year, class_id)
qualify cell_id in (select cells.cell_id from {{ ref('cells') }} as cells)
