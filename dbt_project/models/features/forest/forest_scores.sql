with schools as (
    select school_id from {{ ref('school_terms') }}
    where runs_forest
),

{% set other_marks %}
    select * from {{ ref('stg_score_marks') }}
    semi join schools using (school_id)
    where
        struct_extract(left_out, 'reason') in ('composite', 'coursework')
        and reported_z is not null
        and coalesce(score >= 0, true)
{% endset %}

other_papers as (
    select distinct
        paper_id,
        term_order,
        subject
    from {{ ref('stg_score_headings') }}
    where subject_key <> 'total'
)

select
    school_id,
    scores.student_id,
    papers.term_order,
    papers.subject,
    scores.class_id,
    coalesce(scores.reported_z, scores.z) as z
from {{ ref('z_scores') }} as scores
semi join schools using (school_id)
inner join {{ ref('papers') }} as papers using (school_id, paper_id)
where scores.z is not null

-- The paper takes every row that has a Z, composites included.
union all
select
    scores.school_id,
    scores.student_id,
    other_papers.term_order,
    other_papers.subject,
    min(scores.class_id) as class_id,
    {{ exact_mean('scores.reported_z') }} as z
from ({{ place_scores(other_marks) }}) as scores
inner join other_papers using (paper_id)
where scores.student_id is not null
group by scores.school_id, scores.student_id, other_papers.term_order, other_papers.subject, paper_id
