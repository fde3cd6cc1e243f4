import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import reference_data
from staffroom.inputs.layouts.teacher_cells import split_teachers
from staffroom.inputs.recognition import Context, recognise
from staffroom.inputs.settings import FileSettings
from staffroom.inputs.sheets import Sheet

MARKS = "subject, score"
SUBJECTS = ["语文", "数学", "英语", "物理", "道德与法治"]


@settings(max_examples=60)
@given(
    subjects=st.lists(st.sampled_from(SUBJECTS), min_size=1, unique=True),
    spelling=st.sampled_from(["{}", "{}成绩", "{}(150)", "{}分数", " {}（满分150分）", "{}\n原始分"]),
    parts=st.sampled_from([None, ("得分", "校次", "班次"), ("班排", "成绩", "年排"), ("赋分", "原始分", "等级")]),
    others=st.lists(st.sampled_from(["总分", "理综", "三主科", "班级排名", "年级名次", "考场"]), unique=True),
    titles=st.lists(st.sampled_from([["某中学"], [], ["单位：分", "", "制表：教务处"]]), max_size=4),
    is_merged=st.booleans(),
)
def test_every_header_gives_each_subject_its_raw_mark(vocabulary, subjects, spelling, parts, others, titles, is_merged):
    top, bottom, wanted = ["学号", "姓名"], ["学号", "姓名"] if is_merged else ["", ""], {}
    for name in subjects + others:
        for at, part in enumerate(parts or [""]):
            if name in subjects and part in ("", "得分", "成绩", "原始分"):
                wanted[name] = len(top)
            top.append("" if at else spelling.format(name) if name in subjects and not parts else name)
            bottom.append(part)
    rows = [[str(row), "某某", *(str(row + at * at) for at in range(len(top) - 2))] for row in range(1, 4)]
    sheet = Sheet([*titles, top, *[bottom] * bool(parts), *rows])
    reading = recognise(sheet, Context(vocabulary, ["2023秋期中"], FileSettings()))
    assert {own["subject"]: own["score"] for own in reading.spread} == wanted
    assert (reading.missing, reading.repeated, reading.heading.bottom) == ([], [], len(sheet.rows) - 3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("学号,化学赋分,化学,生物(赋分)\n1,90,70,80", [("化学", "70", None), ("生物", "80", "赋分")]),
        ("学号,化学原始分,化学\n1,70,90", [("化学", "70", None)]),
        (",原始分,,赋分,\n学号,化学,生物,化学,生物\n1,70,60,90,80", [("化学", "70", None), ("生物", "60", None)]),
        ("学号,数学(文),数学(理),化学\n1,70,-,", [("数学", "70", "文"), ("数学", "-", "理")]),
        ("学号,语,数,英,总\n1,1,2,3,6", [("语", "1", None), ("数", "2", None), ("英", "3", None)]),
        ("学号,语文,班名,专业课,总分,进退\n1,70,3,60,130,4", [("语文", "70", None), ("专业课", "60", None)]),
        ("学号,语文,数学,文化课,总分\n1,70,60,130,130", [("语文", "70", None), ("数学", "60", None)]),
        ("Student ID;Maths;Percent;Rank\n1;70,5;80;1", [("Maths", "70,5", None)]),
        ("数学成绩单\n学号,得分,名次\n1,70,1", [("数学", "70", None)]),
        ("数学小题分\n学号,选择题,1,2,总分\n1,30,20,20,70", [("数学", "70", None)]),
    ],
)
def test_which_columns_are_marks(folder, text, expected):
    assert folder.rows(folder.read_one(text), f"{MARKS}, paper") == expected


def test_exams_may_stand_above_the_subjects(folder):
    file = folder.read_one("学号,期中,,期末,\n,语文,数学,语文,数学\n1,1,2,3,4", "2023秋.csv")
    assert folder.rows(file, f"exam, {MARKS}") == [
        ("期中", "语文", "1"), ("期中", "数学", "2"), ("期末", "语文", "3"), ("期末", "数学", "4"),
    ]  # fmt: skip


def test_a_wide_sheet_keeps_its_row_numbers_and_marks_its_footer(folder):
    text = "标题\n\n序号,姓名,语文(150),数学\n1,王平均,90,缺考\n\n平均分,,90,\n,最高分,90,\n注：缺考不计\n"
    file = folder.read_one(text)
    assert folder.rows(file, f"row, {MARKS}, full_mark") == [(4, "语文", "90", "150"), (4, "数学", "缺考", None)]
    assert folder.rows(file, "row, fault", "fault is not null") == [
        (5, "blank_row"), (6, "summary_row"), (7, "summary_row"), (8, "summary_row"),
    ]  # fmt: skip


def test_tables_under_each_other_keep_their_own_class_and_columns(folder):
    folder.write(
        "2023秋期中.csv",
        "高一1班\n姓名,语文,数学\n甲,1,2\n高一鸣\n\n高一2班\n姓名,数学,语文\n乙,3,4\n高一3班\n丙,5,6\n",
    )
    rows = [
        row for file in folder.read() for row in folder.rows(file, "row, class_id, name, score", "subject = '语文'")
    ]
    assert [row for row in rows if row[2]] == [
        (3, "高一1班", "甲", "1"), (4, "高一1班", "高一鸣", None),
        (8, "高一2班", "乙", "4"), (10, "高一3班", "丙", "6"),
    ]  # fmt: skip


@pytest.mark.parametrize("header", ["语文,排名,\n,,班级,年级", "语文,,\n,成绩,班级,年级"])
def test_ranks_in_the_class_and_grade_are_no_class_or_grade(folder, header):
    file = folder.read_one(f"姓名,{header}\n甲,90,3,17", "2023秋高一1班期中.csv")
    assert folder.rows(file, "score, class_id, grade, group_name") == [("90", "高一1班", "高一", None)]


@pytest.mark.parametrize(
    "text",
    [",班主任,语文\n高一1班,甲甲,乙乙\n高一2班,甲甲,丙丙", "学科,高一1班,高一2班\n班主任,甲甲,甲甲\n语文,乙乙,丙丙"],
)
def test_a_grid_may_lack_its_corner_or_be_turned(folder, text):
    assert folder.rows(folder.read_one(text, "2023秋.csv"), "class_id, subject, teacher_name") == [
        ("高一1班", "语文", "乙乙"),
        ("高一2班", "语文", "丙丙"),
    ]


def test_a_grid_may_hold_ids(folder):
    assert folder.rows(folder.read_one("班级,语文\n1,2110", "2023秋任课表.csv"), "teacher_name") == [("2110",)]


def test_groups_are_read_beside_home_classes(folder):
    file = folder.read_one("学号,行政班,语文,物理,物理教学班\n1,3,90,80,物理A班")
    assert folder.rows(file, "subject, class_id, group_name") == [("语文", "3", None), ("物理", "3", "物理A班")]


def test_a_list_of_each_pupils_groups_is_enrolment(folder):
    file = folder.read_one("学号,班级,物理,历史\n1,高二1班,物理A班,\n2,高二1班,-,历史B班", "2023秋选科.csv")
    assert folder.rows(file, "student_id, subject, group_name") == [
        ("1", None, None), ("1", "物理", "物理A班"), ("2", None, None), ("2", "历史", "历史B班"),
    ]  # fmt: skip


def test_the_teaching_grid(folder):
    text = "年级,班级,班主任,人数,语文,数学\n高一,1,甲甲,40,甲甲,乙乙、丙丙\n,2,丁丁,41,丁 丁,-\n高二,1,戊戊,9,戊戊,\n"
    file = folder.read_one(text, "2023秋任课表.csv")
    assert (file.kind, file.columns_skipped) == ("teaching", "班主任, 人数")
    assert folder.rows(file, "grade || class_id, subject, teacher_name") == [
        ("高一1", "语文", "甲甲"), ("高一1", "数学", "乙乙"), ("高一1", "数学", "丙丙"),
        ("高一2", "语文", "丁丁"), ("高一2", "数学", "-"), ("高二1", "语文", "戊戊"), ("高二1", "数学", None),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("张三 李四", ["张三", "李四"]),
        ("张三/李四\n王五", ["张三", "李四", "王五"]),
        ("张　三 李小四", ["张三", "李小四"]),
        ("张 三 李 四", ["张三", "李四"]),
        ("张三（班主任）,王伟 (T012)", ["张三", "王伟(T012)"]),
        ("Ann Lee / Lee, Bo", ["Ann Lee", "Lee, Bo"]),
        ("/", []),
    ],
)
def test_teachers_in_one_cell(cell, names):
    assert split_teachers(cell) == names


def test_a_staffing_sheet_with_a_header_of_two_rows_and_a_footer(folder):
    header = "某县2023年师资统计表\n区县,学校名称,在校生数,专任教师,,\n,,,合计,语文,数学\n"
    text = header + "甲县,一小,500,30,9,8\n填表人：某某"
    file = folder.read_one(text, "统计.csv")
    assert folder.rows(file, "year, school_id, pupils, teachers, teachers_maths") == [
        ("2023", "一小", "500", "30", "8")
    ]


@pytest.mark.parametrize(
    ("text", "name", "problem", "detail"),
    [
        ("学号,语文\n1,2", "成绩.csv", "facts_missing", "term (学期), exam (考试)"),
        ("学号,语文\n1,2", "期中.csv", "facts_missing", "term (学期)"),
        ("学号,班级,成绩\n1,1,2", "2023秋期中.csv", "facts_missing", "subject (学科)"),
        ("班级,语文\n1,甲甲", "任课表.csv", "facts_missing", "term (学期)"),
        ("学号,语文,语文\n1,2,3", "2023秋期中.csv", "repeated_column", "语文"),
        ("姓名,语文,姓名,语文\n甲,2,乙,3", "2023秋期中.csv", "repeated_column", "语文"),
        ("班级,姓名,电话\n1,甲甲,138", "2023秋班主任.csv", "unrecognised_file", None),
        ("班级,语文,数学\n1,90.5,80", "2023秋期中均分.csv", "unrecognised_file", None),
    ],
)
def test_what_cannot_be_told_is_asked_for(folder, text, name, problem, detail):
    file = folder.read_one(text, name)
    assert file.problem == problem
    assert detail in (None, file.details[0])


def test_letter_grades_are_named_and_not_read(folder):
    file = folder.read_one("学号,语文,体育\n1,90,A\n2,80,B")
    assert (file.subject_headers, file.notes) == (["语文"], [["subject_not_read", "体育"]])


def test_the_settings_supply_facts_and_subjects(folder):
    stated = {"成绩*": {"term": "2023秋", "exam": "联考", "subjects": ["甲课"]}}
    file = folder.read_one("学号,甲课,语文\n1,2,3", "学校/成绩1.csv", files=stated)
    assert folder.rows(file, f"term, exam, {MARKS}") == [("2023秋", "联考", "甲课", "2")]


def test_the_settings_map_columns(folder):
    mapped = {"pupils": "N", "above_degree": ["a", "b"], "stage": {"value": "primary"}, "teachers": "学生数"}
    text = "区县,学校,学段,N,学生数,a,b\n甲,1,x,9,3,1.1,2.2\n甲,2,x,9,3,,2\n甲,3,x,9,3,5,-1\n甲,4,x,9,3,?,1\n"
    file = folder.read_one(text, "a.csv", columns={"staffing": mapped})
    assert folder.rows(file, "pupils, teachers, stage, above_degree") == [
        ("9", "3", "primary", total) for total in ("3.3", None, "-1", "?")
    ]


def test_a_setting_that_matches_nothing_is_reported(folder):
    folder.write("a.csv", "学号,班级\n1,2")
    *_, last = folder.read(files={"b.csv": {"term": "2023秋"}}, columns={"any": {"student_id": "编号"}})
    assert (last.problem, last.details) == ("unused_setting", ['files."b.csv", columns.any.student_id'])


@pytest.mark.parametrize(
    ("name", "subjects", "n_pupils"),
    [
        ("two_row_header.xlsx", ["语文", "数学", "英语", "物理", "化学", "生物"], 59),
        ("subject_suffix.xlsx", ["语文", "数学", "专业基础", "职业测试"], 16),
        ("xlsx_named_xls.xls", ["语文", "数学", "专业基础", "职业测试"], 45),
    ],
)
def test_real_sheets(folder, name, subjects, n_pupils):
    shutil.copyfile(reference_data("sheets") / name, folder.data / name)
    assert folder.read()[0].details[0] == "term (学期), exam (考试)"
    [file] = folder.read(files={name: {"term": "2023秋", "exam": "期中"}})
    assert [subject for (subject,) in folder.rows(file, "subject")] == subjects * n_pupils
