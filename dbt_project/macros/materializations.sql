{#
    dbt's own versions build under another name, then rename, drop and comment in a dozen statements, which cost
    more than most models do. Nobody reads the private database during a build, so one statement is enough.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set table = this.incorporate(type='table') %}
    {% if model.language == 'python' %}
        {% do adapter.execute(make_way()) %}
        {% call statement('main', language='python') %}{{ py_write_table(false, table, compiled_code) }}{% endcall %}
    {% else %}
        {% call statement('main', auto_begin=false) %}{{ make_way() }} {{ create_relation(table) }}{% endcall %}
    {% endif %}
    {% do return({'relations': [table]}) %}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {% set view = this.incorporate(type='view') %}
    {% call statement('main', auto_begin=false) %}{{ make_way() }} {{ create_relation(view) }}{% endcall %}
    {% do return({'relations': [view]}) %}
{% endmaterialization %}

{% macro make_way() %}
    {% if pre_hooks or post_hooks %}
        {% do exceptions.raise_compiler_error('Models of this project take no hooks.') %}
    {% endif %}
    {% set existing = load_cached_relation(this) %}
    drop {{ existing.type if existing else 'table' }} if exists {{ this }};
{% endmacro %}

{% macro create_relation(relation) %}
    {% set name = relation | string %}
    {% if config.get('contract').enforced %}
        {{ get_assert_columns_equivalent(compiled_code) }}
        create {{ relation.type }} {{ name }} as select "{{ model.columns | join('", "') }}" from ({{ compiled_code }}
        );
        comment on {{ relation.type }} {{ name }} is {{ duckdb_escape_comment(model.description) }};
        {% for column in model.columns.values() %}
            comment on column {{ name }}."{{ column.name }}" is {{ duckdb_escape_comment(column.description) }};
        {% endfor %}
    {% else %}
        create {{ relation.type }} {{ name }} as {{ compiled_code }}
    {% endif %}
{% endmacro %}
