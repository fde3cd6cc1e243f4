with scores as (
    select
        school_id,
        student_id,
        papers.subject,
        scores.z
    from {{ ref('z_scores') }} as scores
    inner join {{ ref('papers') }} as papers using (school_id, paper_id)
    inner join {{ ref('current_pupils') }} as pupils using (school_id, student_id)
    where scores.z is not null and not pupils.has_left
)

{{ pupil_subject_stats('scores') }}
