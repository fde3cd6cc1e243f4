with headings as (
    {{ kept('stg_score_headings') }}
),

unknown_words as (
    {% for column, field, is_known, reading in [
        ('as_typed.sex', 'sex', 'sex is not null', 'null'),
        ('as_typed.boarder', 'boarder', 'is_boarder is not null', 'null'),
        ('as_typed.has_left', 'left', meaning('left', 'as_typed.has_left') ~ ' is not null', '1'),
    ] %}
        select
            school_id,
            file_id,
            file_row,
            ['{{ field }}', {{ unless_a_name(clean(column)) }}, '{{ reading }}'] as details
        from ({{ kept('stg_students') }})
        where details[2] is not null and not {{ is_known }}
        union all
    {% endfor %}
    select
        school_id,
        file_id,
        file_row,
        unnest([
            if({{ meaning('available', 'typed_available') }} is null, ['available', typed_available, '0'], null),
            if(max_classes is null, ['max_classes', typed_max_classes, 'null'], null)
        ]) as details
    from ({{ kept('stg_teachers') }})
)

select
    school_id,
    file_id,
    'unknown_word' as kind,
    min(file_row, 20) as first_rows,
    min(details) as details
from unknown_words
where details[2] is not null
group by school_id, file_id, details[1]

union all by name
select
    school_id,
    file_id,
    if(exam_date is null, 'exam_date_unusable', 'date_year_early') as kind,
    min([exam_name, spelled_date]) as details
from headings
where spelled_date is not null and coalesce(exam_date <> typed_date, true)
group by school_id, file_id, kind, term_order, exam

union all by name
select distinct
    school_id,
    file_id,
    'unknown_exam_kind' as kind,
    [kind_name] as details
from headings
where is_kind_unknown

union all by name
select
    school_id,
    'exams_unordered' as kind,
    [
        {{ term_name('term_order') }},
        string_agg(distinct exam_name, ', ' order by exam_name) filter (exam_order is null),
        string_agg(distinct '"' || exam_name || '"', ', ' order by '"' || exam_name || '"')
    ] as details
from headings
group by school_id, term_order
having bool_or(exam_order is null)

union all by name
select distinct
    school_id,
    'entrance_test' as kind,
    [{{ term_name('term_order') }} || ' ' || exam_name] as details
from {{ ref('papers') }}
where is_entrance

union all by name
select
    school_id,
    file_id,
    'reported_z_used' as kind,
    min({{ sheet_row('file_row') }}, 20) as first_rows,
    [count(*)::varchar] as details
from {{ ref('z_scores') }}
inner join {{ ref('stg_score_headings') }} using (heading_id)
where score is null and z is not null
group by school_id, file_id

union all by name
select
    school_id,
    'input_absent' as kind,
    [if(scored_term is null, 'scores', 'teaching')] as details
from {{ ref('school_terms') }}
where not has_inputs

union all by name
select
    'job_off' as kind,
    [job] as details
from (
    select
        jobs,
        unnest(['replacement', 'forest', 'backtest', 'risk', 'allocation']) as job
    from {{ ref('stg_settings') }}
)
where not list_contains(jobs, job)

union all by name
select
    school_id,
    'attendance_not_logged' as kind,
    [coalesce(nullif(campus, ''), '—')] as details
from {{ ref('attendance_counts') }}
where not is_logged and school_id in (select school_id from ({{ kept('stg_attendance') }}))
group by school_id, campus
