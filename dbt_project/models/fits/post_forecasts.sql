with histories as (
    select * from {{ ref('pupil_histories') }}
    where period = {{ next_period() }} and pattern > 0
),

from_scores as (
    select
        school_id,
        pupils.class_id,
        subject,
        count(*) as n_students,
        avg(histories.own_last) as last_z,
        avg({{ expected_z('slopes', 'histories.') }}) as expected_z
    from {{ ref('post_pupils') }} as pupils
    inner join histories using (pupil_no, subject_no)
    inner join ({{ unpack('replacement_fit', 'slopes') }}) as slopes using (school_id, subject, pattern)
    group by all
),

cells as (
    select * from {{ ref('cells') }}
    inner join ({{ unpack('replacement_fit', 'cell_effects') }}) using (cell_id)
),

class_effects as (
    select distinct
        school_id,
        school_year,
        class_id,
        subject,
        class_effect
    from cells
),

campus_effects as (
    select distinct
        school_id,
        campus,
        subject,
        campus_effect
    from cells
),

posts as (
    select
        * replace (coalesce(campus, '') as campus),
        {{ school_year('term_order') }} as school_year
    from {{ ref('posts') }}
),

forecasts as (
    select
        school_id,
        class_id,
        subject,
        posts.cohort,
        from_scores.n_students,
        from_scores.last_z,
        from_scores.expected_z + coalesce(class_effects.class_effect, 0) + coalesce(campus_effects.campus_effect, 0)
            as expected_z
    from posts
    inner join from_scores using (school_id, class_id, subject)
    left join class_effects using (school_id, school_year, class_id, subject)
    left join campus_effects using (school_id, campus, subject)
)

-- The next exam's z will average zero over those of the year group who take the subject.
select
    * exclude (cohort, expected_z),
    expected_z - sum(n_students * expected_z) over year_group / sum(n_students) over year_group as baseline_z
from forecasts
window year_group as (partition by school_id, cohort, subject)
