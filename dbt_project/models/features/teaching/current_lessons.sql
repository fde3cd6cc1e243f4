select
    lessons.* exclude (from_date, to_date, is_last, weight),
    classes.class_name,
    -- Last year's list still shows who is on the staff, but not who has which class.
    {{ school_year('terms.staff_term') }} = {{ school_year('terms.current_term') }} as is_this_year,
    max(lessons.weight) as weight
from {{ ref('lessons') }} as lessons
inner join {{ ref('school_terms') }} as terms
    on lessons.school_id = terms.school_id and lessons.term_order = terms.staff_term
{{ join_class('lessons') }}
where lessons.is_last and terms.is_ranked
group by all
