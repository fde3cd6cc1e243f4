with numbers as (
    select unnest(range({{ latest_term_split() }} + 1))::integer as split
),

scored_terms as (
    select distinct
        school_id,
        term_order
    from {{ ref('class_papers') }}
    where class_id is not null and not is_entrance
)

select
    school_id,
    numbers.split,
    terms.runs_forest,
    numbers.split = {{ latest_term_split() }} as is_cut_short,
    max(scored_terms.term_order) as last_seen_term
from {{ ref('school_terms') }} as terms
inner join scored_terms using (school_id)
cross join numbers
where
    if(numbers.split = 0, terms.is_ranked, terms.runs_backtest)
    and (numbers.split <> {{ latest_term_split() }} or scored_terms.term_order < terms.scored_term)
group by all
