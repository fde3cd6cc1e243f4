with means as (
    select
        school_id,
        term_order,
        class_id,
        subject,
        count(distinct exam) as n_exams,
        sum(sum_z) / sum(n_scores) as mean_z,
        sum(sum_reported_z)::double / nullif(sum(n_reported), 0) as reported_mean_z
    from {{ ref('class_papers') }}
    where class_id is not null
    group by all
),

pupils as (
    select
        school_id,
        results.term_order,
        places.class_id,
        subjects.subject,
        sum(results.n_students) as n_students
    from (
        select
            term_order,
            place_id,
            subject_no,
            count(distinct pupil_no) as n_students
        from {{ ref('pupil_results') }}
        group by all
    ) as results
    inner join {{ ref('places') }} as places using (place_id)
    inner join {{ ref('stg_score_subjects') }} as subjects using (school_id, subject_no)
    group by all
),

main_teachers as (
    select * from {{ ref('term_credits') }}
    where is_main
)

select
    means.school_id,
    {{ term_name('means.term_order') }} as term,
    means.class_id,
    classes.class_name,
    classes.grade,
    classes.campus,
    means.subject,
    main_teachers.teacher_id,
    pupils.n_students::integer as n_students,
    means.n_exams::integer as n_exams,
    {{ steady('means.mean_z', 9) }} as mean_z,
    {{ steady('means.reported_mean_z', 9) }} as reported_mean_z
from means
inner join pupils using (school_id, term_order, class_id, subject)
left join main_teachers using (school_id, term_order, class_id, subject)
{{ join_class('means') }}
