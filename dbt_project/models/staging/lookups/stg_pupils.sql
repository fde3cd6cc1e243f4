with named as (
    {% for model in ['stg_score_pupils', 'stg_students', 'stg_enrolment'] %}
        select
            school_id,
            student_id
        from {{ ref(model) }}
        where school_id is not null and student_id is not null
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select
    *,
    row_number() over (order by school_id, student_id)::integer as pupil_no
from named
