with members as (
    select
        members.split,
        members.term_order,
        members.pupil_no,
        places.place_id
    from {{ ref('forest_members') }} as members
    inner join {{ ref('places') }} as places using (school_id, class_id)
),

means as (
    select
        school_id,
        members.split,
        term_order,
        places.class_id,
        subjects.subject,
        {{ exact_mean('scores.z') }} as mean_z
    from {{ ref('forest_scores') }} as scores
    inner join members using (term_order, place_id, pupil_no)
    inner join {{ ref('places') }} as places using (place_id)
    inner join {{ ref('stg_score_subjects') }} as subjects using (school_id, subject_no)
    group by all
),

-- As in the paper, teachers who share a class each get its row.
cells as (
    select
        means.*,
        {{ term_name('term_order') }} as term,
        credits.teacher_id
    from means
    left join {{ ref('term_credits') }} as credits using (school_id, term_order, class_id, subject)
)

select
    cells.* exclude (term_order),
    other_classes.t_concurrent_z,
    other_classes.t_concurrent_z_std,
    experience.* exclude (school_id, term, subject, teacher_id)
from cells
left join ({{ leave_one_out('cells', within='split') }}) as other_classes
    using (school_id, split, class_id, subject, teacher_id)
left join {{ ref('teacher_experience') }} as experience using (school_id, term, subject, teacher_id)
