{% set most_teachers = 1500 %}
{% set most_lessons = 30000 %}

with files as (
    select * from {{ ref('stg_files') }}
),

kinds as (
    select * from {{ ref('issue_kinds') }}
),

counts as (
    select
        counts.*,
        files.file,
        files.kind as file_kind,
        coalesce(kinds.is_unreadable, false) as is_unreadable
    from {{ ref('stg_row_counts') }} as counts
    inner join files using (file_id)
    left join kinds on counts.reason = kinds.kind
    where files.problem is null and counts.reason is distinct from 'blank_row'
),

schools as (
    select
        school_id,
        list(distinct file_kind) filter (reason is null) as kinds_held
    from counts
    where school_id is not null
    group by all
),

mostly_unreadable as (
    select
        school_id,
        file,
        'mostly_unreadable' as kind,
        [sum(n_rows) filter (is_unreadable), sum(n_rows)]::varchar[] as details,
        arg_max(
            struct_pack(kind := reason, n_rows := n_rows, details := [example], file_row := first_rows[1]),
            (is_unreadable, n_rows, reason)
        ) as cause
    from counts
    group by school_id, file
    -- Rows that lack their school are judged with the file as a whole, not on their own.
    having
        sum(n_rows) filter (is_unreadable) * 2 > sum(n_rows)
        and (
            school_id is not null
            or file not in (select counts.file from counts where counts.school_id is not null)
        )
),

skipped_but_needed as (
    select
        files.school_id,
        files.file,
        'needed_file_skipped' as kind,
        [if(list_contains(schools.kinds_held, 'scores'), 'teaching', 'scores')] as details,
        struct_pack(kind := files.problem, n_rows := 0, details := files.details, file_row := null) as cause
    from files
    inner join schools using (school_id)
    inner join kinds on files.problem = kinds.kind
    where kinds.severity <> 'error' and not list_has_all(schools.kinds_held, ['scores', 'teaching'])
),

found as (
    select
        file,
        problem as kind,
        details
    from {{ ref('raw_settings') }}
    where problem is not null

    union all by name
    select
        -- Settings are for every school, and so is a lookup at the top of the folder.
        case when problem <> 'misplaced_settings' then school_id end as school_id,
        file,
        problem_row as file_row,
        problem as kind,
        details
    from files
    where problem is not null

    union all by name
    select * from mostly_unreadable

    union all by name
    select * from skipped_but_needed

    union all by name
    select
        classes.school_id,
        min(files.file) as file,
        'class_id_reused' as kind,
        min([class_id, school_year || '-' || (school_year + 1)]) as details
    from {{ ref('stg_classes') }} as classes
    inner join files on classes.reused_in_file = files.file_id
    group by all

    union all by name
    select
        school_id,
        'no_class_lists' as kind
    from schools
    where
        list_contains(kinds_held, 'scores') and not list_has_any(kinds_held, ['students', 'enrolment'])
        and school_id not in (
            select headings.school_id from {{ ref('stg_score_headings') }} as headings
            where headings.class_id is not null and headings.left_out is null
        )
        and school_id not in (
            select files.school_id from files inner join kinds on files.problem = kinds.kind
            where kinds.severity = 'error' and files.school_id is not null
        )

    -- The teacher model is dense in one school's teachers.
    union all by name
    select
        school_id,
        'school_too_large' as kind,
        ['{{ most_teachers }}', '{{ most_lessons }}'] as details
    from {{ ref('stg_teaching') }}
    where left_out is null
    group by school_id
    having count(distinct teacher_id) > {{ most_teachers }} or count(*) > {{ most_lessons }}

    union all by name
    select
        'no_data' as kind,
        ['{{ env_var("STAFFROOM_DATA", "data") | replace("'", "''") }}'] as details
    where
        not exists (from schools where kinds_held is not null)
        and not exists (from mostly_unreadable)
        and not exists (from files inner join kinds on files.problem = kinds.kind where kinds.severity = 'error')
)

select
    found.school_id,
    kinds.severity,
    found.kind,
    found.file,
    coalesce(found.file_row, found.cause.file_row) as file_row,
    {% for column in ['message', 'message_zh'] %}
        {{ fill_message(
            'kinds.' ~ column, 0,
            'found.details || [' ~ fill_message('causes.' ~ column, 'found.cause.n_rows', 'found.cause.details') ~ ']'
        ) }} as {{ column }}{{ ',' if not loop.last }}
    {% endfor %}
from found
inner join kinds using (kind)
left join kinds as causes on found.cause.kind = causes.kind
