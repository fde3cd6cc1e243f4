{% set conduct = [
    'n_late', 'n_left_early', 'n_truancy', 'n_uniform', 'n_excused', 'n_exercise', 'n_gate_pass', 'n_other',
    'spending_total', 'spending_mean', 'spending_std', 'spending_count',
] %}

with horizons as (
    select distinct
        school_id,
        last_seen_term,
        is_cut_short
    from {{ ref('splits') }}
    where runs_forest
),

seen as (
    select * from {{ ref('forest_scores') }} as scores
    inner join {{ ref('stg_score_subjects') }} using (subject_no)
    inner join horizons using (school_id)
    where scores.term_order <= horizons.last_seen_term or not horizons.is_cut_short
),

by_subject as (
    select
        school_id,
        is_cut_short,
        student_id,
        unnest(['avg_z', 'std_z']) as trait,
        coalesce(known.subject_key, subject) as subject_key,
        unnest([stats.avg_z, stats.std_z]) as value
    from ({{ pupil_subject_stats('seen', by=['is_cut_short']) }}) as stats
    left join {{ ref('subjects') }} as known using (school_id, subject)
),

-- Events are not kept by term, so a fit that must not see the latest term goes without them.
of_pupil as (
    select
        school_id,
        horizons.is_cut_short,
        features.student_id,
        unnest({{ ['sex', 'boarder', 'residence'] + conduct }}) as trait,
        '' as subject_key,
        unnest([
            {% for column in ["sex = 'male'", 'boarder', "residence = 'rural'"] %}
                ({{ column }})::double,
            {% endfor %}
            {% for column in conduct %}
                if(horizons.is_cut_short, null, features.{{ column }}){{ ',' if not loop.last }}
            {% endfor %}
        ]) as value
    from {{ ref('student_features') }} as features
    inner join horizons using (school_id)
)

select * from by_subject
union all
select * from of_pupil
