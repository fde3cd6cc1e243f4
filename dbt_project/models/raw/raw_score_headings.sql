{% set of_one_row = 'file_row, pupil_key, naming_key, student_id, national_id, candidate_no, name, score, z_score' %}

select distinct * exclude (sheet_id, {{ of_one_row }})
from {{ ref('raw_scores') }}
