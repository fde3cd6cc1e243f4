with posts as (
    select
        *,
        {{ term_name('term_order') }} as term
    from {{ ref('posts') }}
),

incumbents as (
    select
        school_id,
        class_id,
        subject,
        string_agg(concat_ws(' ', teacher_names.teacher_name, teacher_id), ', ' order by teacher_id) as incumbents
    from (
        select
            *,
            unnest(incumbent_ids) as teacher_id
        from posts
    )
    left join {{ ref('teacher_names') }} as teacher_names using (school_id, teacher_id)
    group by all
)

select
    school_id,
    term,
    class_id,
    posts.class_name,
    posts.grade,
    posts.campus,
    subject,
    posts.incumbent_ids[1] as incumbent_id,
    incumbents.incumbents,
    posts.is_placeholder as incumbent_is_placeholder,
    len(posts.candidate_ids)::integer as n_candidates,
    coalesce(forecasts.n_students, 0)::integer as n_students,
    {{ steady('forecasts.baseline_z') }} as baseline_z,
    coalesce(scores.mean_z, {{ steady('forecasts.last_z', 9) }}) as current_z
from posts
left join incumbents using (school_id, class_id, subject)
left join {{ ref('post_forecasts') }} as forecasts using (school_id, class_id, subject)
left join {{ ref('class_subject_scores') }} as scores using (school_id, term, class_id, subject)
