{{ config(materialized='view') }}

with papers as (
    select
        *,
        count(*) over (partition by cohort_no, subject_no, occasion) = 1 as is_only_paper
    from {{ ref('paper_marks') }}
    where occasion is not null
),

scores as not materialized (
    select
        cohort_no,
        scores.pupil_no,
        papers.subject_no,
        papers.occasion,
        papers.is_only_paper,
        scores.z,
        scores.score / papers.full_mark as share
    from {{ ref('z_scores') }} as scores
    inner join papers using (paper_id, cohort_no)
    where scores.z is not null
)

-- Most exams have one paper in a subject, and their rows need no grouping.
select * exclude (is_only_paper) replace ({{ steady('z', 9) }} as z, {{ steady('share', 9) }} as share)
from scores
where is_only_paper
union all
select * exclude (is_only_paper) replace ({{ exact_mean('z') }} as z, {{ exact_mean('share') }} as share)
from scores
where not is_only_paper
group by all
