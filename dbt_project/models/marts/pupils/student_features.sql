{% set subjects = [
    'chinese', 'maths', 'english', 'physics', 'chemistry', 'biology', 'history', 'geography', 'politics', 'technology'
] %}

with by_subject as (
    select
        school_id,
        features.student_id,
        {% for subject in subjects %}
            max(features.avg_z) filter (subjects.subject_key = '{{ subject }}') as avg_z_{{ subject }},
            max(features.std_z) filter (subjects.subject_key = '{{ subject }}') as std_z_{{ subject }},
        {% endfor %}
        {{ exact_mean('features.avg_z') }} as avg_z
    from {{ ref('student_subject_features') }} as features
    inner join {{ ref('subjects') }} as subjects using (school_id, subject)
    group by all
),

spending as (
    select
        school_id,
        student_id,
        count(*)::integer as spending_count,
        {{ steady('sum(spent)', 2) }} as spending_total,
        {{ steady('avg(spent::decimal(18, 4))') }} as spending_mean,
        {{ steady('stddev_samp(spent)') }} as spending_std
    from ({{ kept('stg_spending') }})
    group by all
)

select
    pupils.school_id,
    pupils.student_id,
    case when classes.is_class then pupils.class_id end as class_id,
    case when classes.is_class then classes.class_name end as class_name,
    classes.grade,
    classes.campus,
    pupils.sex,
    pupils.is_boarder as boarder,
    pupils.residence,
    by_subject.* exclude (school_id, student_id),
    attendance.* exclude (school_id, student_id, campus, is_logged),
    spending.* exclude (school_id, student_id)
from {{ ref('current_pupils') }} as pupils
left join by_subject using (school_id, student_id)
left join {{ ref('attendance_counts') }} as attendance using (school_id, student_id)
left join spending using (school_id, student_id)
{{ join_class('pupils') }}
where not pupils.has_left
