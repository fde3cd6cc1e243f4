{# The rows that raw_files landed for one kind of input, with their row numbers in the user's file. #}
{% macro landed(kind) -%}
    {%- set folder = env_var('STAFFROOM_DB', 'warehouse.duckdb') ~ '.build/inputs' -%}
    {%- set pattern = folder | replace('[', '[[]') | replace('*', '[*]') | replace('?', '[?]') | replace("'", "''") -%}
    select
        files.file_id,
        landing.* exclude (filename, own_row, file_row_number),
        coalesce(landing.own_row, files.header_row + landing.file_row_number + 1) as file_row
    from read_parquet(
        '{{ pattern }}/{{ kind }}/*.parquet',
        union_by_name = true, filename = true, file_row_number = true, hive_partitioning = false
    ) as landing
    inner join {{ ref('raw_files') }} as files on parse_filename(landing.filename, true)::bigint = files.landing_key
{%- endmacro %}

{# The row as the user sees it. The marks of one row of a wide sheet differ in the high bits of `file_row`. #}
{% macro sheet_row(file_row) -%}
    ({{ file_row }} & 4294967295)
{%- endmacro %}

{# Raw rows with their school, and with their term where the kind has one. #}
{% macro with_school(relation, has_term=false) -%}
    select
        typed.* exclude (school_id{{ ', term, school_year' if has_term }}),
        {% if has_term -%}
        terms.term_order,
        terms.school_year,
        {% endif -%}
        coalesce({{ clean_id('typed.school_id') }}, files.school_id) as school_id
    from (select *{{ ', ' ~ term_spelling() ~ ' as spelled_term' if has_term }} from {{ relation }}) as typed
    inner join {{ ref('stg_files') }} as files on typed.file_id = files.file_id
    {% if has_term -%}
    left join {{ ref('stg_term_spellings') }} as terms on typed.spelled_term = terms.spelling
    {%- endif %}
{%- endmacro %}

{# The first of these columns that is null, by the name that users know. #}
{% macro first_missing(columns) -%}
    case {% for column in columns %} when {{ column }} is null then '{{ column | replace('typed_', '') }}'{% endfor %} end
{%- endmacro %}

{# Why a row is left out. `example` is what the message quotes, and is never a pupil's name. #}
{% macro left_out(reason, example='null') -%}
    struct_pack(reason := {{ reason }}, example := ({{ example }})::varchar)
{%- endmacro %}

{# A cell as a message may quote it. In a shifted row or a wrong column, it may hold a pupil's name. #}
{% macro unless_a_name(cell) -%}
    {%- set chinese, latin = '(\\p{Han})[\\s\\p{Han}·]{1,7}', '([A-Z])[A-Za-z-]*(?:,? [A-Z][A-Za-z-]*){1,3}' -%}
    regexp_replace({{ cell }}, '^\s*(?:{{ chinese }}|{{ latin }})\s*$', '\1\2…')
{%- endmacro %}

{# The opening branches of a `case` that every kind of row goes through. #}
{% macro common_faults(required, has_term=false) -%}
    when fault is not null then {{ left_out('fault') }}
    {% set missing = first_missing(['school_id'] + required) -%}
    when {{ missing }} is not null then {{ left_out("'missing_value'", missing) }}
    {% if has_term -%}
    when spelled_term is null then {{ left_out("'missing_value'", "'term'") }}
    when term_order is null then {{ left_out("'bad_term'", unless_a_name('spelled_term')) }}
    {% endif -%}
    {% for id in required if id in ('student_id', 'teacher_id') -%}
    when {{ is_rounded_id(id) }} then {{ left_out("'damaged_id'", id) }}
    {% endfor -%}
{%- endmacro %}

{# `left_out` for rows that repeat another in all `columns`, or that disagree on `value` for one `key`. #}
{% macro or_repeated(columns, key=none, value=none) -%}
    case
        when left_out is not null then left_out
        {% if key -%}
        when count(distinct {{ value }}) over (partition by left_out, school_id, {{ key | join(', ') }}) > 1
            then {{ left_out("'conflicting_rows'", unless_a_name(key[0])) }}
        {% endif -%}
        when row_number() over (partition by left_out, school_id, {{ columns | join(', ') }} order by file_id, file_row) > 1
            then {{ left_out("'duplicate_row'") }}
    end
{%- endmacro %}

{# Two events alike in one file are two events. In two files, they are one event exported twice. #}
{% macro events_once(rows, columns) -%}
    {%- set event = 'left_out, school_id, student_id, typed_time, ' ~ columns | join(', ') -%}
    with stacked as (
        select school_id from {{ rows }} group by school_id having count(distinct file_id) > 1
    ),

    copies as (
        select file_id, file_row
        from (
            select *, row_number() over (partition by file_id, {{ event }} order by file_row) as occurrence
            from {{ rows }}
            where left_out is null and school_id in (select school_id from stacked)
        )
        qualify row_number() over (partition by occurrence, {{ event }} order by file_id) > 1
    )

    select
        {{ rows }}.* exclude (left_out, typed_time),
        case when copies.file_id is null then left_out else {{ left_out("'duplicate_row'") }} end as left_out
    from {{ rows }}
    left join copies using (file_id, file_row)
{%- endmacro %}

{# Row counts by file, school and reason. A null reason counts the rows that are kept. #}
{% macro count_rows(relation, weight='1') -%}
    select
        file_id,
        school_id,
        left_out.reason as reason,
        sum({{ weight }})::bigint as n_rows,
        list_sort(list_distinct(min({{ sheet_row('file_row') }}, 60)))[:20] as first_rows,
        -- A pupil without an id goes by name@year, and messages reach the log.
        regexp_replace(arg_min(left_out.example, {{ sheet_row('file_row') }} * 4096 + (file_row >> 32)), '^[^@]*@', '*@') as example
    from {{ relation }}
    group by all
{%- endmacro %}

{# The rows of a staging model that passed, in the schools that are built. #}
{% macro kept(model) -%}
    select * exclude (left_out) from {{ ref(model) }}
    where left_out is null and school_id in (select school_id from {{ ref('stg_schools') }})
{%- endmacro %}

{# The user's CSV of that name if there is one, else the seed. `seed_row` keeps the rows' order. #}
{% macro seed_or_replacement(seed, columns) -%}
    with replacement as (
        select content::json::struct({{ columns | join(' varchar, ') }} varchar)[] as entries
        from {{ ref('raw_settings') }}
        where name = '{{ seed }}' and content is not null
    )

    select unnest(entries, recursive := true), generate_subscripts(entries, 1) as seed_row from replacement
    union all
    select {{ columns | join(', ') }}, rowid + 1 from {{ ref(seed) }} where not exists (from replacement)
{%- endmacro %}

{# A seed whose `words` column is a list joined by |, as one row per word. #}
{% macro word_list(seed, columns) -%}
    select {{ columns | join(', ') }}, seed_row, {{ folded('word') }} as word
    from (
        select *, unnest(string_split(words, '|')) as word
        from ({{ seed_or_replacement(seed, columns + ['words']) }})
    )
{%- endmacro %}

{# An issue's message in one language, from its template in the seed issue_kinds. #}
{% macro fill_message(template, n_rows, details) -%}
    format({{ template }}, {{ n_rows }}{% for at in (1, 2, 3) %}, coalesce(({{ details }})[{{ at }}], ''){% endfor %})
{%- endmacro %}
