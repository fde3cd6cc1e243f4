{% set fewest_scores = 20 %}

with headings as (
    select
        paper_id,
        min(subject_key) as subject_key,
        max(full_mark) as typed_mark,
        min(exam_order) as exam_order
    from {{ ref('stg_score_headings') }}
    semi join (
        select * from {{ ref('school_terms') }}
        where runs_risk
    ) using (school_id)
    where left_out is null
    group by all
),

counts as (
    select
        heading_id,
        paper_id,
        cohort_no,
        score,
        count(*) as n
    from {{ ref('z_scores') }}
    semi join headings using (paper_id)
    where z is not null
    group by all
),

by_score as (
    select
        paper_id,
        counts.cohort_no,
        counts.score,
        sum(counts.n) as n,
        min(dates.exam_date) as exam_date
    from counts
    inner join {{ ref('stg_score_headings') }} as dates using (heading_id, paper_id)
    group by all
),

cohorts as (
    select distinct
        cohort_no,
        cohort
    from {{ ref('places') }}
),

sat as (
    select
        paper_id,
        cohort_no,
        cohorts.cohort,
        sum(n)::integer as n_scores,
        max(score) as top_score,
        arg_max(n, score) as n_at_top,
        sum(n * score) / sum(n) filter (score is not null) as mean_score,
        min(exam_date) as exam_date
    from by_score
    inner join cohorts using (cohort_no)
    group by all
),

set_marks as (
    select
        {{ folded('key') }} as name,
        unnest(value::double[]) as mark
    from json_each({{ risk_setting('full_marks') }})
),

described as (
    select
        *,
        {{ school_year('term_order') }} - try_cast(replace(cohort, 'began', '') as integer) as level,
        coalesce(level >= 10, contains(cohort, '高')) as is_senior,
        [{{ folded('subject') }}, subject_key, {{ grade_name('level') }} || {{ folded('subject') }}] as setting_names,
        subject_key in ('chinese', 'maths', 'english') as is_core,
        max(top_score) filter (is_core) over (partition by school_id, term_order, exam, cohort) as core_top,
        -- The year's other papers show when a low top score is only a hard paper.
        max(top_score) over (partition by school_id, cohort, {{ school_year('term_order') }}, subject) as year_top,
        max(top_score) filter (is_core) over school_year as year_core_top,
        max(top_score) filter (subject_key = 'physics') over school_year as year_physics_top,
        n_at_top >= 3 and n_at_top >= 0.02 * n_scores as is_ceiling,
        count(exam_order) over (partition by school_id, term_order, cohort) = 0 as is_term_unordered
    from sat
    inner join {{ ref('papers') }} using (paper_id)
    inner join headings using (paper_id)
    window school_year as (partition by school_id, cohort, {{ school_year('term_order') }})
),

marked as (
    select
        *,
        case when typed_mark >= top_score then typed_mark end as given_mark,
        (
            -- A setting for the grade wins over one for the subject alone.
            select arg_min(set_marks.mark, (-length(set_marks.name), set_marks.mark)) from set_marks
            where set_marks.mark >= described.top_score and list_contains(described.setting_names, set_marks.name)
        ) as set_mark,
        -- Only where one usual mark fits: 110 of 120 and 110 of 150 are told apart by stage and by the other papers.
        case
            when n_scores < {{ fewest_scores }} or top_score > 150 then null
            when top_score in (100, 120, 150) and is_ceiling then top_score
            when top_score % 10 = 0 and top_score >= 50 and top_score = year_top and is_ceiling and not is_senior
                then top_score
            when top_score > 130 then 150
            when top_score > 100 and is_core and (is_senior or (top_score > 120 and core_top > 130)) then 150
            when top_score between 108 and 120 and year_core_top <= 120 and not is_senior then 120
            when top_score > 100 or (not is_core and year_top > 100) then null
            when is_core and year_core_top > 100 and (mean_score < 65 or not is_senior) then null
            when subject_key = 'biology' and year_top <= 90 and year_physics_top > 100 then null  -- 理综: 110, 100, 90
            when top_score in (80, 90) and n_at_top >= 3 and not is_senior then null
            when top_score > 80 or (is_senior and top_score > 70) then 100
        end as inferred_mark
    from described
)

select
    paper_id,
    cohort_no,
    cohort,
    school_id,
    term_order,
    exam_name,
    subject_no,
    subject,
    subject_key,
    paper,
    {{ grade_name('level') }} as grade,
    exam_date,
    n_scores,
    top_score,
    setting_names,
    -- Exams in no known order are one occasion if the term has no others, and else are left out.
    term_order * 100 + coalesce(exam_order, case when is_term_unordered then 0 end) as occasion,
    coalesce(given_mark, set_mark, inferred_mark) as full_mark,
    case
        when given_mark is not null then 'given'
        when set_mark is not null then 'settings'
        when inferred_mark is not null then 'inferred'
        else 'unknown'
    end as full_mark_source
from marked
