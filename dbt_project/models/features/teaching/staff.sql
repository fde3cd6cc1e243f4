with lessons as (
    select * from {{ ref('current_lessons') }}
),

listed as (
    {{ kept('stg_teachers') }}
),

subjects_taught as (
    select
        school_id,
        teacher_id,
        subject
    from lessons
    where not is_placeholder
    union
    select
        listed.school_id,
        listed.teacher_id,
        subjects.subject
    from (
        select
            *,
            unnest(subject_spellings) as subject
        from listed
    ) as listed
    {{ join_subjects('listed') }}
    where subjects.subject is not null
),

limits as (
    select
        school_id,
        teacher_id,
        bool_and(is_available) as is_available,
        min(max_classes) as max_classes
    from listed
    group by all
),

loads as (
    select
        school_id,
        teacher_id,
        count(*) as current_load,
        array_to_string(list_sort(list_distinct(list(class_name))), ', ') as current_classes,
        list_distinct(list(cohort)) as cohorts,
        list_distinct(list(campus)) as campuses,
        bool_or(campus is null) as has_unknown_campus
    from lessons
    group by all
)

select
    subjects_taught.*,
    limits.max_classes,
    loads.* exclude (school_id, teacher_id, current_load),
    coalesce(loads.current_load, 0) as current_load,
    coalesce(limits.is_available, true) as is_available
from subjects_taught
inner join {{ ref('school_terms') }} as terms using (school_id)
left join limits using (school_id, teacher_id)
left join loads using (school_id, teacher_id)
where terms.is_ranked
