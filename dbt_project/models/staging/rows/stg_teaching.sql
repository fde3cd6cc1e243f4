with typed as (
    {{ with_school(ref('raw_teaching'), has_term=true) }}
),

cleaned as (
    select
        typed.file_id,
        typed.file_row,
        typed.school_id,
        typed.fault,
        typed.spelled_term,
        typed.term_order,
        subjects.subject,
        first_days.day as from_date,
        last_days.day as to_date,
        {{ class_columns() }},
        {{ clean_id('teacher_id') }} as teacher_id,
        {{ clean('teacher_name') }} as teacher_name,
        {{ clean('typed.from_date') }} as typed_from,
        {{ clean('typed.to_date') }} as typed_to,
        {{ clean('typed.share') }} as typed_share,
        {{ to_number("rtrim(typed.share, '% ')") }} / if(contains(typed.share, '%'), 100, 1) as share,
        coalesce({{ meaning('teacher', 'typed.teacher_id') }}, {{ meaning('teacher', 'typed.teacher_name') }})
        is not null as names_nobody
    from typed
    {{ join_subjects('typed') }}
    {{ join_class_ids('typed', 'typed.school_year') }}
    {{ join_days('typed', 'from_date', 'first_days') }}
    {{ join_days('typed', 'to_date', 'last_days') }}
),

checked as (
    select
        * exclude (fault, spelled_term, typed_from, typed_to, typed_share, names_nobody),
        case
            {{ common_faults(['class_id', 'subject'], has_term=true) }}
            when teacher_id is null or teacher_id in ('-', '/', '—') or names_nobody
                then {{ left_out("'no_teacher_named'") }}
            when {{ is_rounded_id('teacher_id') }} then {{ left_out("'damaged_id'", 'teacher_id') }}
            when regexp_matches(teacher_id, '.[、，].') then {{ left_out("'several_teachers'", 'teacher_id') }}
            when typed_from is not null and from_date is null then {{ left_out("'bad_date'", 'typed_from') }}
            when typed_to is not null and coalesce(to_date < from_date, to_date is null)
                then {{ left_out("'bad_date'", 'typed_to') }}
            when typed_share is not null and coalesce(share <= 0, true)
                then {{ left_out("'bad_number'", 'typed_share') }}
        end as left_out
    from cleaned
)

select
    * replace (
        {{ or_repeated(['term_order', 'class_id', 'subject', 'teacher_id', 'from_date', 'to_date']) }} as left_out
    )
from checked
