{# A term is kept as one number that sorts: 20181 is 2018-2019-1. #}
{% macro school_year(term_order) -%}
    ({{ term_order }} // 10)
{%- endmacro %}

{% macro term_name(term_order) -%}
    ({{ school_year(term_order) }} || '-' || ({{ school_year(term_order) }} + 1) || '-' || {{ term_order }} % 10)
{%- endmacro %}

{# Roughly: the real dates move with the Spring Festival. #}
{% macro term_start(term_order) -%}
    (make_date({{ school_year(term_order) }}, 9, 1) + [0, 167, 226, 273][{{ term_order }} % 10])
{%- endmacro %}

{% macro is_in_school_year(day, year) -%}
    ({{ day }} between make_date({{ year }}, 8, 1) and make_date({{ year }} + 1, 8, 31))
{%- endmacro %}

{% macro term_of_day(day) -%}
    ((year({{ day }}) - (month({{ day }}) < 8)::integer) * 10 + if(month({{ day }}) between 2 and 7, 2, 1))
{%- endmacro %}

{# A year group, by the year before its first year of school. #}
{% macro cohort_of(year, level) -%}
    ('began' || ({{ year }} - {{ level }}))
{%- endmacro %}
