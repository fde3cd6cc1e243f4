{% set namings %}
    (select distinct naming_key, pupil_key, file_id, school_id, student_id from {{ ref('raw_scores') }})
{% endset %}

with typed as (
    {{ with_school(namings) }}
),

-- Each file names the same pupils again, so each spelling is cleaned once.
spellings as (
    select
        spelling,
        {{ clean_id('spelling') }} as student_id,
        case
            when student_id is null then {{ left_out("'missing_value'", "'student_id'") }}
            when {{ is_rounded_id('student_id') }} then {{ left_out("'damaged_id'", 'student_id') }}
        end as left_out
    from (select distinct coalesce(student_id, '') as spelling from typed)
)

select
    typed.naming_key,
    typed.school_id,
    coalesce(pupil_ids.student_id, spellings.student_id) as student_id,
    if(pupil_ids.pupil_key is null, spellings.left_out, pupil_ids.left_out) as left_out
from typed
inner join spellings on coalesce(typed.student_id, '') = spellings.spelling
{{ join_pupil_ids('typed') }}
