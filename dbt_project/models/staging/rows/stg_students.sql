with typed as (
    {{ with_school(ref('raw_students')) }}
),

cleaned as (
    select
        typed.file_id,
        typed.file_row,
        typed.school_id,
        typed.fault,
        pupil_ids.left_out as of_pupil,
        terms.term_order,
        {{ clean('list_term') }} as spelled_term,
        coalesce(pupil_ids.student_id, {{ clean_id('typed.student_id') }}) as student_id,
        {{ class_columns() }},
        {{ meaning('sex', 'typed.sex') }} as sex,
        {{ meaning('boarder', 'typed.boarder') }} = 'yes' as is_boarder,
        coalesce({{ meaning('residence', 'typed.residence') }}, {{ clean('typed.residence') }}) as residence,
        -- Any other entry, such as a date or a reason, also says that the pupil has left.
        coalesce({{ meaning('left', 'typed."left"') }} = 'yes', {{ clean('typed."left"') }} is not null) as has_left,
        struct_pack(
            sex := typed.sex, boarder := typed.boarder, has_left := typed."left"
        ) as as_typed
    from typed
    {{ join_class_ids('typed', 0) }}
    {{ join_pupil_ids('typed') }}
    left join {{ ref('stg_term_spellings') }} as terms on {{ clean('typed.list_term') }} = terms.spelling
),

checked as (
    select
        * exclude (fault, spelled_term, of_pupil),
        case
            {{ common_faults(['student_id', 'class_id']) }}
            when spelled_term is not null and term_order is null
                then {{ left_out("'bad_term'", unless_a_name('spelled_term')) }}
            else of_pupil
        end as left_out
    from cleaned
)

select
    * replace ({{ or_repeated(
        ['student_id', 'term_order', 'class_id', 'sex', 'is_boarder', 'residence', 'has_left'],
        key=['student_id', 'term_order', 'has_left'], value='class_id'
    ) }} as left_out)
from checked
