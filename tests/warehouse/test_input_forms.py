"""The same school, handed over in different forms, and schools with faults."""

import duckdb
import pandas as pd
import pytest

import school_forms as forms
from helpers import FIRST_TERM, Built, query, small_school
from school_sheets import SETTINGS, write_school_sheets

RESULTS = ["class_subject_scores", "teacher_concurrent_stats", "teacher_effects", "replacement_rankings"]


@pytest.fixture(scope="module")
def clean():
    return small_school()


@pytest.fixture(scope="module")
def built(tmp_path_factory, clean):
    scores, teaching = clean["scores"], clean["teaching"]
    schools = {
        "clean": clean,
        "export": forms.as_export(clean),
        "typed": forms.as_typed(clean),
        "renumbered": forms.renumbered(clean),
        "classes on score rows": {"scores": scores.merge(clean["enrolment"]), "teaching": teaching},
        "two in one folder": {
            kind: pd.concat([table.assign(school_id="007"), table.assign(school_id="7")])
            for kind, table in clean.items()
        },
        "names as ids": forms.with_names_as_ids(clean),
        "loose exams": forms.with_loose_exams(clean),
        "stray terms": forms.with_stray_terms(clean),
        "letters": forms.with_grades_only_in(
            clean, lambda grade, number: f"高{'一二三'[grade - 1]}{'ABCDEF'[number - 1]}班"
        ),
        "codes": forms.with_grades_only_in(clean, lambda grade, number: f"{grade + 6}{number:02}"),
        "stages": forms.with_grades_only_in(clean, lambda grade, number: f"{'小初高'[grade - 1]}2023级{number}班"),
        "class quiz": {
            **clean,
            "quiz": scores.merge(clean["enrolment"]).query("class_id == '24301'")[:56].assign(exam="测验"),
        },
        "bad rows": forms.with_bad_rows(clean),
        "shifted": forms.with_names_in_wrong_columns(clean),
        "events": forms.with_events(clean),
        "own z": forms.with_own_z(clean),
        "two papers": forms.on_two_papers(clean),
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
        "no_spread": 1, "conflicting_rows": 2, "impossible_score": 1, "zero_not_taken": 14, "extra_cells": 1,
    }  # fmt: skip
    assert built.table("data_issues", "bad rows", "kind = 'impossible_score'")["row"].tolist() == [6]
    assert built.rows_left_out("stray terms") == {"stray_term": 1}
    assert built.rows_left_out("class quiz") == {"exam_of_one_class": 56}
    assert built.rows_left_out("export") == {"composite": 50, "absent": 20}
    assert built.rows_left_out("typed") == {"duplicate_row": 100, "blank_row": 14}


def test_a_name_in_the_wrong_column_is_not_quoted_whole(built):
    quoting = built.table("data_issues", "shifted", "contains(message, '欧…')")
    assert sorted(quoting["kind"]) == ["bad_date", *["bad_number"] * 2, "bad_term", "unknown_pupil", "unknown_word"]
    assert len(built.table("data_issues", "shifted", "contains(message, 'O…')")) == 1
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
