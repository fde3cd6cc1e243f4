with files as (
    select * from {{ ref('stg_files') }}
),

-- Counted from the rows that the features take, and apart from data_issues, so that the two can disagree.
used_rows as (
    select file_id from {{ ref('z_scores') }}
    inner join {{ ref('stg_score_headings') }} using (heading_id)
    where z is not null
    {% for model in ['stg_students', 'stg_enrolment', 'stg_teaching'] %}
        union all
        select file_id from ({{ kept(model) }})
    {% endfor %}
    {% for model in ['stg_attendance', 'stg_spending'] %}
        union all
        select file_id from ({{ kept(model) }})
        semi join {{ ref('current_pupils') }} using (school_id, student_id)
    {% endfor %}
    union all
    select file_id from (
        select
            file_id,
            file_row
        from ({{ kept('stg_teachers') }})
        union
        select
            file_id,
            file_row
        from {{ ref('stg_roster') }}
        where left_out is null
    )
    union all
    select file_id from {{ ref('stg_staffing') }}
    where left_out is null
    union all
    select file_id from {{ ref('raw_survey') }}
    where fault is null
    {% for model in ['raw_exam_types', 'raw_attendance_types'] %}
        union all
        select file_id from {{ ref(model) }}
    {% endfor %}
),

used as (
    select
        file_id,
        count(*) as n_rows
    from used_rows
    group by all
),

reported as (
    select
        file,
        sum(n_rows) as n_rows
    from {{ ref('data_issues') }}
    group by all
)

select
    files.school_id,
    file,
    files.kind,
    files.rows_read,
    coalesce(used.n_rows, 0) as rows_used,
    coalesce(reported.n_rows, 0)::bigint as rows_reported,
    files.columns_used,
    files.columns_skipped,
    files.sha256
from files
left join used using (file_id)
left join reported using (file)
