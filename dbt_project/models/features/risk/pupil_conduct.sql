{% set attendance_days = 120 %}
{% set spending_days = 60 %}

with events as (
    select
        school_id,
        student_id,
        day,
        count(*) filter (category in ('late', 'left_early')) as n_late,
        count(*) filter (category = 'truancy') as n_truant,
        null::decimal(38, 4) as spent
    from ({{ kept('stg_attendance') }})
    group by all
    union all
    select
        school_id,
        student_id,
        day,
        null as n_late,
        null as n_truant,
        sum(spent::decimal(18, 4)) as spent
    from ({{ kept('stg_spending') }})
    group by all
),

-- An exam with no date may have been on the term's first day, so nothing of that term counts.
exams as (
    select
        school_id,
        cohort,
        occasion,
        coalesce(min(exam_date), {{ term_start('min(term_order)') }} - 15) as cutoff
    from {{ ref('paper_marks') }}
    where occasion is not null
    group by school_id, cohort, occasion
),

occasions as (
    select * from exams
    union all
    select
        school_id,
        cohort,
        {{ next_occasion() }} as occasion,
        -- A mistyped year in the log must not become the present.
        greatest(max(cutoff), least(any_value(last_day), max(cutoff) + 180)) + 1 as cutoff
    from exams
    inner join (
        select
            school_id,
            max(day) as last_day
        from events
        group by all
    ) using (school_id)
    group by school_id, cohort
),

sums as (
    select
        school_id,
        student_id,
        occasions.occasion,
        cohort,
        sum(events.n_late) as n_late,
        sum(events.n_truant) as n_truant,
        sum(events.spent) filter (events.day >= occasions.cutoff - {{ spending_days }}) as spent
    from events
    inner join {{ ref('current_pupils') }} using (school_id, student_id)
    inner join occasions using (school_id, cohort)
    where events.day between occasions.cutoff - {{ attendance_days }} and occasions.cutoff - 1
    group by all
),

year_groups as (
    select
        school_id,
        cohort,
        occasion,
        count(n_late) > 0 as has_log
    from sums
    group by all
)

-- No events are good conduct only where and when a log was kept. Boarders eat more meals at school.
select
    pupils.pupil_no,
    occasion,
    case when year_groups.has_log and logs.is_logged then coalesce(sums.n_late, 0) end::double as times_late,
    case when year_groups.has_log and logs.is_logged then coalesce(sums.n_truant, 0) end::double as times_truant,
    {{ steady(
        'sums.spent / nullif(median(sums.spent) over (partition by school_id, cohort, occasion, pupils.is_boarder), 0)'
    ) }} as spending_ratio
from {{ ref('current_pupils') }} as pupils
inner join year_groups using (school_id, cohort)
inner join {{ ref('attendance_counts') }} as logs using (school_id, student_id)
left join sums using (school_id, cohort, student_id, occasion)
