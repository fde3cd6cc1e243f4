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

-- A handover is often dated on one side only: the successor's start, or the leaver's end.
dated as (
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
        case when from_date > {{ term_start('term_order') }} + 30 then from_date end as late_start,
        case when to_date < {{ term_start('term_order') }} + 120 then to_date end as early_end,
        from_date,
        to_date
    from listed
),

closed as (
    select
        * replace (
            coalesce(
                from_date,
                case
                    when share is null and to_date is null and max(late_start) over lesson is null
                        then max(early_end) over lesson + 1
                end
            ) as from_date,
            coalesce(
                to_date,
                case when share is null then min(late_start) over later_starts - 1 end
            ) as to_date
        )
    from dated
    window
        lesson as (partition by school_id, term_order, class_id, subject),
        later_starts as (
            lesson order by late_start asc nulls first groups between 1 following and unbounded following
        )
)

select
    closed.* exclude (late_start, early_end, from_date, to_date, share),
    -- Dates that only mark the term's own start and end are no handover.
    case when from_date > min(coalesce(from_date, '-infinity')) over lesson or late_start is not null then from_date end
        as from_date,
    case when to_date < max(coalesce(to_date, 'infinity')) over lesson or early_end is not null then to_date end
        as to_date,
    coalesce(
        share,
        if(sum(share) over lesson < 1, (1 - sum(share) over lesson) / count_if(share is null) over lesson, null),
        avg(share) over lesson,
        1
    ) as weight,
    coalesce(to_date, 'infinity') = max(coalesce(to_date, 'infinity')) over lesson as is_last,
    placeholders.teacher_id is not null as is_placeholder
from closed
left join {{ ref('likely_placeholders') }} as placeholders using (school_id, term_order, cohort, subject, teacher_id)
window lesson as (partition by school_id, term_order, class_id, subject)
