with members as (
    select distinct
        school_id,
        splits.split,
        splits.last_seen_term as term_order,
        {{ school_year('splits.last_seen_term') }} as school_year,
        scores.class_id,
        scores.student_id
    from {{ ref('forest_scores') }} as scores
    inner join {{ ref('splits') }} as splits using (school_id)
    where scores.term_order = splits.last_seen_term and scores.class_id is not null
)

select members.* exclude (school_year)
from members
left join {{ ref('class_folds') }} as folds using (school_id, school_year, class_id)
left join {{ ref('pupil_folds') }} as pupils using (school_id, student_id)
where folds.fold is distinct from members.split and pupils.fold is distinct from members.split
