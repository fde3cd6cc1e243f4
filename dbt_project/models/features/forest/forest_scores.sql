{{ config(materialized='view') }}

with headings as (
    select headings.*
    from {{ ref('stg_score_headings') }} as headings
    inner join {{ ref('school_terms') }} as terms using (school_id)
    where terms.runs_forest
)

select
    scores.pupil_no,
    headings.term_order,
    headings.subject_no,
    scores.place_id,
    coalesce(scores.reported_z, scores.z) as z
from {{ ref('z_scores') }} as scores
inner join headings using (heading_id)
where scores.z is not null

-- The paper takes every row that has a Z, composites included.
union all
select
    pupil_no,
    headings.term_order,
    headings.subject_no,
    max(seats.place_id) as place_id,
    {{ exact_mean('marks.reported_z') }} as z
from {{ ref('stg_score_marks') }} as marks
inner join headings using (heading_id)
inner join {{ ref('seat_places') }} as seats using (pupil_no, roll_id)
where
    struct_extract(headings.left_out, 'reason') in ('composite', 'coursework')
    and headings.subject_key <> 'total'
    and marks.reported_z is not null
    and coalesce(marks.score >= 0, true)
group by pupil_no, headings.term_order, headings.subject_no, headings.paper_id
