with listed as (
    select
        teaching.*,
        classes.campus as class_campus,
        coalesce(classes.cohort, 'unknown') as cohort,
        classes.level
    from ({{ kept('stg_teaching') }}) as teaching
    {{ join_class('teaching') }}
    where classes.is_class
),

starts as (
    select
        school_id,
        term_order,
        class_id,
        subject,
        teacher_id,
        class_campus as campus,
        cohort,
        level,
        share,
        to_date as listed_until,
        from_date - {{ term_start('term_order') }} as days_to_start,
        to_date - {{ term_start('term_order') }} as days_to_end,
        -- Terms begin and end on other days in every school. A start in the first month is a handover
        -- only if someone had the class before, and an end in the last weeks only if someone has it after.
        case
            when days_to_start <= 3 then null
            when days_to_start > 30 or from_date - 7 > min(coalesce(from_date, '-infinity')) over lesson then from_date
        end as first_day,
        case
            when days_to_end < 100 or to_date - 7 < max(from_date) over lesson then to_date
            when days_to_end < 135 and to_date + 21 < max(coalesce(to_date, 'infinity')) over lesson then to_date
        end as last_day
    from listed
    window lesson as (partition by school_id, term_order, class_id, subject)
),

-- A handover is often dated on one side only. Without shares, a later start ends an open spell,
-- and a teacher with no dates has the days that the others do not.
spells as (
    select
        * exclude (days_to_start, days_to_end, first_day, last_day),
        first_day as from_date,
        coalesce(
            last_day,
            case
                when share is null and first_day is not null
                    then min(first_day) filter (last_day is null) over later_starts - 1
            end
        ) as to_date,
        share is null and coalesce(first_day, last_day) is null
        and count(coalesce(first_day, last_day)) over lesson > 0 as fills_in
    from starts
    window
        lesson as (partition by school_id, term_order, class_id, subject),
        later_starts as (lesson order by first_day asc nulls first groups between 1 following and unbounded following)
)

select
    spells.* exclude (share),
    coalesce(
        share,
        if(sum(share) over lesson < 1, (1 - sum(share) over lesson) / count_if(share is null) over lesson, null),
        avg(share) over lesson,
        1
    ) as weight,
    if(
        fills_in,
        not bool_or(not fills_in and to_date is null) over lesson,
        coalesce(to_date, 'infinity') = max(coalesce(to_date, 'infinity')) over lesson
    ) as is_last,
    placeholders.teacher_id is not null as is_placeholder
from spells
left join {{ ref('likely_placeholders') }} as placeholders using (school_id, term_order, cohort, subject, teacher_id)
window lesson as (partition by school_id, term_order, class_id, subject)
