with classes as (
    select * from {{ ref('stg_classes') }}
    where is_class
),

evidence as (
    select * from {{ ref('class_evidence') }}
    where has_enough_witnesses
),

gaps as (
    select distinct
        school_id,
        pupils.class_id as current_class_id,
        pupils.term_order as list_term,
        past.term_order
    from {{ ref('pupil_terms') }} as past
    inner join {{ ref('current_pupils') }} as pupils using (school_id, pupil_no)
    where past.class_id is null and past.term_order < pupils.term_order
),

-- Ids and names may be used again each year, so last year's 801 need not be today's.
possible as (
    select
        gaps.school_id,
        gaps.term_order,
        gaps.current_class_id,
        past.class_id,
        past.class_id = today.class_id as has_same_id,
        past.campus = today.campus as has_same_campus,
        past.number = today.number as has_same_number,
        if(has_same_id and past.school_year = today.school_year, true, past.cohort = today.cohort) as has_same_cohort
    from gaps
    inner join classes as today
        on
            gaps.school_id = today.school_id
            and gaps.current_class_id = today.class_id
            and {{ school_year('gaps.list_term') }} = today.school_year
    inner join classes as past
        on gaps.school_id = past.school_id and {{ school_year('gaps.term_order') }} = past.school_year
    where has_same_cohort is not false or (not has_same_id and past.level + today.level is null)
),

-- An export may stamp today's class on old attendance rows. Those name no class that these pupils could have been in.
attendance as (
    select
        evidence.*,
        possible.class_id
    from evidence
    left join possible
        on
            evidence.school_id = possible.school_id
            and evidence.term_order = possible.term_order
            and evidence.current_class_id = possible.current_class_id
            and evidence.seen_in = {{ class_number('possible.class_id') }}
    where evidence.evidence = 'attendance' and (possible.class_id is not null or not evidence.is_agreed)
),

verdicts as (
    select
        school_id,
        term_order,
        current_class_id,
        bool_or(is_agreed) filter (evidence = 'attendance') as attendance_agrees,
        min(class_id) filter (evidence = 'attendance' and is_agreed) as attended_class_id,
        avg((is_agreed and is_exclusive)::integer) filter (evidence = 'sheets') > 0.5 as sheets_agree
    from (
        select * from attendance
        union all by name
        select * from evidence
        where evidence = 'sheets'
    )
    group by all
),

-- Sheets do not name their class. It is the one attended in that school year's other term, or else
-- the one with today's id, or else the only one of the year group with today's number.
namesakes as (
    select
        school_id,
        term_order,
        current_class_id,
        class_id,
        case when has_same_id then 0 when has_same_campus then 1 else 2 end as distance
    from possible
    cross join {{ ref('stg_settings') }} as settings
    where
        (has_same_id and (has_same_cohort or settings.carry_classes_back = 'always'))
        or (has_same_cohort and has_same_number and has_same_campus is not false)
    qualify
        distance = min(distance) over (partition by school_id, term_order, current_class_id)
        and count(*) over (partition by school_id, term_order, current_class_id, distance) = 1
),

attended_that_year as (
    select
        school_id,
        current_class_id,
        {{ school_year('term_order') }} as school_year,
        min(attended_class_id) as class_id
    from verdicts
    group by all
    having count(distinct attended_class_id) = 1
),

decided as (
    select
        gaps.school_id,
        gaps.term_order,
        gaps.current_class_id,
        coalesce(verdicts.attended_class_id, attended_that_year.class_id, namesakes.class_id) as class_id,
        case
            when settings.carry_classes_back = 'never' then null
            when verdicts.attendance_agrees then 'attendance'
            when verdicts.sheets_agree and verdicts.attendance_agrees is null then 'sheets'
            when settings.carry_classes_back = 'always' then 'settings'
        end as source
    from gaps
    left join verdicts using (school_id, term_order, current_class_id)
    left join namesakes using (school_id, term_order, current_class_id)
    left join attended_that_year
        on
            gaps.school_id = attended_that_year.school_id
            and gaps.current_class_id = attended_that_year.current_class_id
            and {{ school_year('gaps.term_order') }} = attended_that_year.school_year
    cross join {{ ref('stg_settings') }} as settings
)

select decided.*
from decided
-- Where the enrolment file lists a class, whoever is not on that list was not in it.
anti join (
    select * from {{ ref('pupil_terms') }}
    where source = 'enrolment'
) using (school_id, term_order, class_id)
where decided.source is not null and decided.class_id is not null
