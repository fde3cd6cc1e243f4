with horizons as (
    select distinct
        subjects.subject_no,
        splits.last_seen_term,
        splits.is_cut_short
    from {{ ref('splits') }} as splits
    inner join {{ ref('stg_score_subjects') }} as subjects using (school_id)
    where splits.runs_forest
),

seen as (
    select * from {{ ref('forest_scores') }} as scores
    inner join horizons using (subject_no)
    where scores.term_order <= horizons.last_seen_term or not horizons.is_cut_short
)

select
    school_id,
    stats.is_cut_short,
    stats.student_id,
    coalesce(known.subject_key, subject) as subject_key,
    stats.avg_z,
    stats.std_z
from ({{ pupil_subject_stats('seen', by=['is_cut_short']) }}) as stats
left join {{ ref('subjects') }} as known using (school_id, subject)
