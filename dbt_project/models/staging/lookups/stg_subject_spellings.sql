with mentions as (
    {% for model in ['raw_score_headings', 'raw_teaching', 'raw_enrolment'] %}
        select
            school_id,
            subject as spelling
        from ({{ with_school(ref(model)) }})
        where fault is null
        union all
    {% endfor %}
    select
        school_id,
        unnest({{ split_subjects('subject') }}) as spelling
    from ({{ with_school(ref('raw_teachers')) }})
),

spellings as (
    select
        school_id,
        spelling,
        count(*) as n_mentions
    from mentions
    group by all
),

keyed as (
    select
        spellings.*,
        {{ clean('spellings.spelling') }} as typed,
        coalesce(aliases.subject_key, {{ folded('spellings.spelling') }}) as subject_key
    from spellings
    left join {{ ref('stg_subject_aliases') }} as aliases on {{ folded('spellings.spelling') }} = aliases.alias
)

-- A subject goes by the school's own commonest name for it, in Chinese if it has one.
select
    school_id,
    spelling,
    subject_key,
    first(typed) over (
        partition by school_id, subject_key
        order by regexp_matches(typed, '\p{Han}') desc, n_mentions desc, typed asc
    ) as subject
from keyed
where typed is not null
