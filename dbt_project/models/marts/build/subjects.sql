with aliases as (
    select
        subject_key,
        string_agg(alias, '|' order by alias) as aliases
    from {{ ref('stg_subject_aliases') }}
    group by all
)

select distinct
    school_id,
    spellings.subject,
    subject_key,
    aliases.aliases
from {{ ref('stg_subject_spellings') }} as spellings
semi join {{ ref('stg_schools') }} using (school_id)
left join aliases using (subject_key)
where subject_key <> 'total'
