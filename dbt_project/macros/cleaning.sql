{# A cell without the spaces around it. Null where it is empty, or holds a program's word for empty. #}
{% macro clean(cell) -%}
    {%- set space = '[\\s\\pZ\\pC]' -%}
    nullif(regexp_replace(
        nfc_normalize({{ cell }}),
        '^{{ space }}*(?:NA|(?i:null|#?n/a|nan)|\\N)?{{ space }}*$|^{{ space }}+|{{ space }}+$', '', 'g'
    ), '')
{%- endmacro %}

{# Ids are text. This undoes what spreadsheets do to them: 1001.0, 20,230,001, ="007" and '007. Most need nothing. #}
{% macro clean_id(cell) -%}
    case
        when regexp_full_match({{ cell }}, '[\w-]*\d') then {{ cell }}
        else regexp_replace(
            translate({{ clean(cell) }}, '（）０１２３４５６７８９', '()0123456789'),
            '^(\d{1,3})(?:,(\d{3})|[.,\pZ](\d{3})[.,\pZ](\d{3})(?:[.,\pZ](\d{3}))?)$|^(\d+)[.,]0+$|^="(.+)"$|^''(.+)$',
            '\1\2\3\4\5\6\7\8'
        )
    end
{%- endmacro %}

{% macro is_rounded_id(id) -%}
    regexp_full_match({{ id }}, '\d[.,]\d+[eE]\+\d+')
{%- endmacro %}

{# The form in which typed words are compared. #}
{% macro folded(cell) -%}
    regexp_replace(lower({{ clean(cell) }}), '[\s\pZ_]|[.,]0+$', '', 'g')
{%- endmacro %}

{# A number, which may be NaN or infinite. A lone comma is the decimal mark, as no score runs into thousands. #}
{% macro to_double(cell) -%}
    coalesce(
        try_cast({{ cell }} as double),
        {# Outside a `case`, DuckDB would clean every cell first. -#}
        case
            when {{ cell }} is not null
                then try_cast(translate({{ clean(cell) }}, '０１２３４５６７８９．，,－−分', '0123456789...--') as double)
        end
    )
{%- endmacro %}

{# A finite number or null. #}
{% macro to_number(cell) -%}
    list_filter([{{ to_double(cell) }}], lambda number: isfinite(number))[1]
{%- endmacro %}

{# Money has at most two decimals, so a comma before three digits groups thousands. (4.5) and 4.5- are negative. #}
{% macro to_money(cell) -%}
    {%- set plain -%}
        regexp_replace(regexp_replace(regexp_replace(
            {{ cell }}, '[¥￥$元\s\pZ]', '', 'g'),
            '^\((.+)\)$|^(.+)-$', '-\1\2'),
            '[,''](\d{3})\b|\.(\d{3},)', '\1\2', 'g')
    {%- endset -%}
    {{ to_number(plain) }}
{%- endmacro %}

{# What a word of the seed value_words means in a field. #}
{% macro meaning(field, cell) -%}
    (
        select min(words.meaning) from {{ ref('stg_value_words') }} as words
        where words.field in ('{{ field }}'{{ ", 'flag'" if field in ('boarder', 'left', 'available') }})
            and words.word = {{ folded(cell) }}
    )
{%- endmacro %}

{# The meaning of the first row of a word list that has one of its words in the text. #}
{% macro first_match(word_list, column, text) -%}
    (
        select arg_min(words.{{ column }}, words.seed_row) from {{ word_list }} as words
        where contains(replace({{ folded(text) }}, '-', ''), words.word)
    )
{%- endmacro %}

{# Some files keep the school year in a column of its own. #}
{% macro term_spelling() -%}
    case
        when school_year is null or regexp_matches(term, '\d{4}') then {{ clean('term') }}
        else {{ clean_id('school_year') }} || ' ' || {{ clean_id('term') }}
    end
{%- endmacro %}

{# Card logs are long, and their usual form is cut off without the slow replacement. #}
{% macro without_clock(cell) -%}
    if(
        regexp_matches({{ cell }}, '\d \d\d:\d\d:\d\d$'),
        left({{ cell }}, -9),
        regexp_replace({{ cell }}, '[T\s]+(?:上午|下午)?\s*\d{1,2}[:：时]\d.*$', '')
    )
{%- endmacro %}

{% macro day_spelling(cell) -%}
    {{ clean(without_clock(cell)) }}
{%- endmacro %}
