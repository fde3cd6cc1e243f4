select distinct * exclude (file_row, student_id, score, z_score)
from {{ ref('raw_scores') }}
