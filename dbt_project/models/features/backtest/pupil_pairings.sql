with tested_subjects as (
    select subjects.*
    from {{ ref('stg_score_subjects') }} as subjects
    inner join {{ ref('school_terms') }} as terms using (school_id)
    where terms.runs_backtest
),

-- Numbers stand for the texts, as there are nearly as many meetings as scores.
teachers as (
    select
        *,
        dense_rank() over (order by subject_no, teacher_id)::integer as teacher_no
    from {{ ref('cell_teachers') }}
    inner join tested_subjects using (school_id, subject)
),

teacher_numbers as (
    select distinct
        subject_no,
        teacher_id,
        teacher_no
    from teachers
),

meetings as (
    select
        subject_no,
        cell_id,
        pupil_no,
        period,
        teachers.teacher_no,
        histories.own_last_period,
        histories.own_last,
        period = min(period) over (partition by pupil_no, teachers.teacher_no) as is_first
    from {{ ref('pupil_results') }}
    inner join teachers using (subject_no, cell_id)
    inner join {{ ref('pupil_histories') }} as histories using (pupil_no, subject_no, period)
),

credited_periods as (
    select distinct
        pupil_no,
        subject_no,
        period as own_last_period,
        true as is_known
    from meetings
),

year_group_teachers as (
    select
        subject_no,
        lessons.cohort,
        {{ period('lessons.term_order') }} as own_last_period,
        list(distinct numbers.teacher_no) as teacher_nos
    from {{ ref('lessons') }} as lessons
    inner join tested_subjects using (school_id, subject)
    left join teacher_numbers as numbers using (subject_no, teacher_id)
    where not lessons.is_placeholder
    group by all
),

cohorts as (
    select
        pupil_no,
        cohort,
        {{ period('term_order') }} as period
    from {{ ref('pupil_classes') }}
)

-- An unknown earlier teacher may be the same one, unless this teacher had no class in the year group then.
select
    subject_no,
    meetings.cell_id,
    pupil_no,
    period,
    own_last_period,
    meetings.own_last,
    bool_and(meetings.is_first and coalesce(
        credited_periods.is_known or {{ is_entrance_period('own_last_period') }}
        or not list_contains(year_group_teachers.teacher_nos, meetings.teacher_no),
        false
    )) as is_new
from meetings
left join credited_periods using (pupil_no, subject_no, own_last_period)
left join cohorts using (pupil_no, period)
left join year_group_teachers using (subject_no, cohort, own_last_period)
group by all
