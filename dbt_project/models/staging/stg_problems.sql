{% set most_teachers = 1500 %}
{% set most_lessons = 30000 %}

with files as (
    select * from {{ ref('stg_files') }}
),

kinds as (
    select * from {{ ref('issue_kinds') }}
),

failed_files as (
    select files.* from files
    inner join kinds on files.problem = kinds.kind
    where kinds.severity = 'error'
),

counts as (
    select
        counts.*,
        count(counts.school_id) over (partition by counts.file_id) > 0 as file_has_school,
        files.file,
        files.kind as file_kind,
        coalesce(kinds.is_unreadable, false) as is_unreadable
    from {{ ref('stg_row_counts') }} as counts
    inner join files using (file_id)
    left join kinds on counts.reason = kinds.kind
    where files.problem is null and coalesce(counts.reason, '') not in ('blank_row', 'summary_row')
),

schools as (
    select
        school_id,
        list(distinct file_kind) filter (reason is null) as kinds_held
    from counts
    where school_id is not null
    group by all
),

listed_pupils as (
    {% for model in ['stg_students', 'stg_enrolment'] %}
        select
            school_id,
            student_id
        from {{ ref(model) }}
        where left_out is null
        {% if not loop.last %}union{% endif %}
    {% endfor %}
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
    -- A few rows that lack their school do not make a file of many schools unreadable.
    where school_id is not null or not file_has_school
    group by school_id, file
    having sum(n_rows) filter (is_unreadable) * 2 > sum(n_rows)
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
    where kinds.severity = 'warning' and not list_has_all(schools.kinds_held, ['scores', 'teaching'])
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
        -- Settings are for every school.
        case when problem not in ('misplaced_settings', 'unused_setting') then school_id end as school_id,
        file,
        problem_row as file_row,
        problem as kind,
        details
    from files
    where problem is not null

    union all by name
    select
        school_id,
        file,
        note[1] as kind,
        note[2:] as details
    from (
        select
            *,
            unnest(notes) as note
        from files
    )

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
    anti join failed_files using (school_id)
    anti join (
        select * from {{ ref('stg_score_headings') }}
        where class_id is not null and left_out is null
    ) using (school_id)
    anti join (
        select * from {{ ref('stg_score_pupils') }}
        semi join listed_pupils using (school_id, student_id)
    ) using (school_id)
    where list_contains(kinds_held, 'scores')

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
    from schools
    having
        count(kinds_held) = 0 and not exists (from mostly_unreadable) and not exists (from failed_files)
        and not exists (
            from files
            where kind in ('staffing', 'survey') and problem is null
        )
),

translated as (
    select
        found.*,
        found.cause['details'] as cause_details,
        {{ details_in_chinese('found.kind', 'found.details') }} as details_zh,
        {{ details_in_chinese("found.cause['kind']", "found.cause['details']") }} as cause_details_zh
    from found
    cross join {{ ref('stg_chinese_names') }} as chinese
)

select
    found.school_id,
    kinds.severity,
    found.kind,
    found.file,
    {% for column, details in [('message', 'details'), ('message_zh', 'details_zh')] %}
        {{ fill_message(
            'kinds.' ~ column, 0,
            details ~ ' || [' ~ fill_message('causes.' ~ column, 'cause.n_rows', 'cause_' ~ details) ~ ']'
        ) }} as {{ column }},
    {% endfor %}
    coalesce(found.file_row, cause['file_row']) as file_row
from translated as found
inner join kinds using (kind)
left join kinds as causes on cause['kind'] = causes.kind
