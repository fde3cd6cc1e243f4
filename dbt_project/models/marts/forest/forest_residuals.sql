select
    school_id,
    cells.term,
    class_id,
    subject,
    teacher_id,
    cells.mean_z,
    {{ steady('fitted.baseline_z') }} as baseline_z,
    {{ steady('cells.mean_z - fitted.baseline_z') }} as residual,
    cells.t_concurrent_z,
    {{ steady('fitted.test_rf') }} as test_rf,
    {{ steady('fitted.test_gb') }} as test_gb
from ({{ unpack('forest_fit', 'cells') }}) as fitted
inner join {{ ref('forest_cells') }} as cells using (school_id, split, class_id, subject, teacher_id)
