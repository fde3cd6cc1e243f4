select distinct * exclude (pupil_no, roll_id)
from {{ ref('seat_places') }}
