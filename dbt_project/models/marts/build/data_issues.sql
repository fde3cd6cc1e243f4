{% set models = [
    'rows_left_out', 'findings_on_inputs', 'findings_on_classes', 'findings_on_teaching', 'findings_on_forest',
    'findings_on_risk', 'findings_on_allocation',
] %}

with findings as (
    {% for model in models %}
        select * from {{ ref(model) }}
        {% if not loop.last %}union all by name{% endif %}
    {% endfor %}
),

kinds as (
    {% for seed in ['issue_kinds', 'risk_issue_kinds', 'allocation_issue_kinds'] %}
        select * from {{ ref(seed) }}
        {% if not loop.last %}union all by name{% endif %}
    {% endfor %}
),

translated as (
    select
        findings.*,
        {{ details_in_chinese('findings.kind', 'findings.details') }} as details_zh
    from findings
    cross join {{ ref('stg_chinese_names') }} as chinese
)

select
    findings.school_id,
    kinds.severity,
    kind,
    files.file,
    findings.first_rows[1] as "row",  -- noqa: RF06
    array_to_string(findings.first_rows, ', ') as first_rows,
    coalesce(findings.n_rows, 0) as n_rows,
    {{ fill_message('kinds.message', 'coalesce(findings.n_rows, 0)', 'findings.details') }} as message,
    {{ fill_message('kinds.message_zh', 'coalesce(findings.n_rows, 0)', 'findings.details_zh') }} as message_zh
from translated as findings
left join kinds using (kind)
left join {{ ref('stg_files') }} as files using (file_id)

union all
select
    school_id,
    severity,
    kind,
    file,
    file_row as "row",  -- noqa: RF06
    file_row::varchar as first_rows,
    0 as n_rows,
    message,
    message_zh
from {{ ref('stg_problems') }}
