{% set categories = ['late', 'left_early', 'truancy', 'uniform', 'excused', 'exercise', 'gate_pass', 'other'] %}

with pupils as (
    select
        pupils.school_id,
        pupils.student_id,
        coalesce(classes.campus, '') as campus
    from {{ ref('current_pupils') }} as pupils
    {{ join_class('pupils') }}
),

counts as (
    select
        school_id,
        student_id,
        {% for category in categories %}
            count(*) filter (category = '{{ category }}') as n_{{ category }},
        {% endfor %}
        count(*) as n_events
    from ({{ kept('stg_attendance') }})
    group by all
),

campuses as (
    select
        school_id,
        pupils.campus,
        count(counts.n_events) / count(*) as share_seen
    from pupils
    left join counts using (school_id, student_id)
    group by all
),

-- No rows on a campus without readers is not good conduct.
coverage as (
    select
        *,
        share_seen > 0.1 * max(share_seen) over (partition by school_id) as is_logged
    from campuses
)

select
    school_id,
    pupils.student_id,
    campus,
    {% for category in categories %}
        case when coverage.is_logged then coalesce(counts.n_{{ category }}, 0) end as n_{{ category }},
    {% endfor %}
    coverage.is_logged
from pupils
inner join coverage using (school_id, campus)
left join counts using (school_id, student_id)
