{# Fails for each row where the rule is false. #}
{% test holds(model, rule) %}
    select * from {{ model }}
    where not ({{ rule }})
{% endtest %}
