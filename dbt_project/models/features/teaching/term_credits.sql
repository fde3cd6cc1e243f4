with credits as (
    select * from {{ ref('exam_credits') }}
),

exam_counts as (
    select
        school_id,
        term_order,
        class_id,
        subject,
        count(distinct exam) as n_exams
    from credits
    group by all
),

shares as (
    select
        school_id,
        term_order,
        class_id,
        subject,
        credits.teacher_id,
        {{ steady('sum(credits.share / exam_counts.n_exams)') }} as share,
        count(*) as n_exams,
        max(credits.exam_date) as last_exam_date
    from credits
    inner join exam_counts using (school_id, term_order, class_id, subject)
    where credits.share > 0
    group by all
)

select
    * exclude (last_exam_date),
    row_number() over (
        partition by school_id, term_order, class_id, subject order by share desc, last_exam_date desc, teacher_id asc
    ) = 1 as is_main
from shares
