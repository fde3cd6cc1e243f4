{# Joins from a raw row's spellings to what they stand for. #}

{% macro join_subjects(rows) -%}
    left join {{ ref('stg_subject_spellings') }} as subjects
        on {{ rows }}.school_id = subjects.school_id and {{ rows }}.subject = subjects.spelling
{%- endmacro %}

{% macro join_days(rows, column, alias) -%}
    left join {{ ref('raw_days') }} as {{ alias }}
        on {{ rows }}.file_id = {{ alias }}.file_id and {{ day_spelling(rows ~ '.' ~ column) }} = {{ alias }}.spelling
{%- endmacro %}

{% macro typed_days(rows, column) -%}
    select distinct file_id, {{ without_clock(column) }} as typed_day from {{ rows }}
{%- endmacro %}

{% macro join_type_names(rows, code) -%}
    left join {{ ref('stg_type_names') }} as types
        on {{ rows }}.file_id = types.file_id and ltrim({{ clean_id(code) }}, '0') = types.kind_code
{%- endmacro %}

{# All that a raw row says of its home class, or of its elective group. #}
{% macro class_spelling(rows, is_group=false) -%}
    concat({{ rows }}.class_id, '|', {{ rows }}.grade, '|', {{ rows }}.campus
    {%- if is_group %}, '|', {{ rows }}.group_name, '|', {{ rows }}.subject{% endif %})
{%- endmacro %}

{# Each way in which a raw model names a class or a group, once, so that it is cleaned once. #}
{% macro class_mentions(model, is_group) -%}
    (
        select distinct
            file_id, school_id, class_id, class_name, grade, campus
            {{- ', term, school_year' if model != 'raw_students' }}
            {{- ', exam' if model == 'raw_score_headings' }}
            {{- ', group_name, subject' if is_group }}
        from {{ ref(model) }}
        where fault is null{{ ' and group_name is not null' if is_group }}
    )
{%- endmacro %}

{# A group that is only a number or a letter takes its subject, so that it is not taken for a home class. #}
{% macro group_name(rows) -%}
    {%- set typed = "nullif(trim(" ~ clean_id(rows ~ '.group_name') ~ ", '-/—无'), '')" -%}
    if(regexp_full_match({{ typed }}, '[A-Za-z]?\d{0,2}班?'), coalesce({{ clean(rows ~ '.subject') }}, ''), '')
    || {{ typed }}
{%- endmacro %}

{% macro join_class_ids(rows, year, is_group=false) -%}
    {%- set alias = 'group_ids' if is_group else 'class_ids' -%}
    left join {{ ref('stg_class_ids') }} as {{ alias }}
        on {{ rows }}.school_id = {{ alias }}.school_id
        and {{ year }} = {{ alias }}.school_year
        and {{ class_spelling(rows, is_group) }} = {{ alias }}.spelling
{%- endmacro %}

{# With `has_groups`, a row's class is its elective group if it has one. #}
{% macro class_columns(has_groups=false) -%}
    coalesce({{ 'group_ids.class_id, ' if has_groups }}class_ids.class_id, {{ clean_id('typed.class_id') }}) as class_id,
    coalesce({{ group_name('typed') ~ ', ' if has_groups }}{{ clean('typed.class_name') }}) as class_name,
    {{ clean('typed.grade') }} as grade,
    {{ clean('typed.campus') }} as campus
{%- endmacro %}

{#
    A grade column wins over an id such as G1, and over 新高一, which is next year's grade, but not over 高一(2).
    Both are rows of raw_class_names.
#}
{% macro class_level(named, graded) -%}
    {%- set is_chinese = "regexp_matches(" ~ named ~ ".spelling, '\\p{Han}')" -%}
    coalesce(
        case when {{ is_chinese }} and not regexp_matches({{ named }}.spelling, '[新准预][高初]') then {{ named }}.level end,
        {{ graded }}.level,
        case when {{ is_chinese }} or {{ named }}.number is not null then {{ named }}.level end
    )
{%- endmacro %}

{% macro stage_start(level) -%}
    case when {{ level }} > 9 then 9 when {{ level }} > 6 then 6 when {{ level }} > 0 then 0 end
{%- endmacro %}

{% macro campus_name(cell) -%}
    regexp_replace({{ cell }}, '(.)校区$', '\1')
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
