with typed as (
    {{ with_school(ref('raw_attendance'), has_term=true) }}
),

cleaned as (
    select
        typed.file_id,
        typed.file_row,
        typed.school_id,
        typed.fault,
        days.day,
        coalesce(typed.term_order, {{ term_of_day('days.day') }}) as term_order,
        {{ clean_id('student_id') }} as student_id,
        coalesce(class_ids.class_id, {{ clean_id('typed.class_id') }}) as class_id,
        {{ clean('typed.class_name') }} as class_name,
        {{ clean('typed.time') }} as typed_time,
        coalesce(types.kind_name, {{ clean('typed.kind') }}, {{ clean('typed.kind_code') }}) as kind
    from typed
    {{ join_class_ids('typed', 'typed.school_year') }}
    {{ join_days('typed', 'time', 'days') }}
    {{ join_type_names('typed', 'coalesce(typed.kind_code, typed.kind)') }}
),

checked as (
    select
        * exclude (fault),
        coalesce({{ first_match(ref('stg_attendance_kinds'), 'category', 'cleaned.kind') }}, 'other') as category,
        case
            {{ common_faults(['student_id', 'typed_time', 'kind']) }}
            when day is null then {{ left_out("'bad_date'", unless_a_name('typed_time')) }}
        end as left_out
    from cleaned
)

select * from ({{ events_once('checked', ['kind']) }})
