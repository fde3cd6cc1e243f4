{% set papers_remembered = 6 %}
{% set exams_remembered = 3 %}
{% set most_rows_to_learn_from = 30000 %}

with pupils as (
    select * from {{ ref('current_pupils') }}
),

papers as (
    select
        school_id,
        cohort_no,
        subject_no,
        occasion,
        sum(n_scores) filter (full_mark is not null) as n_outcomes,
        row_number() over (subject order by occasion) = 1 as is_first,
        row_number() over (subject order by occasion desc) <= {{ papers_remembered }} as is_remembered
    from {{ ref('paper_marks') }}
    where occasion is not null
    group by school_id, cohort_no, subject_no, occasion
    window subject as (partition by cohort_no, subject_no)
),

-- A large school learns from a sample of its pupils, which is the same whatever the order of the rows.
samples as (
    select
        school_id,
        {{ most_rows_to_learn_from }} / coalesce(sum(n_outcomes) filter (not is_first), 1) as sampled_share
    from papers
    group by all
),

named as (
    select
        ids.*,
        md5_number_lower(ids.student_id) % 1000 < 1000 * samples.sampled_share as is_sampled
    from {{ ref('stg_pupils') }} as ids
    inner join samples using (school_id)
),

-- Of the other pupils, only what a forecast remembers is needed.
sittings as (
    select
        all_sittings.*,
        named.is_sampled
    from (
        select
            *,
            true as is_taken,
            false as is_missed,
            false as stays_missed
        from {{ ref('subject_marks') }}
        union all by name
        select * from {{ ref('subject_gaps') }}
    ) as all_sittings
    inner join named using (pupil_no)
    inner join papers using (cohort_no, subject_no, occasion)
    where named.is_sampled or papers.is_remembered
),

-- A test in one or two subjects does not show that the others have ended.
sized_exams as (
    select
        cohort_no,
        occasion,
        count(*) as n_subjects,
        2 * n_subjects > max(n_subjects) over (
            partition by cohort_no order by occasion rows {{ papers_remembered }} preceding
        ) as is_full
    from papers
    group by cohort_no, occasion
),

exams as (
    select
        cohort_no,
        occasion,
        max(occasion) filter (is_full) over year_group as latest,
        count(*) filter (is_full) over (year_group order by occasion desc) as nth_last,
        -- A subject is still examined if it was in the last full exam's term, or in that school year's last two.
        occasion // 100 >= latest // 100 or (occasion // 1000 = latest // 1000 and is_full and nth_last <= 2)
            as is_recent
    from sized_exams
    window year_group as (partition by cohort_no)
),

cohorts as (
    select distinct
        cohort_no,
        cohort
    from {{ ref('paper_marks') }}
),

upcoming as (
    select
        cohort_no,
        pupil_no,
        sittings.subject_no,
        {{ next_occasion() }} as occasion
    from sittings
    inner join exams using (cohort_no, occasion)
    inner join cohorts using (cohort_no)
    inner join pupils using (pupil_no, cohort)
    where exams.is_recent and not pupils.has_left
    group by all
    having arg_max(sittings.is_taken, exams.occasion)
),

stacked as (
    select * from sittings
    union all by name
    select * from upcoming
),

in_subject as (
    select
        * exclude (z, is_taken, is_missed, stays_missed),
        sum(z::decimal(18, 9)) over earlier as sum_z,
        count(z) over earlier as n_earlier,
        last_value(z ignore nulls) over earlier as last_z,
        {{ steady('avg(share::decimal(18, 9)) over earlier') }} as usual_share,
        last_value(share ignore nulls) over earlier as last_share
    from stacked
    window earlier as (
        partition by pupil_no, subject_no
        order by occasion rows between {{ papers_remembered }} preceding and 1 preceding
    )
),

in_all_subjects as (
    select
        pupil_no,
        occasion,
        -- Only a forecast may know that a gap turned out to be a dropped subject.
        if(
            occasion = {{ next_occasion() }},
            sum(count(*) filter (stays_missed)) over earlier, sum(count(*) filter (is_missed)) over earlier
        ) as missed_papers
    from stacked
    group by pupil_no, occasion
    window earlier as (
        partition by pupil_no
        order by occasion rows between {{ exams_remembered }} preceding and 1 preceding
    )
),

described as (
    select
        *,
        {{ steady('sum_z / n_earlier') }}::decimal(18, 6) as own_z
    from in_subject
    where n_earlier > 0 and (is_sampled or occasion = {{ next_occasion() }})
),

compared as (
    select
        *,
        (sum(own_z) over exam - own_z) / nullif(count(*) over exam - 1, 0) as others
    from described
    window exam as (partition by pupil_no, occasion)
)

select
    named.school_id,
    named.student_id,
    subjects.subject,
    occasion,
    cohorts.cohort,
    occasion = {{ next_occasion() }} as is_next,
    share < {{ pass_share() }} - 1e-9 as failed,
    last_share < {{ pass_share() }} - 1e-9 as failed_last,
    own_z::double as usual_z,
    {{ steady('usual_share - ' ~ pass_share()) }} as usual_margin,
    {{ steady('last_z - (sum_z - last_z) / nullif(n_earlier - 1, 0)') }} as trend,
    {{ steady('others') }} as other_z,
    missed_papers::double as missed_papers,
    conduct.times_late,
    conduct.times_truant,
    conduct.spending_ratio,
    usual_share,
    last_share,
    pupils.sex,
    case when pupils.is_boarder then 'boarder' when not pupils.is_boarder then 'day' end as boarding,
    pupils.residence
from compared
inner join named using (pupil_no)
inner join cohorts using (cohort_no)
inner join {{ ref('stg_score_subjects') }} as subjects using (subject_no)
inner join in_all_subjects using (pupil_no, occasion)
left join {{ ref('pupil_conduct') }} as conduct using (pupil_no, occasion)
left join pupils using (pupil_no)
where occasion = {{ next_occasion() }} or share is not null
