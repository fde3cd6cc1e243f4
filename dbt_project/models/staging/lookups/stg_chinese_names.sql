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
