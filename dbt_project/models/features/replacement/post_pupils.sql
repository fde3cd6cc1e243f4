with pupils as (
    select * from {{ ref('current_pupils') }}
    where not has_left
),

latest_results as (
    select
        pupil_no,
        subject_no,
        max(term_order) as last_term,
        arg_max(place_id, (period, n_scores, place_id)) as place_id
    from {{ ref('pupil_results') }}
    group by all
),

results as (
    select
        latest_results.*,
        places.class_id as last_class_id
    from latest_results
    inner join {{ ref('places') }} as places using (place_id)
),

elective_groups as (
    select enrolment.*
    from ({{ kept('stg_enrolment') }}) as enrolment
    inner join {{ ref('school_terms') }} as terms using (school_id)
    where {{ school_year('enrolment.term_order') }} = {{ school_year('terms.current_term') }}
    qualify enrolment.term_order = max(enrolment.term_order) over (partition by school_id, enrolment.subject)
),

home_classes as (
    select distinct
        school_id,
        class_id
    from pupils
),

subjects as (
    select distinct
        school_id,
        subject,
        subject_no,
        posts.term_order as current_term
    from {{ ref('posts') }} as posts
    inner join {{ ref('stg_score_subjects') }} using (school_id, subject)
    semi join {{ ref('papers') }} using (subject_no)
),

-- The subject's own group, from the enrolment file or this year's score rows, or else the home class.
placed as (
    select
        school_id,
        pupil_no,
        subject,
        subject_no,
        results.last_term,
        subjects.current_term,
        elective_groups.class_id is not null as is_enrolled,
        coalesce(
            elective_groups.class_id,
            case
                when
                    {{ school_year('results.last_term') }} = {{ school_year('subjects.current_term') }}
                    and (school_id, results.last_class_id) not in (
                        select (home_classes.school_id, home_classes.class_id) from home_classes
                    )
                    then results.last_class_id
            end,
            pupils.class_id
        ) as class_id
    from pupils
    inner join subjects using (school_id)
    left join results using (pupil_no, subject_no)
    left join elective_groups using (school_id, student_id, subject)
),

compared as (
    select
        *,
        last_term = max(last_term) over (partition by subject_no, class_id) as sat_latest
    from placed
    semi join {{ ref('posts') }} using (school_id, class_id, subject)
)

-- Whoever missed all of the class's latest term in a subject has dropped it. A subject that only
-- a newcomer or two have ever sat is new to the class, and all take it.
select
    school_id,
    class_id,
    subject,
    subject_no,
    pupil_no
from compared
window post as (partition by subject_no, class_id)
qualify
    is_enrolled
    or sat_latest
    or (
        count(*) filter (sat_latest) over post < least(3, count(*) over post / 2)
        and coalesce(max(last_term) over post < current_term, true)
    )
