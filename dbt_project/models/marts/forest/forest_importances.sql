select
    school_id,
    feature,
    {{ steady('importance_rf') }} as importance_rf,
    {{ steady('importance_gb') }} as importance_gb
from ({{ unpack('forest_fit', 'importances') }})
