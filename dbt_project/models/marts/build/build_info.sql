{% set marts = [] %}
{% if execute %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' and node.schema == this.schema %}
        {% do marts.append(node.alias) %}
    {% endfor %}
{% endif %}

select
    1 as format_version,
    settings_json as settings,
    {{ marts | sort }}::varchar[] as published_tables
from {{ ref('stg_settings') }}
