with headings as (
    {{ kept('stg_score_headings') }}
),

-- 中考 and its mocks are a junior school's results, and a senior school's intake.
sat_by_juniors as (
    select paper_id
    from {{ ref('placed_scores') }}
    inner join (
        select distinct
            paper_id,
            school_year
        from headings
        where role = 'senior_entrance'
    ) using (paper_id)
    inner join {{ ref('places') }} as places using (place_id)
    group by paper_id
    having avg((places.cohort = {{ cohort_of('school_year', 9) }})::integer) > 0.5
)

select
    paper_id,
    school_id,
    term_order,
    exam,
    subject,
    subject_no,
    role <> 'paper' and paper_id not in (select sat_by_juniors.paper_id from sat_by_juniors) as is_entrance,
    coalesce(paper, '') as paper,
    min(exam_name) as exam_name
from headings
group by paper_id, school_id, term_order, exam, subject, subject_no, role, headings.paper
