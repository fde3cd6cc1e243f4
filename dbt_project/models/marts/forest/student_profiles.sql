select
    school_id,
    student_id,
    {% for at in range(1, 9) %}
        {{ steady('pc' ~ at) }} as pc{{ at }},
    {% endfor %}
    cluster,
    cluster_label
from ({{ unpack('forest_fit', 'pupils') }})
semi join {{ ref('student_features') }} using (school_id, student_id)
