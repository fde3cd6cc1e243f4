import pytest

from staffroom.inputs.settings import read_settings

STUDENTS = "学号,班级,姓名\n007,高一(1),张三\n008,高一(2),李四\n"


@pytest.fixture
def read(folder):
    def read_one(content, name="名单 [a]'s.CSV"):
        file = folder.read_one(content, name)
        is_landed = file.kind == "students" and not file.problem
        return file, folder.rows(file, "row, student_id, class_id, name, fault", "true") if is_landed else []

    return read_one


@pytest.mark.parametrize(
    "content",
    [
        STUDENTS.encode("gbk"),
        STUDENTS.encode("utf_8_sig"),
        STUDENTS.replace(",", "\t").replace("\n", "\r\n").encode("utf_16"),
        STUDENTS.replace(",", ";").encode(),
        STUDENTS.replace("\n", "\r\n", 1).encode(),
        STUDENTS.replace("学号,班级,姓名", " STUDENT ID ,Class_Name,Name（必填）").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    assert read(content)[1] == [(2, "007", "高一(1)", "张三", None), (3, "008", "高一(2)", "李四", None)]


def test_rows_keep_their_numbers_and_faults_are_marked(read):
    file, rows = read('名单\n\n学号,班级,姓名\n\n1,a,"x\ny"\n学号,班级,姓名\n2,b\n3,c,z,surplus\n,,\n')
    assert file.rows_read == 6
    assert [(row[0], row[-1]) for row in rows] == [
        (4, "blank_row"), (5, None), (6, "repeated_header"), (7, None), (8, "extra_cells"), (9, "blank_row"),
    ]  # fmt: skip


@pytest.mark.parametrize("odd_line", ["", "\n", '0,a,"two\nlines"\n'])
def test_a_large_file_keeps_every_row_in_order(read, odd_line):
    file, rows = read("学号,班级,姓名\n" + odd_line + "".join(f"{n},高一(1),某某某\n" for n in range(1, 200_001)))
    assert file.rows_read == 200_000 + bool(odd_line)
    assert all(row[0] - 1 - bool(odd_line) == int(row[1]) for row in rows[1:])


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("student_id,class_id", "students"),
        ("bf_StudentID,cla_Name,cla_id,cla_term", "students"),
        ("term,student_id,class_id,subject", "enrolment"),
        ("student_id,term,exam,subject,z_score,class_id", "scores"),
        ("term,class_id,subject,teacher_id", "teaching"),
        ("teacher_id,subject", "teachers"),
        ("区县,学校,姓名,学段,任教学科,学历,职称", "teachers"),
        ("区县,学校名称,学段,在校生数,专任教师数,语文,数学", "staffing"),
        ("学号,姓名,班级,性别,中考成绩,外语", "students"),
        ("学期,班级,学科,任课教师", "teaching"),
        ("学期,姓名,班级,考试,学科,成绩", "scores"),
        ("学号,姓名,性别,年级,班级,学期,考试,学科,成绩", "scores"),
        ("学号,姓名,性别,年级,班级,时间,考勤类型", "attendance"),
        ("学号,姓名,性别,班级,消费时间,金额", "spending"),
        ("学号,姓名,性别,班级,学期", "enrolment"),
        ("student_id,class_id,term,boarder", "students"),
        ("student_id,time,kind,term,class_id", "attendance"),
        ("DealTime,MonDeal,bf_StudentID,AccName,PerSex", "spending"),
    ],
)
def test_a_file_is_known_by_its_columns(read, header, kind):
    assert read(f"{header}\n1\n", "scores.csv")[0].kind == kind


@pytest.mark.parametrize(
    ("content", "problem", "details"),
    [
        ("student_id,term,exam,subject,class_id\n", "missing_column", ["scores", "score"]),
        ("class_id,subject,teacher_id\n", "facts_missing", ["term (学期)", "名单 [a]'s.CSV", 'term = "…"']),
        ("student_id,time\n", "missing_column", ["attendance / spending", "kind / amount"]),
        ("<html><table><tr><td>学号</td></tr></table></html>", "web_page", []),
        (b"\x00\x01\x02\xff\xfe\x00\x00" * 9, "not_text", []),
        (b"PAR1 cut short", "damaged_file", []),
        ("学号,班级,班级\n", "repeated_column", ["班级"]),
        ("学号,班级" + ",x" * 999 + "\n", "too_many_columns", ["1001", "1000"]),
        ('学号,班级,姓名\n1,a,"张三\n2,b,李四\n', "broken_csv", []),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x00\x00\xff\xfe\x00\x00" * 9, "damaged_file", []),
        ("agenda\ntea\n", "unrecognised_file", ["—", "—"]),
        ("学期,考试,学科\n", "unrecognised_file", ["scores", "student_id, score"]),
        ("学号,姓名,性别,班级,学期,考试,学科,考得\n", "missing_column", ["scores", "score"]),
        ("", "empty_file", []),
    ],
)
def test_an_unusable_file_is_named_with_its_cause_and_lands_nothing(read, folder, content, problem, details):
    file, rows = read(content)
    assert (file.problem, file.details, rows) == (problem, details, [])
    assert {path.name for path in folder.landing.glob("*/*.parquet")} == {"0.parquet"}


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("settings.toml", 'jobs = ["replacement"]\nconfirmed_teachers = [2110]', None),
        ("settings.toml", "jobs = [", "bad_settings"),
        ("settings.toml", 'jobs = ["ranking"]', "bad_settings"),
        ("settings.toml", "carry_back = true", "unknown_setting"),
        ("settings.toml", '[columns.staffing]\npupil = "n"', "unknown_setting"),
        ("settings.toml", '[files."a.xlsx"]\nexam_date = 2023-11-06', None),
        ("settings.toml", '[files."a.xlsx"]\nsemester = "2023秋"', "unknown_setting"),
        ("exam_kinds.csv", "Words;Role\n周测;paper\n;\n", None),
        ("exam_kinds.csv", "word,kind\n周测,paper\n", "bad_seed"),
    ],
)
def test_settings_and_replaced_seeds_are_checked(tmp_path, name, text, problem):
    (tmp_path / name).write_text(text, encoding="utf_8_sig")
    entry = read_settings(tmp_path)[-1]
    assert (entry.file, entry.problem) == (name, problem)
