{{ config(materialized='view') }}

with marks as (
    select * from {{ ref('stg_score_marks') }}
    anti join {{ ref('stg_score_repeats') }} using (heading_id, file_row)
    union all by name
    select * from {{ ref('stg_score_repeats') }}
)

select
    marks.*,
    headings.file_id,
    headings.school_id,
    headings.paper_id,
    headings.roll_id
from marks
inner join {{ ref('stg_score_headings') }} as headings using (heading_id)
