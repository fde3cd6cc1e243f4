{# What a pupil's result is predicted from. staffroom.replacement.baseline expects this order. #}
{% macro predictors() %}
    {% do return(['own_last', 'own_earlier', 'others_last', 'others_earlier', 'others_now']) %}
{% endmacro %}

{# A period is a term's entrance tests or its other exams. Forecasts are for a period after all of them. #}
{% macro period(term_order, is_entrance='false') -%}
    ({{ term_order }} * 2 + if({{ is_entrance }}, 0, 1))
{%- endmacro %}

{% macro next_period() -%}
    999999
{%- endmacro %}

{# Parallel sums differ in their last bits from run to run. Rounding keeps that out of the tables, and -0 too. #}
{% macro steady(number, digits=6) -%}
    (round({{ number }}, {{ digits }}) + 0.0)
{%- endmacro %}

{# The 90% interval, as the columns NAME_low and NAME_high. #}
{% macro interval_90(name, estimate, se) -%}
    {{ steady(estimate ~ ' - 1.6448536 * ' ~ se) }} as {{ name }}_low,
    {{ steady(estimate ~ ' + 1.6448536 * ' ~ se) }} as {{ name }}_high
{%- endmacro %}

{# One output of a Python model that returns a struct column for each. #}
{% macro unpack(fit, output) -%}
    select unnest({{ output }}) from {{ ref(fit) }} where {{ output }} is not null
{%- endmacro %}
