with latest_exams as (
    select
        school_id,
        term_order,
        max(exam_date) as exam_date
    from {{ ref('class_papers') }}
    group by all
),

-- The last whole timetable, with whatever has been entered since.
lessons as (
    select
        lessons.*,
        {{ school_year('lessons.term_order') }} as school_year,
        -- Last year's list still shows who is on the staff, but not who has which class.
        school_year = {{ school_year('terms.current_term') }} as is_this_year
    from {{ ref('lessons') }} as lessons
    inner join {{ ref('school_terms') }} as terms using (school_id)
    where terms.is_ranked and lessons.term_order between terms.staff_term and terms.current_term
    qualify lessons.term_order = max(lessons.term_order) over (
        partition by school_id, school_year, lessons.class_id, lessons.subject
    )
)

select
    lessons.* exclude (from_date, to_date, listed_until, is_last, fills_in, weight),
    classes.class_name,
    max(lessons.weight) as weight
from lessons
left join latest_exams using (school_id, term_order)
{{ join_class('lessons') }}
-- An end well before the latest exam has happened. A later one may be the very leaving that is being planned for.
where lessons.is_last and coalesce(lessons.listed_until >= latest_exams.exam_date - 21, true)
group by all
