{% set nearly_all = 0.9 %}

with marks as not materialized (
    select * from {{ ref('subject_marks') }}
),

present as (
    select distinct
        cohort_no,
        pupil_no,
        occasion
    from marks
),

exams as (
    select
        cohort_no,
        occasion,
        count(*) as n_present,
        n_present >= {{ nearly_all }} * max(n_present) over (partition by cohort_no order by occasion)
            as is_for_all
    from present
    group by cohort_no, occasion
),

papers as (
    select
        cohort_no,
        subject_no,
        occasion,
        exams.is_for_all,
        compulsory.subject_no is not null as is_compulsory,
        takers.n_pupils / exams.n_present as take_up,
        take_up < {{ nearly_all }} as is_elective,
        take_up < {{ nearly_all }} * lag(take_up) over (partition by cohort_no, subject_no order by occasion)
            as is_dropped_by_many,
        count(*) over (partition by cohort_no, subject_no order by occasion desc) as n_from_here
    from (
        select
            cohort_no,
            subject_no,
            occasion,
            count(*) as n_pupils
        from marks
        group by all
    ) as takers
    inner join exams using (cohort_no, occasion)
    left join (
        select distinct subject_no from {{ ref('paper_marks') }}
        where subject_key in ('chinese', 'maths')
    ) as compulsory using (subject_no)
),

begun as (
    select
        cohort_no,
        pupil_no,
        subject_no,
        min(occasion) as occasion,
        count(*) as n_sat
    from marks
    group by all
),

with_gaps as (
    select
        cohort_no,
        begun.pupil_no,
        subject_no,
        occasion as first_occasion
    from begun
    inner join papers using (cohort_no, subject_no, occasion)
    where begun.n_sat < papers.n_from_here
),

sat as (
    select * from marks
    semi join with_gaps using (cohort_no, pupil_no, subject_no)
),

-- Every paper that the year group sat since the pupil's first. To skip one is to sit the rest of its exam.
grid as (
    select
        papers.*,
        pupil_no,
        sat.z,
        sat.z is null and present.pupil_no is not null as is_skipped,
        max(occasion) filter (sat.z is not null) over (
            partition by cohort_no, pupil_no, subject_no order by occasion rows unbounded preceding
        ) as last_sat
    from with_gaps
    inner join papers using (cohort_no, subject_no)
    left join sat using (cohort_no, pupil_no, subject_no, occasion)
    left join present using (cohort_no, pupil_no, occasion)
    where occasion >= with_gaps.first_occasion
),

-- A subject is dropped by skipping it twice, or once along with many others, or once if an elective in a new term.
gaps as (
    select
        *,
        case
            when not is_skipped or is_compulsory then 0
            when is_dropped_by_many or (is_elective and occasion // 100 > last_sat // 100) then 2
            else 1
        end as skips,
        sum(skips) over (gap order by occasion) < 2 as is_taken,
        sum(skips) over gap < 2 as stays_taken,
        is_taken and if(is_skipped, not is_elective, is_for_all) as is_missed
    from grid
    where z is null
    window gap as (partition by cohort_no, pupil_no, subject_no, last_sat)
)

select
    cohort_no,
    pupil_no,
    subject_no,
    occasion,
    is_taken,
    is_missed,
    is_missed and stays_taken as stays_missed
from gaps
