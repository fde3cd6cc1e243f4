with listed as (
    select
        subject_key,
        seed_row,
        unnest(string_split(subject_key || '|' || aliases, '|')) as alias
    from ({{ seed_or_replacement('subject_aliases', ['subject_key', 'aliases']) }})
)

select
    {{ folded('alias') }} as alias,
    arg_min(subject_key, seed_row) as subject_key
from listed
group by all
