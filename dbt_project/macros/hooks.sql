{# The hooks hand the graph and the results to the plugin, which decides whether to publish. #}

{% macro begin_build() %}
    {% if execute and flags.WHICH in ('build', 'run', 'seed') %}
        {% do call_plugin('staffroom_begin', {'parents': node_parents(), 'selected': selected_resources}) %}
    {% endif %}
{% endmacro %}

{% macro finish_build(results) %}
    {% if execute and flags.WHICH in ('build', 'run', 'seed', 'test') %}
        {% set statuses = {} %}
        {% set tested = {} %}
        {% for result in results %}
            {% do statuses.update({result.node.unique_id: result.status | string}) %}
            {% if result.node.resource_type in ('test', 'unit_test') %}
                {% do tested.update({result.node.unique_id: result.node.depends_on.nodes}) %}
            {% endif %}
        {% endfor %}
        {% set outcome = fromjson(call_plugin('staffroom_finish', {
            'command': flags.WHICH,
            'is_trial': (invocation_args_dict.get('empty') or invocation_args_dict.get('sample')) | default(false, true) is not false,
            'parents': node_parents(),
            'statuses': statuses,
            'tested': tested,
        })) %}
        {% if outcome.summary %}
            {% do log(outcome.summary, info=true) %}
        {% endif %}
        {# A statement that fails is how a hook makes the command fail. #}
        {% if outcome.publishing_failed %}
            select error('The warehouse was not published. The reason is above.')
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro node_parents() %}
    {% set parents = {} %}
    {% for id, node in graph.nodes.items() if node.resource_type in ('model', 'seed') %}
        {% do parents.update({id: node.depends_on.get('nodes', [])}) %}
    {% endfor %}
    {% do return(parents) %}
{% endmacro %}

{% macro call_plugin(function, argument) %}
    {% set result = run_query("select " ~ function ~ "('" ~ tojson(argument) | replace("'", "''") ~ "')") %}
    {% do return(result[0][0]) %}
{% endmacro %}
