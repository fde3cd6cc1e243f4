{% set least_part = 0.2 %}

with exams as (
    select
        school_id,
        term_order,
        class_id,
        subject,
        exam,
        min(exam_date) as exam_date,
        sum(n_scores) as n_scores
    from {{ ref('class_papers') }}
    where class_id is not null and not is_entrance
    group by all
),

-- An exam tests the days since the one before it, or since the start of term.
run_ups as (
    select
        *,
        least(
            coalesce(
                max(exam_date) over (
                    partition by school_id, term_order, class_id, subject
                    order by exam_date groups between unbounded preceding and 1 preceding
                ),
                {{ term_start('term_order') }}
            ),
            exam_date - 1
        ) as first_day
    from exams
),

spells as (
    select
        run_ups.*,
        lessons.teacher_id,
        lessons.weight,
        lessons.is_placeholder,
        lessons.fills_in,
        case
            when lessons.fills_in then null
            when lessons.from_date is null and lessons.to_date is null then 1
            when run_ups.exam_date is not null then
                greatest(least(exam_date, lessons.to_date + 1) - greatest(first_day, lessons.from_date), 0)
                / (exam_date - first_day)
        end as part
    from run_ups
    inner join {{ ref('lessons') }} as lessons using (school_id, term_order, class_id, subject)
),

parts as (
    select
        * exclude (fills_in, part),
        case when fills_in and exam_date is not null then greatest(1 - sum(part) over sitting, 0) else part end as part
    from spells
    window sitting as (partition by school_id, term_order, class_id, subject, exam)
),

by_teacher as (
    select
        * exclude (weight, part, first_day),
        max(weight) as weight,
        least(coalesce(sum(part), 0), 1) as part,
        count(part) < count(*) as is_undated
    from parts
    group by all
),

-- A few days do not make an exam a teacher's own. A longer gap with nobody listed stays uncredited.
counted as (
    select
        *,
        if(part >= {{ least_part }}, weight * part, 0) as claim,
        if(sum(part) over sitting > 1 - {{ least_part }}, 1, sum(part) over sitting) as coverage
    from by_teacher
    window sitting as (partition by school_id, term_order, class_id, subject, exam)
)

select
    * exclude (weight, part, claim, coverage, is_placeholder),
    if(is_placeholder or claim = 0, 0, {{ steady('coverage * claim / sum(claim) over sitting') }}) as share
from counted
window sitting as (partition by school_id, term_order, class_id, subject, exam)
