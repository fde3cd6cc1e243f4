with pupils as (
    select * from {{ ref('current_pupils') }}
    where not has_left
),

scores as (
    select
        pupil_no,
        papers.subject_no,
        scores.z
    from {{ ref('z_scores') }} as scores
    inner join {{ ref('papers') }} as papers using (paper_id)
    semi join pupils using (pupil_no)
    where scores.z is not null
)

{{ pupil_subject_stats('scores') }}
