{# Joins from a raw row's spellings to what they stand for. #}

{% macro join_subjects(rows) -%}
    left join {{ ref('stg_subject_spellings') }} as subjects
        on {{ rows }}.school_id = subjects.school_id and {{ rows }}.subject = subjects.spelling
{%- endmacro %}

{% macro join_days(rows, column, alias) -%}
    left join {{ ref('raw_days') }} as {{ alias }}
        on {{ rows }}.file_id = {{ alias }}.file_id and {{ day_spelling(rows ~ '.' ~ column) }} = {{ alias }}.spelling
{%- endmacro %}

{% macro join_type_names(rows, code) -%}
    left join {{ ref('stg_type_names') }} as types
        on {{ rows }}.file_id = types.file_id and ltrim({{ clean_id(code) }}, '0') = types.kind_code
{%- endmacro %}

{% macro join_class_ids(rows, year) -%}
    left join {{ ref('stg_class_ids') }} as class_ids
        on {{ rows }}.school_id = class_ids.school_id
        and {{ year }} = class_ids.school_year
        and {{ clean_id(rows ~ '.class_id') }} = class_ids.typed_id
{%- endmacro %}

{% macro class_columns() -%}
    coalesce(class_ids.class_id, {{ clean_id('typed.class_id') }}) as class_id,
    {{ clean('class_name') }} as class_name,
    {{ clean('grade') }} as grade,
    {{ clean('campus') }} as campus
{%- endmacro %}

{% macro split_subjects(cell) -%}
    regexp_split_to_array({{ cell }}, '[、,，;；/|]')
{%- endmacro %}

{% macro grade_name(level) -%}
    ['一年级', '二年级', '三年级', '四年级', '五年级', '六年级', '初一', '初二', '初三', '高一', '高二', '高三'][{{ level }}]
{%- endmacro %}

{% macro join_class(rows) -%}
    left join {{ ref('stg_classes') }} as classes
        on {{ rows }}.school_id = classes.school_id
        and {{ rows }}.class_id = classes.class_id
        and {{ school_year(rows ~ '.term_order') }} = classes.school_year
{%- endmacro %}
