with latest_exams as (
    select
        school_id,
        term_order,
        max(exam_date) as exam_date
    from {{ ref('class_papers') }}
    group by all
)

select
    lessons.* exclude (from_date, to_date, is_last, fills_in, weight),
    classes.class_name,
    -- Last year's list still shows who is on the staff, but not who has which class.
    {{ school_year('terms.staff_term') }} = {{ school_year('terms.current_term') }} as is_this_year,
    max(lessons.weight) as weight
from {{ ref('lessons') }} as lessons
inner join {{ ref('school_terms') }} as terms
    on lessons.school_id = terms.school_id and lessons.term_order = terms.staff_term
{{ join_class('lessons') }}
left join latest_exams on lessons.school_id = latest_exams.school_id and lessons.term_order = latest_exams.term_order
-- An end before the latest exam has happened. A later one may be the very leaving that is being planned for.
where lessons.is_last and terms.is_ranked and coalesce(lessons.to_date >= latest_exams.exam_date - 7, true)
group by all
