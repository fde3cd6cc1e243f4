with names as (
    select
        school_id,
        teacher_id,
        teacher_name,
        term_order as recency
    from ({{ kept('stg_teaching') }})
    union
    select
        school_id,
        teacher_id,
        teacher_name,
        999999 as recency
    from ({{ kept('stg_teachers') }})
)

select
    school_id,
    teacher_id,
    arg_max(teacher_name, (recency, teacher_name)) as teacher_name,
    list_sort(list_distinct(list(teacher_name))) as all_names
from names
group by all
