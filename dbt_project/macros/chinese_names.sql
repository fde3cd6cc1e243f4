{# A Chinese finding says 学号 and 任课表, not student_id and teaching. #}

{# One row, to be cross joined under the name `chinese`. #}
{% macro chinese_names() -%}
    select
        map_concat(map(list(column_name), list(header)), map {
            'school': '学校', 'school_id': '学校', 'class_id': '班级', 'teacher_id': '教师', 'name': '姓名',
            'exam': '考试', 'score': '成绩', 'null': '空白'
        }) as of_columns,
        map {
            'scores': '成绩表', 'students': '学生名单', 'enrolment': '分班名单', 'teaching': '任课表',
            'teachers': '教师名单', 'attendance': '考勤记录', 'spending': '消费记录', 'staffing': '学校师资统计表',
            'survey': '问卷', 'exam_types': '考试类型对照表', 'attendance_types': '考勤类型对照表'
        } as of_inputs
    from (
        select
            column_name,
            arg_min(
                nullif(regexp_extract(aliases, '(?:^|\|)([^|_]*\p{Han}[^|]*)', 1), ''), (kind <> 'staffing', seed_row)
            ) as header
        from {{ ref('stg_column_aliases') }}
        group by all
    )
{%- endmacro %}

{# Only the details that name columns or inputs, since the others hold the user's own text. #}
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
