{% set nearly_whole_grade = 0.75 %}
{% set fewest_classes = 5 %}
{% set times_usual_load = 2 %}

with lessons as (
    select
        teaching.school_id,
        teaching.term_order,
        teaching.subject,
        teaching.teacher_id,
        teaching.class_id,
        coalesce(classes.cohort, 'unknown') as cohort
    from ({{ kept('stg_teaching') }}) as teaching
    semi join {{ ref('papers') }} using (school_id, subject)
    {{ join_class('teaching') }}
),

listed as (
    select
        school_id,
        term_order,
        cohort,
        subject,
        count(distinct class_id) as n_listed
    from lessons
    group by all
),

-- A subject that is listed for only a few classes does not make those few a whole grade.
grades as (
    select
        *,
        greatest(n_listed, median(n_listed) over (partition by school_id, term_order, cohort)) as n_in_grade
    from listed
),

coverage as (
    select
        school_id,
        term_order,
        cohort,
        subject,
        lessons.teacher_id,
        count(distinct lessons.class_id) as n_classes,
        n_classes >= {{ nearly_whole_grade }} * min(grades.n_in_grade) as has_whole_grade
    from lessons
    inner join grades using (school_id, term_order, cohort, subject)
    group by school_id, term_order, cohort, subject, lessons.teacher_id
),

ordinary_loads as (
    select
        school_id,
        subject,
        sum(n_classes) as n_classes
    from coverage
    group by school_id, subject, term_order, teacher_id
    having not bool_or(has_whole_grade)
),

subject_loads as (
    select
        school_id,
        subject,
        median(n_classes) as usual_load
    from ordinary_loads
    group by all
),

-- For a subject that is listed by whole grades throughout.
school_loads as (
    select
        school_id,
        median(n_classes) as usual_load
    from ordinary_loads
    group by all
),

compared as (
    select
        coverage.*,
        coalesce(subject_loads.usual_load, school_loads.usual_load) as usual_load
    from coverage
    left join subject_loads using (school_id, subject)
    inner join school_loads using (school_id)
)

select compared.* exclude (has_whole_grade)
from compared
cross join {{ ref('stg_settings') }} as settings
where
    has_whole_grade
    and n_classes >= greatest({{ fewest_classes }}, {{ times_usual_load }} * usual_load)
    and not list_has_any(settings.confirmed_teachers, [teacher_id, school_id || '/' || teacher_id])
