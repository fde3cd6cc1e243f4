with elective_groups as (
    select
        * exclude (subject),
        subject as elective_subject
    from ({{ kept('stg_enrolment') }})
    inner join {{ ref('stg_pupils') }} using (school_id, student_id)
    where subject is not null
),

placed as (
    select
        seats.school_id,
        pupil_no,
        seats.roll_id,
        {{ school_year('term_order') }} as school_year,
        pupils.cohort,
        pupils.nearest_class_id,
        coalesce(elective_groups.class_id, seats.class_id, pupils.class_id) as class_id
    from {{ ref('stg_score_seats') }} as seats
    semi join {{ ref('stg_schools') }} using (school_id)
    left join {{ ref('pupil_classes') }} as pupils using (pupil_no, term_order)
    left join elective_groups using (pupil_no, term_order, elective_subject)
),

described as (
    select
        school_id,
        placed.pupil_no,
        placed.roll_id,
        -- A pupil who is listed only in an elective group is in that group's year.
        coalesce(placed.cohort, classes.cohort, case when class_id is not null then 'unknown' end) as cohort,
        case when classes.is_class then class_id end as class_id,
        coalesce(case when classes.is_class then class_id end, placed.nearest_class_id) as classmates
    from placed
    left join {{ ref('stg_classes') }} as classes using (school_id, school_year, class_id)
),

numbered as (
    select
        *,
        dense_rank() over (order by school_id, cohort)::integer as cohort_no,
        row_number() over (order by school_id asc, class_id asc nulls first, cohort asc, classmates asc)::integer
            as place_id
    from (select distinct * exclude (pupil_no, roll_id) from described)
)

select
    described.*,
    numbered.cohort_no,
    numbered.place_id
from described
inner join numbered
    on
        described.school_id = numbered.school_id
        {% for column in ['cohort', 'class_id', 'classmates'] %}
            and described.{{ column }} is not distinct from numbered.{{ column }}
        {% endfor %}
