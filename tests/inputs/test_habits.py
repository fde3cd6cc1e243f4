"""What schools add to a plain score sheet or 任课表, and how they file them."""

import pytest
import xlsxwriter

from staffroom.demo.workbooks import write_sheets
from staffroom.inputs.class_names import ClassName, parse_class_name, split_classes
from staffroom.inputs.titles import read_facts, read_notes

MARKS = [["学号", "姓名", "班级", "语文"], ["1", "甲甲", "1", 90]]


@pytest.mark.parametrize("header", ["听力", "作文", "客观题", "物化生", "进退", "考室", "目标分", "入学成绩", "化赋"])
def test_parts_totals_and_remarks_are_no_subjects(folder, header):
    file = folder.read_one(f"学号,语文,化学,{header},总分\n1,90,60,20,150")
    assert folder.rows(file, "subject, score") == [("语文", "90"), ("化学", "60")]


@pytest.mark.parametrize(
    ("header", "full_mark", "paper"),
    [("文数", None, "文"), ("理科数学", None, "理"), ("数学150分", "150", None), ("数学【120】", "120", None)],
)
def test_spellings_of_a_subject(folder, header, full_mark, paper):
    file = folder.read_one(f"学号,科目,{header},语文\n1,物化生,90,60")
    assert folder.rows(file, "subject, score, full_mark, paper")[0] == ("数学", "90", full_mark, paper)


def test_one_subject_may_have_a_column_for_each_exam(folder):
    file = folder.read_one("学号,期中成绩,期中名次,期末成绩\n1,90,3,80", "2023秋数学.csv")
    assert folder.rows(file, "subject, exam, score") == [("数学", "期中", "90"), ("数学", "期末", "80")]


@pytest.mark.parametrize("footer", ["班平,,9", "总分,,900", "一本线,,9", "低分率,,9", "\n班级,人数,语文\n1,40,85.5"])
def test_figures_under_the_marks_are_no_pupils(folder, footer):
    folder.write("2023秋期中.csv", f"姓名,班级,语文\n甲甲,1,90\n{footer}")
    assert [row for file in folder.read() if file.kind for row in folder.rows(file, "name")] == [("甲甲",)]


def test_merged_classes_survive_saving_as_csv_but_a_gap_is_not_filled(folder):
    merged = folder.read_one("班级,学号,语文\n1,1,9\n,2,9\n,3,9\n2,4,9\n,5,9\n,6,9")
    assert folder.rows(merged, "class_id") == [("1",)] * 3 + [("2",)] * 3
    assert folder.rows(folder.read_one("班级,学号,语文\n1,1,9\n,2,9\n2,3,9"), "class_id") == [("1",), (None,), ("2",)]


def test_a_notes_sheet_tells_what_nothing_else_does_and_extracts_are_passed_over(folder):
    notes = [["学期", "2023-2024学年第一学期"], ["考试", "期中"], ["年级", "高二"]]
    write_sheets(folder.data / "a.xlsx", {"Sheet1": MARKS, "期末": MARKS, "前十名": MARKS, "说明": notes})
    _, first, second, extract = folder.read()
    assert [folder.rows(file, "term, exam, grade") for file in (first, second)] == [
        [("2023-2024-1", exam, "高二")] for exam in ("期中", "期末")
    ]
    assert extract.problem == "extract_sheet"


@pytest.mark.parametrize("lines", [["学期写成 2023秋"], ["2023秋期中", "2024春期末"], ["高一另有加试"]])
def test_examples_and_asides_in_notes_tell_nothing(vocabulary, lines):
    assert read_notes(lines, vocabulary) == {}


@pytest.mark.parametrize(
    ("path", "school"),
    [
        ("成绩/2023秋期中.csv", "default"),
        ("2023秋期中/高一.csv", "default"),
        ("2023-2024学年/第一学期/期中.csv", "default"),
        ("高一/2023秋期中.csv", "default"),
        ("2023秋/一中/期中.csv", "一中"),
        ("育才/2023秋/期中.csv", "育才"),
    ],
)
def test_a_folder_that_only_sorts_files_is_no_school(folder, path, school):
    file = folder.read_one("学号,语文\n1,90", path)
    assert (file.folder, folder.rows(file, "term, exam")) == (school, [("2023-2024-1", "期中")])


@pytest.mark.parametrize(
    ("text", "lessons"),
    [
        ("班级,语文(5节)\n周课时,5\n1,甲甲(代)\n2,同上\n备课组长,乙乙", ["1甲甲", "2甲甲"]),
        ("班级,班主任,,语文\n,姓名,电话,\n1,乙乙,138,欧阳 明 13800138000", ["1欧阳明"]),
        ('"学科\n教师\n班级",语文\n1,甲甲和乙乙\n2,王和平', ["1甲甲", "1乙乙", "2王和平"]),
        ("科目,1,2\n语文,甲甲,乙乙", ["1甲甲", "2乙乙"]),
        ("教师,学科,任教班级\n甲甲/乙乙,语文,1、2\n丙丙,语文,3", ["1甲甲", "2甲甲", "1乙乙", "2乙乙", "3丙丙"]),
    ],
)
def test_timetables_as_typed(folder, text, lessons):
    file = folder.read_one(text, "2023秋任课表.csv")
    assert folder.rows(file, "class_id || teacher_name, subject") == [(lesson, "语文") for lesson in lessons]


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        ("甲甲(5) 甲甲 乙乙", "甲甲 甲甲 乙乙"),
        ("甲甲（5） 甲甲(6) 乙乙\u30005 丙丙(2)", "甲甲 甲甲 乙乙 丙丙"),
        ("甲甲5节 甲甲 乙乙(T012)(5)", "甲甲 甲甲 乙乙(T012)"),
        ("甲甲(1)(5) 甲甲(2)(5) 乙乙(大)(4)", "甲甲(1) 甲甲(2) 乙乙(大)"),
        ("甲甲(1) 甲甲(2) 甲甲(3) 乙乙 丙丙 丁丁", None),
        ("甲甲(1) 甲甲(2) 乙乙(1) 乙乙(2)", None),
        ("甲甲(12) 甲甲(7) 乙乙(3)", None),
        ("甲甲(大) 甲甲(2) 乙乙", None),
    ],
)
def test_a_number_after_a_name_is_dropped_only_where_it_is_lessons(folder, cells, names):
    rows = [f"{number},{cell}" for number, cell in enumerate(cells.split(" "), start=1)]
    file = folder.read_one("\n".join(["班级,语文", *rows]), "2023秋任课表.csv")
    assert [name for (name,) in folder.rows(file, "teacher_name")] == (names or cells).split()
    assert [note[0] for note in file.notes] == ["lesson_counts"] * bool(names)


@pytest.mark.parametrize(
    "text",
    [
        "班级,语文,政治/历史\n1,甲甲,乙乙",
        "班级,语文,政治,政治/历史\n1,甲甲,丙丙,乙乙",
        "科目,高一1班,高一2班\n语文,甲甲,甲甲\n政治/历史,乙乙,乙乙",
        "教师,学科,班级\n乙乙,政治/历史,1",
        "学号,语文,政治,政治/历史\n1,90,80,70",
        "学号,语文,,政治/历史,\n,得分,名次,得分,名次\n1,90,3,70,4",
    ],
)
def test_a_column_of_two_subjects_is_named(folder, text):
    assert ["several_subjects", "政治/历史"] in folder.read_one(text, "2023秋期中.csv").notes


def test_two_names_of_one_subject_are_that_subject(folder):
    file = folder.read_one("学号,语文,政治/道法(100)\n1,90,70")
    assert (folder.rows(file, "subject, score, full_mark")[1], file.notes) == (("政治", "70", "100"), [])


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("班级,语文,数学\n1,甲甲,丙丙\n2,,丁丁\n3,乙乙,\n4,,", True),
        ("班级,语文,数学\n高二1班,甲甲,丙丙\n高二2班,,\n高二3班,乙乙,丁丁", True),
        ("科目,高一1班,高一2班,高一3班\n语文,甲甲,,乙乙\n物理,,,\n数学,丙丙,丙丙,丙丙\n英语,丁丁,,", True),
        ("教师,学科,班级\n甲甲,语文,1\n,语文,2\n乙乙,语文,3", True),
        ("班级,语文,物理\n1,甲甲,丙丙\n2,甲甲,\n3,乙乙,\n,,", False),
        ("班级,语文\n1,甲甲\n2,-\n3,乙乙", False),
    ],
)
def test_merged_teachers_saved_as_csv_are_named(folder, text, is_noted):
    assert folder.read_one(text, "2023秋任课表.csv").notes == [["teachers_unmerged", "甲甲"]] * is_noted


def test_a_teacher_may_be_merged_across_classes(folder):
    with xlsxwriter.Workbook(folder.data / "2023秋任课表.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["学科", "高一1班", "高一2班", "高一3班"])
        sheet.write(1, 0, "语文")
        sheet.merge_range(1, 1, 1, 2, "甲甲")
    assert folder.rows(folder.read()[0], "teacher_name") == [("甲甲",), ("甲甲",), (None,)]


@pytest.mark.parametrize("cell", ["高一1、2班", "高一(1)(2)", "高一1-2班", "高一1班 高一2班"])
def test_classes_in_one_cell(cell):
    assert list(map(parse_class_name, split_classes(cell))) == [ClassName(level=10, number=n) for n in (1, 2)]


@pytest.mark.parametrize("cell", ["高一 1班", "高1-3", "3-2班", "5,0", "Grade 10, Class 5"])
def test_one_class_stays_whole(cell):
    assert split_classes(cell) == [cell]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("2021级高三5班 2024届高三(5)班 高三级5班 高三·5班 高三【5】班 高中部高三5班", ClassName(level=12, number=5)),
        ("高三5班(东校区) 高三(东)5班 东校区高三5班", ClassName("东", 12, number=5)),
        ("七一班 七.1 初中七年级1班", ClassName(level=7, number=1)),
        ("21级5班 2021级(5)班", ClassName(intake="2021", number=5)),
    ],
)
def test_more_spellings_of_a_class(names, expected):
    assert set(map(parse_class_name, names.split())) == {expected}


@pytest.mark.parametrize(
    ("title", "name", "value"),
    [
        ("汇总_高一期中", "campus", None),
        ("期中成绩东校区", "campus", "东"),
        ("高一东校区期中", "campus", "东"),
        ("2023秋七上期中", "grade", "七年级"),
        ("期末成绩(含赋分)", "paper", None),
        ("期中考试(含平时成绩)", "exam_name", "期中"),
        ("2023秋期中_第一中学", "exam_name", "期中"),
        ("10月月考(1)", "exam_name", "10月月考"),
        ("班级：3 科目：数学", "class_name", "3班"),
    ],
)
def test_more_titles(vocabulary, title, name, value):
    assert read_facts([title], vocabulary).told.get(name) == value


def test_a_school_keeps_its_name_beside_its_code(folder):
    file = folder.read_one("区县,学校代码,学校名称,在校生数\n甲县,001,一小,500", "a.csv")
    assert folder.rows(file, "school_id, school_name") == [("001", "一小")]
