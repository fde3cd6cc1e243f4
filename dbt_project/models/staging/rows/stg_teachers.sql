with typed as (
    {{ with_school(ref('raw_teachers')) }}
),

cleaned as (
    select
        file_id,
        file_row,
        school_id,
        fault,
        {{ clean_id('teacher_id') }} as teacher_id,
        {{ clean('name') }} as teacher_name,
        {{ split_subjects('subject') }} as subject_spellings,
        {{ clean('typed.max_classes') }} as typed_max_classes,
        {{ to_number('typed.max_classes') }} as max_classes,
        {{ clean('available') }} as typed_available,
        -- A note that is not understood is more likely a reason for absence than a yes.
        coalesce({{ meaning('available', 'typed.available') }} = 'yes', typed_available is null) as is_available
    from typed
),

checked as (
    select
        * exclude (fault),
        case {{ common_faults(['teacher_id']) }} end as left_out
    from cleaned
)

select
    * replace (
        case when max_classes between 0 and 100 then max_classes::integer end as max_classes,
        {{ or_repeated(
            ['teacher_id', 'teacher_name', 'subject_spellings', 'max_classes', 'is_available']
        ) }} as left_out
    )
from checked
