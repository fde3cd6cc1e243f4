{{ config(materialized='view') }}

select
    scores.heading_id,
    scores.file_row,
    scores.paper_id,
    pupil_no,
    seats.cohort_no,
    seats.place_id,
    scores.score,
    scores.reported_z
from {{ ref('stg_scores') }} as scores
inner join {{ ref('seat_places') }} as seats using (pupil_no, roll_id)
where scores.left_out is null and seats.cohort is not null
