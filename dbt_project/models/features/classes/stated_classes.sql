with enrolment as (
    {{ kept('stg_enrolment') }}
),

on_score_rows as (
    select
        school_id,
        pupils.student_id,
        seats.term_order,
        seats.home_class_id is null as is_elsewhere,
        coalesce(seats.home_class_id, seats.class_id) as class_id,
        sum(seats.n_scores)::bigint as n_scores
    from {{ ref('stg_score_seats') }} as seats
    inner join {{ ref('stg_pupils') }} as pupils using (school_id, pupil_no)
    semi join {{ ref('stg_schools') }} using (school_id)
    where seats.n_scores > 0
    group by all
),

statements as (
    select
        school_id,
        student_id,
        term_order,
        class_id,
        'enrolment' as source,
        (1, 0) as precedence
    from enrolment
    where subject is null

    union all
    select
        school_id,
        student_id,
        coalesce(students.term_order, school_terms.current_term) as term_order,
        students.class_id,
        'students' as source,
        (2, students.has_left::integer) as precedence
    from ({{ kept('stg_students') }}) as students
    inner join {{ ref('school_terms') }} as school_terms using (school_id)

    -- Elective groups may stand on score rows too. The home class is the one on most of them.
    union all
    select
        school_id,
        student_id,
        term_order,
        class_id,
        'scores' as source,
        (case when class_id is null then 5 when is_elsewhere then 4 else 3 end, -n_scores) as precedence
    from on_score_rows
),

-- A pupil who only ever stands in subject groups is at home in the one with most subjects.
in_groups_only as (
    select
        school_id,
        student_id,
        term_order,
        class_id,
        'enrolment' as source,
        (3, -count(*)) as precedence
    from enrolment
    anti join (
        select * from statements
        where class_id is not null
    ) using (school_id, student_id)
    group by school_id, student_id, term_order, class_id
)

select
    school_id,
    student_id,
    pupils.pupil_no,
    term_order,
    first(class_id order by precedence, class_id) as class_id,
    first(source order by precedence) filter (class_id is not null) as source
from (
    select * from statements
    union all
    select * from in_groups_only
)
inner join {{ ref('stg_pupils') }} as pupils using (school_id, student_id)
group by all
