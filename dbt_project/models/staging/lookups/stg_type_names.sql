with files as (
    select * from {{ ref('stg_files') }}
),

given as (
    select
        'scores' as kind,
        file_id,
        kind_code,
        kind_name
    from {{ ref('raw_exam_types') }}
    union all
    -- 默认信息 says nothing: there, the device's name is the kind.
    select
        'attendance' as kind,
        file_id,
        kind_code,
        coalesce(nullif({{ clean('kind_name') }}, '默认信息'), device_name) as kind_name
    from {{ ref('raw_attendance_types') }}
),

lookups as (
    select
        given.kind,
        given.kind_code,
        given.kind_name,
        files.folder,
        if(files.folder = 'default', 2, 1) as precedence
    from given
    inner join files using (file_id)
    {% for kind, seed in [('scores', 'default_exam_types'), ('attendance', 'default_attendance_types')] %}
        union all
        select
            '{{ kind }}' as kind,
            kind_code,
            kind_name,
            'default' as folder,
            3 as precedence
        from ({{ seed_or_replacement(seed, ['kind_code', 'kind_name']) }})
    {% endfor %}
)

select
    files.file_id,
    ltrim({{ clean_id('lookups.kind_code') }}, '0') as kind_code,
    arg_min({{ clean('lookups.kind_name') }}, (lookups.precedence, lookups.kind_name)) as kind_name
from files
inner join lookups on files.kind = lookups.kind and lookups.folder in (files.folder, 'default')
group by all
