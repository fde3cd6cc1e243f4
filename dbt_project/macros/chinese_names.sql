{#
    A Chinese finding says 学号 and 任课表, not student_id and teaching. The other details hold the user's own text.
    It needs stg_chinese_names under the name `chinese`.
#}
{% macro details_in_chinese(kind, details) -%}
    {%- set of_inputs = [
        'missing_column 1', 'unrecognised_file 1', 'needed_file_skipped 1', 'input_absent 1', 'job_idle 2',
    ] -%}
    {%- set of_columns = [
        'missing_column 2', 'unrecognised_file 2', 'missing_value 1', 'unknown_word 1', 'unknown_word 3',
        'indicator_missing 1', 'information_missing 1', 'blank_cells 1', 'negative_count 1', 'part_exceeds_whole 1',
        'unit_doubtful 1', 'name_shared 1', 'roster_value_unknown 1', 'no_cluster_structure 1', 'too_few_to_cluster 1',
    ] -%}
    list_transform(generate_series(1, len({{ details }})), lambda nth: array_to_string(list_transform(
        regexp_extract_all({{ details }}[nth], '\w+|\W+'), lambda word: coalesce(case
            when {{ kind }} || ' ' || nth in {{ of_inputs }} then chinese.of_inputs[word]
            when {{ kind }} || ' ' || nth in {{ of_columns }} then chinese.of_columns[word]
        end, word)
    ), ''))
{%- endmacro %}
