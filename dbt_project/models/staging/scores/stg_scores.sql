{{ config(materialized='view') }}

select
    marks.* exclude (left_out),
    coalesce(marks.left_out, repeats.left_out) as left_out
from {{ ref('stg_score_marks') }} as marks
left join {{ ref('stg_score_repeats') }} as repeats using (file_id, file_row)
