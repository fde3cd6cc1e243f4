{% set clear_from = 0.8 %}
{% set leaning_from = 0.5 %}

with posts as (
    select * from {{ ref('posts') }}
),

effects as (
    select * from {{ ref('teacher_effects') }}
),

covariances as (
    select * from {{ ref('teacher_effect_covariances') }}
),

-- Teachers who share a class are one incumbent: the mean of their effects, by their shares.
incumbents as (
    select
        school_id,
        class_id,
        subject,
        unnest(incumbent_ids) as teacher_id,
        unnest(incumbent_weights) / list_sum(incumbent_weights) as weight
    from posts
    where not is_placeholder
),

incumbent_covariances as (
    select
        school_id,
        incumbents.class_id,
        subject,
        covariances.other_teacher_id as teacher_id,
        sum(incumbents.weight * covariances.covariance) as covariance
    from incumbents
    inner join covariances using (school_id, subject, teacher_id)
    group by all
),

incumbent_effects as (
    select
        school_id,
        class_id,
        subject,
        sum(incumbents.weight * effects.effect) as effect,
        sum(incumbents.weight * incumbent_covariances.covariance) as variance
    from incumbents
    inner join effects using (school_id, subject, teacher_id)
    inner join incumbent_covariances using (school_id, class_id, subject, teacher_id)
    group by all
),

candidates as (
    select
        posts.*,
        chances.candidate_id as teacher_id,
        {{ steady('chances.p_best', 4) }} as p_best
    from posts
    inner join {{ ref('best_pick_chances') }} as chances using (pool_id)
),

ranked as (
    select
        candidates.*,
        effects.* exclude (school_id, subject, teacher_id),
        effects.effect - incumbent_effects.effect as gain,
        sqrt(greatest(
            effects.effect_se ** 2 + incumbent_effects.variance - 2 * incumbent_covariances.covariance, 0
        )) as gain_se,
        rank() over (partition by school_id, class_id, subject order by effects.effect desc) as rank
    from candidates
    inner join effects using (school_id, subject, teacher_id)
    left join incumbent_effects using (school_id, class_id, subject)
    left join incumbent_covariances using (school_id, class_id, subject, teacher_id)
),

verdicts as (
    select
        school_id,
        ranked.class_id,
        ranked.subject,
        case
            when not bool_and(variances.teachers_differ) or count(*) = 1 or count(*) filter (ranked.rank = 1) > 1
                then 'tie'
            when bool_or(ranked.rank = 1 and ranked.p_best >= {{ clear_from }}) then 'clear'
            when bool_or(ranked.rank = 1 and ranked.p_best >= {{ leaning_from }}) then 'leaning'
            else 'tie'
        end as verdict
    from ranked
    inner join {{ ref('model_variances') }} as variances using (school_id)
    where variances.component = 'teacher'
    group by all
),

campus_use as (
    select
        school_id,
        count(campus) > 0 as names_campuses
    from posts
    group by all
)

select
    school_id,
    class_id,
    ranked.class_name,
    subject,
    baselines.incumbent_id,
    teacher_id as candidate_id,
    ranked.teacher_name as candidate_name,
    ranked.rank::integer as rank,
    baselines.baseline_z,
    baselines.current_z,
    ranked.effect as contribution,
    ranked.effect_low as contribution_low,
    ranked.effect_high as contribution_high,
    {{ steady('baselines.baseline_z + ranked.effect') }} as predicted_z,
    {{ steady('baselines.baseline_z + ranked.effect - baselines.current_z', 9) }} as vs_current,
    {{ steady('ranked.gain') }} as vs_incumbent,
    {{ interval_90('vs_incumbent', 'ranked.gain', 'ranked.gain_se') }},
    ranked.p_best,
    verdicts.verdict,
    ranked.basis,
    ranked.n_classes,
    ranked.current_load,
    ranked.max_classes,
    ranked.current_classes,
    coalesce(list_contains(staff.cohorts, ranked.cohort), false) as same_grade,
    case
        when not campus_use.names_campuses or list_contains(staff.campuses, ranked.campus) then true
        when ranked.campus is not null and not staff.has_unknown_campus then false
    end as same_campus
from ranked
inner join verdicts using (school_id, class_id, subject)
inner join {{ ref('class_baselines') }} as baselines using (school_id, class_id, subject)
inner join {{ ref('staff') }} as staff using (school_id, subject, teacher_id)
inner join campus_use using (school_id)
