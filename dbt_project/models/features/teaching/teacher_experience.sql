with lessons as (
    select distinct
        school_id,
        term_order,
        class_id,
        subject,
        teacher_id,
        level,
        {{ school_year('term_order') }} || class_id as class_year
    from {{ ref('lessons') }}
    where not is_placeholder
),

terms as (
    select
        school_id,
        term_order,
        subject,
        teacher_id,
        count(*) as n_classes
    from lessons
    group by all
)

select
    terms.school_id,
    {{ term_name('terms.term_order') }} as term,
    terms.subject,
    terms.teacher_id,
    terms.n_classes::integer as t_n_class_cur,
    count(distinct earlier.class_year)::integer as t_n_class_hist,
    {% for level in range(1, 13) %}
        count(*) filter (earlier.level = {{ level }}) / count(*) as t_pct_grade_{{ level }},
    {% endfor %}
    count(distinct earlier.term_order)::integer as t_n_term
from terms
left join lessons as earlier
    on
        terms.school_id = earlier.school_id
        and terms.subject = earlier.subject
        and terms.teacher_id = earlier.teacher_id
        and terms.term_order > earlier.term_order
group by all
