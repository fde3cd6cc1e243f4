-- For a class that is not theirs, all of a teacher's classes are other classes.
select
    * exclude (class_id, mean_z, t_concurrent_z, t_concurrent_z_std),
    {{ exact_mean('mean_z') }} as t_concurrent_z,
    {{ steady('stddev_samp(mean_z)', 9) }} as t_concurrent_z_std
from {{ ref('forest_cells') }}
where teacher_id is not null
group by all
