"""The same school, handed over in different forms, and schools with faults."""

import duckdb
import numpy as np
import pandas as pd
import pytest

from helpers import FIRST_TERM, LAST_TERM, Built, query, small_school
from school_sheets import SETTINGS, write_school_sheets

RESULTS = ["class_subject_scores", "teacher_concurrent_stats", "teacher_effects", "replacement_rankings"]


def as_export(tables):
    scores = tables["scores"].assign(
        exam_type=lambda rows: rows["exam"].map({"期中": "2", "期末": "3"}),
        exam_numname=lambda rows: "\t" + rows["term"],
        exam_date=lambda rows: pd.to_datetime(rows["exam_date"]).dt.strftime("%Y/%m/%d 00:00:00"),
    )
    scores = pd.concat([scores, scores[:50].assign(exam="289", exam_type="5"), scores[:20].assign(score=-2)])
    shared = {"class_id": "cla_id", "class_name": "cla_Name", "grade": "gra_Name"}
    names = {
        "scores": {"student_id": "mes_StudentID", "term": "exam_term", "exam": "exam_number", "score": "mes_Score",
                   "subject": "mes_sub_name", "exam_date": "exam_sdate"},
        "students": {"student_id": "bf_StudentID", "sex": "bf_sex", "boarder": "bf_zhusu", **shared},
        "teaching": {"subject": "sub_Name", "teacher_id": "bas_id", "teacher_name": "bas_Name", **shared},
    }  # fmt: skip
    students = tables["students"].assign(boarder=lambda rows: rows["boarder"].map({"是": "1.0", "否": ""}))
    changed = {**tables, "scores": scores, "students": students}
    return {f"{at}_file": table.rename(columns=names.get(kind, {})) for at, (kind, table) in enumerate(changed.items())}


def as_typed(tables):
    scores = tables["scores"].assign(
        term=lambda rows: rows["term"].str.replace("-1$", "学年第一学期", regex=True),
        student_id=lambda rows: rows["student_id"] + ".0",
        subject=lambda rows: rows["subject"].replace({"数学": " MATHS "}),
    )
    files = {**tables, "scores": scores[::2], "more scores": scores[1::2], "scores again": scores[:100]}
    return {
        name: (
            "某中学\r\n\r\n" + table.rename(columns=str.upper).to_csv(sep=";", decimal=",", index=False) + "\n;;\n"
        ).encode("gbk")
        for name, table in files.items()
    }


def renumbered(tables):
    def reverse(ids):
        return ids.str[::-1]

    return {
        kind: table.sample(frac=1, random_state=0).assign(
            **{column: lambda rows, column=column: reverse(rows[column]) for column in table if column.endswith("_id")}
        )
        for kind, table in tables.items()
    }


def with_names_as_ids(tables):
    """Only the timetable has class ids. The other files spell the names in their own way."""
    names = (
        tables["teaching"]
        .set_index("class_id")["class_name"]
        .str.replace(r"\(0?(\d+)\)", r"\1班", regex=True)
        .to_dict()
    )
    lists = {
        kind: tables[kind].assign(class_id=tables[kind]["class_id"].map(names)) for kind in ("students", "enrolment")
    }
    return {**tables, **lists, "students": lists["students"].drop(columns="class_name")}


def with_grades_only_in(tables, spell):
    def respell(table):
        if "class_id" not in table:
            return table
        ids = [spell(int(code[2]), int(code[3:])) for code in table["class_id"]]
        return table.drop(columns=["class_name", "grade"], errors="ignore").assign(class_id=ids)

    return {kind: respell(table) for kind, table in tables.items()}


def with_loose_exams(tables):
    """Both exams go by one name, whose case varies, and a full mark is typed only here and there."""
    scores = tables["scores"]
    exam = np.where(scores["student_id"].str[-1] < "3", "Monthly test", "MONTHLY TEST")
    return {**tables, "scores": scores.assign(exam=exam, full_mark=np.where(scores.index % 100 == 0, 150, np.nan))}


def with_stray_terms(tables):
    strays = {
        "scores": tables["scores"][-1:].assign(term="2042-2043-1"),
        "teaching": tables["teaching"][-1:].assign(term="2025-2026-1"),
    }
    return {**tables, **{kind: pd.concat([tables[kind], rows]) for kind, rows in strays.items()}}


def with_bad_rows(tables):
    scores = tables["scores"].astype({"score": object})
    first = scores.iloc[[0]].assign(exam="月考")
    bad = [
        first.assign(score=-1), first.assign(score="缺考"), first.assign(score=-3), first.assign(score=""),
        first.assign(score="8o"), first.assign(score="inf"), first.assign(term="秋"), first.assign(subject=""),
        first.assign(subject="总分"), first.assign(exam="平时"), first.assign(student_id=""),
        first.assign(student_id="3.3E+17"), first.assign(student_id="stranger"), first.assign(exam="联考"),
        first.assign(score=10), first.assign(score=20),
    ]  # fmt: skip
    scores.loc[4, "score"] = 9000
    students = tables["students"]
    class_ids = students.set_index("student_id")["class_id"]
    in_one_class = scores["student_id"].map(class_ids).eq(class_ids.iloc[0]) & (scores["term"] == LAST_TERM)
    scores.loc[in_one_class & (scores["subject"] == "物理") & (scores["exam"] == "期末"), "score"] = 0
    return {**tables, "scores": pd.concat([scores, *bad])}


def with_names_in_wrong_columns(tables):
    scores, students = tables["scores"].astype({"score": object}), tables["students"]
    first = scores.iloc[[0]].assign(exam="月考")
    shifted = [first.assign(**{column: "欧阳娜娜"}) for column in ("score", "term", "student_id")]
    events = pd.DataFrame({"student_id": students["student_id"][:40], "time": "2024-10-08", "amount": "5"})
    events.loc[0, "time"] = events.loc[1, "amount"] = "欧阳娜娜"
    return {
        **tables,
        "scores": pd.concat([scores, *shifted]),
        "students": students.assign(sex=["欧阳娜娜", *students["sex"][1:]]),
        "spending": events,
    }


def with_events(tables):
    pupil, other = tables["students"]["student_id"][:2]
    card = f"DealTime,MonDeal,bf_StudentID\n2024/9/2 06:32:51,-4.5,{pupil}\n2024/9/2 06:32:51,-4.5,{pupil}\n"
    return {
        **tables,
        "card": (card + f'2024/9/3 12:00:00,"(¥1,200.00)",{pupil}\n2024/9/4,100,{pupil}\n2024/9/4,-3,gone\n').encode(),
        "card again": card.encode(),
        "gate": (
            "bf_studentID,DataDateTime,controler_name,control_task_order_id\n"
            f"{pupil},2024/9/2 07:00:00,校徽_早退,200100\n{pupil},2024/9/3 07:00:00,x,9900400\n{other},2024/9/3,x,7\n"
        ).encode(),
        "types": "controler_name,control_task_order_id,control_task_name\n迟到[手机],7,默认信息\n".encode(),
    }


def with_own_z(tables):
    scores = tables["scores"].assign(z_score=0.25)
    return {**tables, "scores": scores.assign(score=scores["score"].mask(scores["subject"] == "语文"))}


def on_two_papers(tables):
    scores = tables["scores"]
    is_b = scores["student_id"].str[-1].isin(list("02468"))
    return {**tables, "scores": scores.assign(paper=np.where(is_b, "B", "A"), score=scores["score"] / (1 + is_b))}


@pytest.fixture(scope="module")
def clean():
    return small_school()


@pytest.fixture(scope="module")
def built(tmp_path_factory, clean):
    scores, teaching = clean["scores"], clean["teaching"]
    schools = {
        "clean": clean,
        "export": as_export(clean),
        "typed": as_typed(clean),
        "renumbered": renumbered(clean),
        "classes on score rows": {"scores": scores.merge(clean["enrolment"]), "teaching": teaching},
        "two in one folder": {
            kind: pd.concat([table.assign(school_id="007"), table.assign(school_id="7")])
            for kind, table in clean.items()
        },
        "names as ids": with_names_as_ids(clean),
        "loose exams": with_loose_exams(clean),
        "stray terms": with_stray_terms(clean),
        "letters": with_grades_only_in(clean, lambda grade, number: f"高{'一二三'[grade - 1]}{'ABCDEF'[number - 1]}班"),
        "codes": with_grades_only_in(clean, lambda grade, number: f"{grade + 6}{number:02}"),
        "stages": with_grades_only_in(clean, lambda grade, number: f"{'小初高'[grade - 1]}2023级{number}班"),
        "class quiz": {
            **clean,
            "quiz": scores.merge(clean["enrolment"]).query("class_id == '24301'")[:56].assign(exam="测验"),
        },
        "bad rows": with_bad_rows(clean),
        "shifted": with_names_in_wrong_columns(clean),
        "events": with_events(clean),
        "own z": with_own_z(clean),
        "two papers": on_two_papers(clean),
        "no score column": {**clean, "scores": scores.drop(columns="score")},
        "no terms": {**clean, "scores": scores.assign(term="first")},
        "unclear dates": {**clean, "scores": scores.assign(exam_date="05/11/2024")},
        "reused ids": {**clean, "students": clean["students"].assign(class_id=lambda rows: rows["class_id"].str[-1])},
        "no class lists": {"scores": scores, "teaching": teaching},
        "foreign headers": {**clean, "scores": scores.set_axis(list("abcdef"), axis=1)},
        "no teaching": {"scores": scores, "students": clean["students"]},
        "pupils only": {"students": clean["students"]},
    }
    folder = tmp_path_factory.mktemp("forms")
    write_school_sheets(clean, folder / "data")
    return Built.of(folder, schools, SETTINGS)


@pytest.mark.parametrize(
    "school",
    [
        "export",
        "typed",
        "classes on score rows",
        "007",
        "7",
        "names as ids",
        "loose exams",
        "stray terms",
        "class quiz",
    ],
)
@pytest.mark.parametrize("table", RESULTS)
def test_the_form_of_the_files_changes_no_result(built, school, table):
    built.assert_same(table, school, "clean")


@pytest.mark.parametrize("school", ["letters", "codes", "stages"])
def test_year_groups_stay_apart_when_only_the_class_ids_show_them(built, school):
    found, expected = (sorted(built.table("class_subject_scores", name)["mean_z"]) for name in (school, "clean"))
    assert found == pytest.approx(expected, abs=1e-8)


def test_the_export_gives_the_same_pupil_features(built):
    built.assert_same("student_features", "export", "clean")


def test_row_order_and_numbering_change_no_result(built):
    expected, found = (built.table("replacement_rankings", school) for school in ("clean", "renumbered"))
    for column in ("class_id", "incumbent_id", "candidate_id"):
        found[column] = found[column].str[::-1]
    found = found.sort_values(["class_id", "subject", "candidate_id"], ignore_index=True)
    pd.testing.assert_frame_equal(found, expected, atol=2e-6, rtol=0)


@pytest.mark.parametrize("school", ["clean", "two papers"])
def test_mean_z_is_what_pandas_makes_of_the_raw_scores(built, clean, school):
    scores = pd.read_csv(built.data / school / "scores.csv", dtype={"student_id": str}).merge(clean["enrolment"])
    scores["grade"] = scores["class_id"].str[2]
    group = scores.groupby([name for name in ("term", "grade", "exam", "subject", "paper") if name in scores])["score"]
    scores["z"] = (scores["score"] - group.transform("mean")) / group.transform("std")
    expected = scores.groupby(["term", "class_id", "subject"])["z"].mean()
    found = built.table("class_subject_scores", school).set_index(["term", "class_id", "subject"])["mean_z"]
    assert found.to_dict() == pytest.approx(expected.to_dict(), abs=1e-8)


def test_the_files_own_z_is_used_only_without_a_raw_score(built):
    found, clean = (built.table("class_subject_scores", school) for school in ("own z", "clean"))
    assert set(found["reported_mean_z"]) == {0.25}
    assert found["mean_z"].tolist() == pytest.approx(clean["mean_z"].mask(clean["subject"] == "语文", 0.25).tolist())


def test_each_row_left_out_is_counted_under_its_reason(built):
    assert built.rows_left_out("bad rows") == {
        "cheating": 1, "absent": 1, "exempt": 1, "no_score": 1, "bad_number": 2, "bad_term": 1, "no_subject": 1,
        "total_not_subject": 1, "coursework": 1, "missing_value": 1, "damaged_id": 1, "unknown_pupil": 1,
        "no_spread": 1, "conflicting_rows": 2, "impossible_score": 1, "zero_not_taken": 14,
    }  # fmt: skip
    assert built.table("data_issues", "bad rows", "kind = 'impossible_score'")["row"].tolist() == [6]
    assert built.rows_left_out("stray terms") == {"stray_term": 1}
    assert built.rows_left_out("class quiz") == {"exam_of_one_class": 56}
    assert built.rows_left_out("export") == {"composite": 50, "absent": 20}
    assert built.rows_left_out("typed") == {"duplicate_row": 100, "blank_row": 14}


def test_a_name_in_the_wrong_column_is_not_quoted_whole(built):
    quoting = built.table("data_issues", "shifted", "contains(message, '欧…')")
    assert sorted(quoting["kind"]) == ["bad_date", *["bad_number"] * 2, "bad_term", "unknown_pupil", "unknown_word"]
    log = (built.file.with_name("warehouse.duckdb.build") / "dbt.log").read_text(encoding="utf_8")
    assert "Published" in log
    assert "欧阳" not in log + built.table("data_issues", "shifted").to_csv()


def test_rows_read_are_rows_used_plus_rows_reported(built):
    files = query(built.file, "from input_files where kind is not null and file not similar to '(typed/|sheets).*'")
    lines = [len((built.data / file).read_bytes().splitlines()) - 1 for file in files["file"]]
    assert (files["rows_used"] + files["rows_reported"]).tolist() == lines


def test_events_become_features(built, clean):
    features = built.table("student_features", "events").set_index("student_id")
    pupil, other, quiet = (features.loc[student] for student in clean["students"]["student_id"][:3])
    assert pupil[["spending_count", "spending_total", "n_uniform", "n_gate_pass", "n_left_early"]].tolist() == [
        3,
        1209,
        1,
        1,
        0,
    ]
    assert (other["n_late"], quiet["n_late"]) == (1, 0)
    assert built.rows_left_out("events") == {"duplicate_row": 2, "not_spending": 1, "not_current_pupil": 1}
    assert built.table("student_features", "clean")["n_late"].isna().all()


@pytest.mark.parametrize(
    ("school", "cause"),
    [
        ("no score column", "has no column for: score"),
        ("no terms", "Write it as 2023-2024-1"),
        ("unclear dates", "05/11/2024"),
        ("reused ids", "Give each class its own id"),
        ("no class lists", "Add a students file"),
        ("foreign headers", "No scores file was found"),
    ],
)
def test_a_school_with_an_unusable_input_is_left_out_and_named(built, school, cause):
    assert built.table("schools", school).empty
    assert built.table("class_subject_scores", school).empty
    assert any(cause in message for message in built.table("data_issues", school, "severity = 'error'")["message"])
    assert any(f"School {school} is left out" in line and cause in line for line in built.result.stdout.splitlines())


@pytest.mark.parametrize("school", ["no teaching", "pupils only"])
def test_a_school_without_the_jobs_inputs_has_no_rankings_and_is_told(built, school):
    assert built.table("replacement_rankings", school).empty
    assert "input_absent" in built.findings(school)
    assert len(built.table("student_features", school)) == 3 * 6 * 14


def test_every_published_column_has_its_comment(built):
    columns = query(built.file, "from duckdb_columns() where not internal")
    assert set(columns["schema_name"]) == {"main"}
    assert columns["comment"].str.len().gt(0).all()
    assert query(built.file, "from duckdb_tables()")["comment"].str.startswith("One row").all()


def effects_by_name(built, school):
    effects = built.table("teacher_effects", school)
    return effects.set_index(effects["teacher_id"].str.extract(r"(T\d+)")[0])[["effect", "effect_se", "n_students"]]


@pytest.mark.parametrize("school", ["sheets", "sheets by name", "sheets by seat", "sheets by code", "sheets twice"])
def test_a_schools_own_sheets_give_the_effects_of_its_long_files(built, school):
    found, expected = (effects_by_name(built, name).sort_index() for name in (school, "clean"))
    pd.testing.assert_frame_equal(found, expected, atol=2e-6, rtol=0)
    assert len(built.table("student_features", school)) == 3 * 6 * 14


def test_pupils_without_ids_take_those_of_other_sheets_or_are_said_to_go_by_name(built):
    assert set(built.table("student_features", "sheets twice")["student_id"]) == set(
        built.table("student_features", "clean")["student_id"]
    )
    assert "linked_by_name" in built.findings("sheets by name")
    assert "seat_numbers" in built.findings("sheets by seat")
    assert built.rows_left_out("sheets twice").keys() == {"duplicate_row", "scaled_beside_raw"}


def test_elective_groups_are_classes_apart_from_home_classes(built):
    cells, clean = (
        built.table("class_subject_scores", school).sort_values("mean_z") for school in ("sheets in groups", "clean")
    )
    assert cells["mean_z"].tolist() == pytest.approx(clean["mean_z"].tolist())
    assert cells["teacher_id"].tolist() == ("师" + clean["teacher_id"]).tolist()
    assert cells["class_name"].str.contains("物理").eq(cells["subject"] == "物理").all()
    assert not built.table("student_classes", "sheets in groups")["class_id"].str.contains("物理").any()


def test_namesakes_are_never_merged_silently(built):
    school = "sheets with faults"
    assert built.rows_left_out(school) == {
        "namesake_pupils": 2 * 4 * 2, "namesake_teachers": 1, "conflicting_copies": 2, "absent": 2, "no_score": 1,
        "year_list_not_needed": 6 * 4 + 1,
    }  # fmt: skip
    assert {"namesakes_by_class", "teacher_name_split"} <= built.findings(school)
    assert len(built.table("student_features", school)) == 6 * 14 - 2
    assert "重名" not in built.result.stdout


def test_a_number_that_may_be_lessons_or_a_namesakes_mark_is_asked_about(built):
    [message] = built.table("data_issues", "sheets with faults", "kind = 'teacher_name_numbered'")["message"]
    assert message.startswith("丙丙, 丙丙(2) are")


@pytest.mark.parametrize(
    ("school", "words"),
    [
        ("no score column", "这像是成绩表，但缺少这些列：成绩。"),
        ("foreign headers", "没有找到成绩表"),
        ("no teaching", "没有可用的任课表"),
        ("bad rows", "（如 学号）"),
        ("no terms", "“first”"),
    ],
)
def test_chinese_findings_name_columns_and_inputs_in_chinese(built, school, words):
    assert any(words in message for message in built.table("data_issues", school)["message_zh"])


def test_two_teachers_in_a_cell_share_the_class(built):
    credits = built.table("teaching_credits", "sheets with faults", "teacher_id in ('甲甲', '乙乙')")
    assert credits["share"].tolist() == [0.5, 0.5]


def test_conflicting_copies_name_each_other_and_the_row(built):
    issues = built.table("data_issues", "sheets with faults", "kind = 'conflicting_copies'")
    first, second = issues["file"]
    assert second in issues["message"][0] and first in issues["message"][1]
    assert issues["row"].tolist() == [2, 2]


def test_exams_are_ordered_by_name_or_settings_or_asked_for(built):
    with duckdb.connect(f"{built.file}.build/staffroom.duckdb", read_only=True) as session:
        order = session.sql(
            "select exam, exam_order from staging.stg_score_headings where school_id = 'sheets of exams'"
        )
        assert dict(order.fetchall()) == {
            "入学考试": 1,
            "第一次月考": 2,
            "期中": 3,
            "第二次月考": 4,
            "联考": None,
            "期末": 5,
        }
    [message] = built.table("data_issues", "sheets of exams", "kind = 'exams_unordered'")["message"]
    assert FIRST_TERM in message and "sat: 联考." in message
