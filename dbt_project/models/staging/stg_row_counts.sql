{% set models = [
    'stg_scores', 'stg_students', 'stg_enrolment', 'stg_teaching', 'stg_teachers', 'stg_attendance', 'stg_spending'
] %}

{% for model in models %}
    {{ count_rows(ref(model)) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
