with terms as (
    {% for model in ['stg_teaching', 'stg_score_headings', 'stg_students'] %}
        select
            school_id,
            term_order,
            '{{ model }}' as source
        from {{ ref(model) }}
        where left_out is null
        union
    {% endfor %}
    select
        school_id,
        term_order,
        'stg_enrolment' as source
    from {{ ref('stg_enrolment') }}
    where left_out is null
)

select
    school_id,
    -- A pupil list alone has no term, and needs none.
    coalesce(max(term_order), 0) as current_term,
    max(term_order) filter (source = 'stg_teaching') as staff_term,
    max(term_order) filter (source = 'stg_score_headings') as scored_term
from terms
group by all
