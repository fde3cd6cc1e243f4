{# What a pupil's result is predicted from. staffroom.replacement.baseline expects this order. #}
{% macro predictors() %}
    {% do return(['own_last', 'own_earlier', 'others_last', 'others_earlier', 'others_now']) %}
{% endmacro %}

{# A period is a term's entrance tests or its other exams. Forecasts are for a period after all of them. #}
{% macro period(term_order, is_entrance='false') -%}
    ({{ term_order }} * 2 + if({{ is_entrance }}, 0, 1))
{%- endmacro %}

{% macro is_entrance_period(period) -%}
    ({{ period }} % 2 = 0)
{%- endmacro %}

{% macro next_period() -%}
    999999
{%- endmacro %}

{# A fit sees all data (split 0), or all but one of five folds of classes, or all but the latest term. #}
{% macro n_folds() -%}
    5
{%- endmacro %}

{% macro latest_term_split() -%}
    6
{%- endmacro %}

{# A class mean's expected z, from a row of `slopes` and the mean of each predictor. #}
{% macro expected_z(slopes, means) -%}
    ({% for name in predictors() %}{{ slopes }}.{{ name }} * coalesce({{ means }}{{ name }}, 0){{ ' + ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro has_earlier_scores(pattern) -%}
    ({{ pattern }} between 1 and {{ 2 ** predictors().index('others_now') - 1 }})
{%- endmacro %}

{# Parallel sums differ in their last bits from run to run. Rounding keeps that out of the tables, and -0 too. #}
{% macro steady(number, digits=6) -%}
    (round({{ number }}, {{ digits }}) + 0.0)
{%- endmacro %}

{# A mean of rounded numbers often falls on a half, where the last bit decides the rounding. Decimals add exactly. #}
{% macro exact_mean(number) -%}
    {{ steady('avg((' ~ number ~ ')::decimal(18, 9))', 9) }}
{%- endmacro %}

{% macro z_90() -%}
    1.6448536
{%- endmacro %}

{# The 90% interval, as the columns NAME_low and NAME_high. #}
{% macro interval_90(name, estimate, se) -%}
    {{ steady(estimate ~ ' - ' ~ z_90() ~ ' * ' ~ se) }} as {{ name ~ '_' if name }}low,
    {{ steady(estimate ~ ' + ' ~ z_90() ~ ' * ' ~ se) }} as {{ name ~ '_' if name }}high
{%- endmacro %}

{# One output of a Python model that returns a struct column for each. #}
{% macro unpack(fit, output) -%}
    select unnest({{ output }}) from {{ ref(fit) }} where {{ output }} is not null
{%- endmacro %}
