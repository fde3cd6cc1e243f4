with estimates as (
    select * replace ({{ steady('contribution') }} as contribution)
    from ({{ unpack('forest_fit', 'estimates') }})
    inner join {{ ref('forest_teachers') }} using (school_id, split, subject, teacher_id)
    where split = 0
),

-- The fit knows the classes of the latest term with scores. A new school year has other ones.
fitted_classes as (
    select
        school_id,
        baselines.class_id,
        {{ school_year('splits.last_seen_term') }} as school_year,
        {{ steady('baselines.baseline_z') }} as baseline_z
    from ({{ unpack('forest_fit', 'baselines') }}) as baselines
    inner join {{ ref('splits') }} as splits using (school_id, split)
),

results as (
    select distinct
        school_id,
        class_id,
        subject,
        mean_z
    from {{ ref('forest_cells') }}
    where split = 0
),

candidates as (
    select
        *,
        {{ school_year('term_order') }} as school_year,
        unnest(candidate_ids) as teacher_id
    from {{ ref('posts') }}
    semi join estimates using (school_id)
),

joined as (
    select
        school_id,
        class_id,
        candidates.class_name,
        subject,
        candidates.teacher_id,
        -- Its baseline is the same for every subject, but a subject with no exams has no z.
        case when results.mean_z is not null then fitted_classes.baseline_z end as baseline_z,
        case when fitted_classes.baseline_z is not null then results.mean_z end as current_z
    from candidates
    left join fitted_classes using (school_id, school_year, class_id)
    left join results using (school_id, class_id, subject)
)

select
    school_id,
    joined.class_id,
    joined.class_name,
    subject,
    teacher_id as candidate_id,
    teacher_names.teacher_name as candidate_name,
    rank() over (
        partition by school_id, joined.class_id, subject order by estimates.contribution desc nulls last
    )::integer as rank,
    joined.baseline_z,
    joined.current_z,
    estimates.t_concurrent_z,
    estimates.t_n_class_cur,
    estimates.t_n_class_hist,
    {{ steady('estimates.contrib_rf') }} as contrib_rf,
    {{ steady('estimates.contrib_gb') }} as contrib_gb,
    estimates.contribution,
    {{ steady('joined.baseline_z + estimates.contribution') }} as predicted_z,
    {{ steady('joined.baseline_z + estimates.contribution - joined.current_z', 9) }} as vs_current,
    staff.current_classes
from joined
left join estimates using (school_id, subject, teacher_id)
left join {{ ref('staff') }} as staff using (school_id, subject, teacher_id)
left join {{ ref('teacher_names') }} as teacher_names using (school_id, teacher_id)
