select
    school_id,
    kind,
    [detail] as details
from ({{ unpack('forest_fit', 'findings') }})
