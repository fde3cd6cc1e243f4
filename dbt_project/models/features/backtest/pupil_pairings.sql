with results as (
    select * from {{ ref('pupil_results') }}
    where
        cell_id is not null
        and school_id in (
            select school_id from {{ ref('school_terms') }}
            where runs_backtest
        )
),

meetings as (
    select
        school_id,
        subject,
        cell_id,
        student_id,
        period,
        credits.teacher_id,
        histories.own_last_period,
        histories.own_last,
        period = min(period) over (partition by school_id, student_id, subject, credits.teacher_id) as is_first
    from results
    inner join {{ ref('cell_teachers') }} as credits using (school_id, subject, cell_id)
    inner join {{ ref('pupil_histories') }} as histories using (school_id, student_id, subject, period)
),

credited_periods as (
    select distinct
        school_id,
        student_id,
        subject,
        period as own_last_period,
        true as is_known
    from meetings
),

year_group_teachers as (
    select
        school_id,
        subject,
        cohort,
        {{ period('term_order') }} as own_last_period,
        list(teacher_id) as teacher_ids
    from {{ ref('lessons') }}
    where not is_placeholder
    group by all
),

cohorts as (
    select
        school_id,
        student_id,
        cohort,
        {{ period('term_order') }} as period
    from {{ ref('pupil_classes') }}
)

-- An unknown earlier teacher may be the same one, unless this teacher had no class in the year group then.
select
    school_id,
    subject,
    meetings.cell_id,
    student_id,
    period,
    own_last_period,
    meetings.own_last,
    bool_and(meetings.is_first and coalesce(
        credited_periods.is_known or {{ is_entrance_period('own_last_period') }}
        or not list_contains(year_group_teachers.teacher_ids, meetings.teacher_id),
        false
    )) as is_new
from meetings
left join credited_periods using (school_id, student_id, subject, own_last_period)
left join cohorts using (school_id, student_id, period)
left join year_group_teachers using (school_id, subject, cohort, own_last_period)
group by all
