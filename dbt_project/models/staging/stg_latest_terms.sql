with score_rows as (
    select
        heading_id,
        count(*) as n_rows
    from {{ ref('stg_scores') }}
    where left_out is null
    group by all
),

sizes as (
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
        headings.school_id,
        headings.term_order,
        'scores' as source,
        sum(score_rows.n_rows) as n_rows
    from score_rows
    inner join {{ ref('stg_score_headings') }} as headings using (heading_id)
    group by all
),

-- A mistyped term, or a timetable that has only been begun, must not become the present.
-- One grade's first exam is a small part of a term's scores, so those need less.
judged as (
    select
        *,
        n_rows >= if(source = 'scores', 0.02, 0.25) * max(n_rows) over (partition by school_id, source) as is_whole
    from sizes
),

with_present as (
    select
        *,
        -- A pupil list alone has no term, and needs none.
        coalesce(max(term_order) filter (is_whole) over (partition by school_id), 0) as current_term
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
