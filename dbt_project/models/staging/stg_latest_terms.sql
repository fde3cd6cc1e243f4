with sizes as (
    {% for source in ['teaching', 'students', 'enrolment'] %}
        select
            school_id,
            term_order,
            '{{ source }}' as source,
            count(*) as n_rows
        from {{ ref('stg_' ~ source) }}
        where left_out is null
        group by all
        union all
    {% endfor %}
    select
        school_id,
        term_order,
        'scores' as source,
        count(distinct pupil_no) as n_rows
    from {{ ref('stg_score_seats') }}
    where n_scores > 0
    group by all
),

-- A mistyped term, or a timetable that has only been begun, must not become the present.
judged as (
    select
        *,
        n_rows / max(n_rows) over (partition by school_id, source) as of_usual,
        {{ school_year('term_order') }} - {{ school_year('(max(term_order) over earlier)') }} as years_skipped,
        of_usual >= if(years_skipped > 1, 0.5, 0.25) as is_whole,
        bool_or(source = 'scores') over term and bool_or(source = 'teaching') over term as is_seconded
    from sizes
    window
        term as (partition by school_id, term_order),
        earlier as (partition by school_id order by term_order groups between unbounded preceding and 1 preceding)
),

with_present as (
    select
        *,
        -- A pupil list alone has no term, and needs none.
        coalesce(max(term_order) filter (is_whole or is_seconded) over (partition by school_id), 0) as current_term
    from judged
)

select
    school_id,
    current_term,
    max(term_order) filter (source = 'teaching' and is_whole) as staff_term,
    max(term_order) filter (source = 'scores' and term_order <= current_term) as scored_term,
    max(term_order) filter (source <> 'scores' and term_order > current_term) as begun_term
from with_present
group by all
