"""Which pupils count for which teacher, and who is a candidate."""

import pandas as pd
import pytest

from helpers import FIRST_TERM, LAST_TERM, SECOND_TERM, Built, small_school

CLASS = "24301"
"""Today's 高三(01). Last year it was 23201."""


def without_lists(tables):
    return {kind: table for kind, table in tables.items() if kind != "enrolment"}


def with_attendance(tables):
    seen = tables["enrolment"].groupby(["term", "class_id"]).head(8)
    return {**without_lists(tables), "attendance": seen.assign(time="2024-03-01 07:00", kind="迟到")}


def with_sheets(tables, digits=5):
    scores = tables["scores"].merge(tables["enrolment"])
    sheets = scores.groupby(["term", "exam", "subject", scores.pop("class_id").str[:digits]]).ngroup()
    return {**without_lists(tables), "scores": scores.assign(sheet_id=sheets)}


def with_a_pupil_on_two_sheets(tables):
    """One pupil is also listed, as absent, on the sheets of the next class."""
    scores = with_sheets(tables)["scores"]
    pupil = tables["enrolment"].query("class_id == '23201'")["student_id"].iloc[0]
    own = scores[scores["student_id"] == pupil]
    return {**without_lists(tables), "scores": pd.concat([scores, own.assign(score=-2, sheet_id=own["sheet_id"] + 1)])}


def with_a_mover(tables):
    attendance = with_attendance(tables)["attendance"]
    mover = attendance.index[(attendance["class_id"] == "23201") & (attendance["term"] == FIRST_TERM)][0]
    attendance.loc[mover, "class_id"] = "23202"
    return {**without_lists(tables), "attendance": attendance}


def with_todays_class_on_old_rows(tables):
    by_name = {
        kind: table.assign(class_id=table["class_name"]) if "class_name" in table else table
        for kind, table in tables.items()
    }
    seen = by_name["students"][["student_id", "class_id"]].assign(term=SECOND_TERM, time="2024-03-01", kind="迟到")
    return {**without_lists(by_name), "attendance": seen}


def with_ids_by_position(tables):
    """101 is the first class of the first year, in every year, and nothing else gives the grade."""
    lists = {kind: tables[kind].drop(columns=["class_name", "grade"]) for kind in ("students", "teaching")}
    return {**tables, **{kind: table.assign(class_id=table["class_id"].str[2:]) for kind, table in lists.items()}}


def with_placeholder(tables, teacher):
    teaching = tables["teaching"].copy()
    grade = (teaching["term"] == FIRST_TERM) & (teaching["grade"] == "高二")
    sport = teaching[teaching["subject"] == "物理"].assign(subject="体育", teacher_id="coach")
    teaching.loc[grade & (teaching["subject"] == "物理"), "teacher_id"] = teacher
    return {**tables, "teaching": pd.concat([teaching, sport])}


def is_post(table, term=LAST_TERM):
    return (table["term"] == term) & (table["class_id"] == CLASS) & (table["subject"] == "数学")


def with_handover(tables, leaver, successor, exam_date=None):
    """The class does well under the leaver at the midterm, and badly at the final."""
    teaching, scores = tables["teaching"], tables["scores"].merge(tables["enrolment"])
    scores["score"] += is_post(scores) * scores["exam"].map({"期中": 20, "期末": -20})
    row = teaching[is_post(teaching)]
    spells = [row.assign(teacher_id="leaver", **leaver), row.assign(teacher_id="successor", **successor)]
    scores = scores.assign(exam_date=exam_date(scores["exam_date"])) if exam_date else scores
    return {**tables, "scores": scores, "teaching": pd.concat([teaching[~is_post(teaching)], *spells])}


def with_staff_changes(tables):
    teachers, teaching = tables["teachers"], tables["teaching"]
    incumbent = teaching.loc[is_post(teaching), "teacher_id"].item()
    away = teachers["teacher_id"][(teachers["subject"] == "数学") & (teachers["teacher_id"] != incumbent)].iloc[0]
    listed = pd.DataFrame(
        {
            "teacher_id": ["new", "newer", away.lower()],
            "subject": ["Maths", "物理、数学", ""],
            "available": ["", "是", "产假"],
        }
    )
    unlisted = (teaching["term"] == LAST_TERM) & (teaching["class_id"] == CLASS) & (teaching["subject"] == "物理")
    return {**tables, "teachers": listed, "teaching": teaching[~unlisted]}


def with_elective_group(tables):
    pupils = tables["enrolment"].query("term == @LAST_TERM and class_id in ('24301', '24302')")[::2]
    group = {"class_id": "物理A", "subject": "物理"}
    lesson = pd.DataFrame([{"term": LAST_TERM, "teacher_id": "specialist", **group}])
    return {**tables, "groups": pupils.assign(**group), "teaching": pd.concat([tables["teaching"], lesson])}


def with_raised_class(tables):
    scores = tables["scores"].merge(tables["enrolment"])
    return {**tables, "scores": scores.assign(score=scores["score"] + 15 * is_post(scores))}


def only(tables, rule):
    def keep(table):
        return table.query(" and ".join(f"{k} in {v}" for k, v in rule.items() if k in table) or "index == index")

    return {
        kind: keep(table) for kind, table in {**tables, "scores": tables["scores"].merge(tables["enrolment"])}.items()
    }


@pytest.fixture(scope="module")
def clean():
    return small_school()


@pytest.fixture(scope="module")
def built(tmp_path_factory, clean):
    reformed = small_school(classes_reformed=True, streaming=0)
    scores = clean["scores"]
    schools = {
        "clean": clean,
        "no lists": without_lists(clean),
        "attendance": with_attendance(clean),
        "sheets": with_sheets(clean),
        "on two sheets": with_a_pupil_on_two_sheets(clean),
        "grade-wide sheets": with_sheets(clean, digits=3),
        "re-formed attendance": with_attendance(reformed),
        "re-formed sheets": with_sheets(reformed),
        "mover": with_a_mover(clean),
        "placeholder": with_placeholder(clean, "anyone"),
        "confirmed": with_placeholder(clean, "tireless"),
        "handover": with_handover(clean, {"to_date": "2024-11-10"}, {"from_date": "2024-11-11"}),
        "start only": with_handover(clean, {}, {"from_date": "2024-11-11"}),
        "end only": with_handover(clean, {"to_date": "2024-11-10"}, {}),
        "whole-term dates": with_handover(
            clean,
            {"from_date": "2024-09-02", "to_date": "2024-11-10"},
            {"from_date": "2024-11-11", "to_date": "2025-01-10"},
        ),
        "a year early": with_handover(
            clean,
            {"to_date": "2024-11-10"},
            {"from_date": "2024-11-11"},
            lambda days: days.replace("2025-01-14", "2024-01-14"),
        ),
        "cover": with_handover(clean, {}, {"from_date": "2024-10-09", "to_date": "2024-10-31"}),
        "early start": with_handover(clean, {}, {"from_date": "2024-09-23"}),
        "late end": with_handover(clean, {"to_date": "2025-01-05"}, {}),
        "gone": {
            **clean,
            "teaching": clean["teaching"].assign(to_date=is_post(clean["teaching"]).map({True: "2024-11-20"})),
        },
        "ends a year": with_handover(clean, {"from_date": "2024-09-01", "to_date": "2024-12-31"}, {}),
        "both all term": with_handover(
            clean,
            {"from_date": "2024-09-01", "to_date": "2025-01-20"},
            {"from_date": "2024-09-05", "to_date": "2025-01-31"},
            lambda days: "",
        ),
        "short timetable": {
            **clean,
            "teaching": clean["teaching"][(clean["teaching"]["term"] < LAST_TERM) | is_post(clean["teaching"])],
        },
        "stamped": with_todays_class_on_old_rows(clean),
        "ids reused": with_ids_by_position(with_sheets(clean)),
        "undated": with_handover(clean, {"to_date": "2024-11-10"}, {"from_date": "2024-11-11"}, lambda days: ""),
        "shared": with_handover(clean, {"share": "25%"}, {}),
        "staff": with_staff_changes(clean),
        "elective": with_elective_group(clean),
        "raised": with_raised_class(clean),
        "entrance": {**clean, "scores": scores[scores["term"] == LAST_TERM].replace({"exam": {"期中": "入学考试"}})},
        "no exam yet": {**clean, "scores": scores[scores["term"] < LAST_TERM]},
        "old teaching": {**clean, "teaching": clean["teaching"].query("term < @LAST_TERM")},
        "one exam": only(clean, {"term": [LAST_TERM], "exam": ["期中"]}),
        "one paper": only(clean, {"term": [LAST_TERM], "exam": ["期中"], "subject": ["数学"]}),
        "one class": only(clean, {"class_id": [CLASS]}),
    }
    return Built.of(tmp_path_factory.mktemp("credits"), schools, 'confirmed_teachers = ["confirmed/tireless"]')


def past_cells(built, school):
    return built.table("class_subject_scores", school, f"term < '{LAST_TERM}'")


@pytest.mark.parametrize("school", ["no lists", "grade-wide sheets", "stamped", "ids reused"])
def test_nobody_is_credited_on_a_guess(built, school):
    assert past_cells(built, school).empty
    assert "past_class_unknown" in built.findings(school)


@pytest.mark.parametrize("school", ["attendance", "sheets"])
def test_a_class_that_stayed_together_is_carried_back(built, school):
    expected = past_cells(built, "clean").query("grade != '高三'").reset_index(drop=True)
    pd.testing.assert_frame_equal(past_cells(built, school), expected)
    assert set(built.table("student_classes", school, f"term = '{SECOND_TERM}'")["source"].dropna()) == {school}


@pytest.mark.parametrize("school", ["re-formed attendance", "re-formed sheets"])
def test_classes_that_were_re_formed_are_not(built, school):
    assert set(past_cells(built, school)["grade"]) == {"高二"}  # they are re-formed after 高一


def test_a_pupil_seen_elsewhere_is_not_carried_back_with_the_class(built):
    sizes = past_cells(built, "mover").query("class_id == '23201'").groupby("term")["n_students"].max()
    assert sizes.to_dict() == {FIRST_TERM: 13, SECOND_TERM: 14}


def test_a_pupil_on_two_sheets_of_one_paper_is_not_seen_elsewhere(built):
    pd.testing.assert_frame_equal(past_cells(built, "on two sheets"), past_cells(built, "sheets"))


def test_a_setting_carries_every_class_back_and_a_file_replaces_a_seed(tmp_path, built, clean):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "exam_kinds.csv").write_text("words,role\n期末,paper\n期中,coursework\n", encoding="gbk")
    told = Built.of(tmp_path, {"told": without_lists(clean)}, 'carry_classes_back = "always"', jobs=["allocation"])
    key = ["term", "class_id", "subject", "teacher_id", "n_students"]
    pd.testing.assert_frame_equal(past_cells(told, "told")[key], past_cells(built, "attendance")[key])
    assert set(past_cells(told, "told")["n_exams"]) == {1}
    assert told.table("replacement_rankings", "told").empty
    assert "replacement job is off" in told.result.stdout


def test_a_likely_placeholder_is_reported_and_credited_only_if_confirmed(built):
    [message] = built.table("data_issues", "placeholder", "kind = 'likely_placeholder'")["message"]
    assert "anyone" in message
    assert built.table("teaching_credits", "placeholder", "teacher_id = 'anyone'").empty
    assert len(built.table("teaching_credits", "confirmed", "teacher_id = 'tireless'")) == 6
    assert "likely_placeholder" not in built.findings("confirmed") | built.findings("clean")


def shares(built, school):
    credits = built.table("teaching_credits", school)
    return credits[is_post(credits)].set_index("teacher_id")["share"].to_dict()


@pytest.mark.parametrize("school", ["handover", "start only", "end only", "whole-term dates", "a year early"])
def test_after_a_handover_each_exam_counts_for_whoever_taught_before_it(built, school):
    effects = built.table("teacher_effects", school).set_index("teacher_id")
    rankings = built.table("replacement_rankings", school, f"class_id = '{CLASS}' and subject = '数学'")
    assert shares(built, school) == {"leaver": 0.5, "successor": 0.5}
    assert effects.loc["leaver", "effect"] > effects.loc["successor", "effect"] + 0.5
    assert set(rankings["incumbent_id"]) == {"successor"}
    assert not {"leaver", "successor"} & set(rankings["candidate_id"])


@pytest.mark.parametrize(
    ("school", "expected", "incumbent"),
    [
        ("cover", {"leaver": (43 / 66 + 1) / 2, "successor": 23 / 66 / 2}, "leaver"),
        ("early start", {"leaver": 22 / 66 / 2, "successor": (44 / 66 + 1) / 2}, "successor"),
        ("ends a year", {"leaver": 1}, "successor"),
        ("both all term", {"leaver": 0.5, "successor": 0.5}, "leaver"),
        ("late end", {"leaver": 1}, "successor"),
    ],
)
def test_loosely_dated_spells_are_shared_out_by_their_days(built, school, expected, incumbent):
    assert shares(built, school) == pytest.approx(expected, abs=1e-5)
    baselines = built.table("class_baselines", school)
    assert baselines.loc[is_post(baselines), "incumbent_id"].item() == incumbent


def test_a_teacher_whose_spell_has_ended_is_not_the_incumbent(built):
    baselines = built.table("class_baselines", "gone")
    assert baselines["incumbent_id"].isna().eq(is_post(baselines)).all()


def test_the_few_rows_of_a_new_timetable_count(built):
    baselines = built.table("class_baselines", "short timetable")
    assert baselines["incumbent_id"].notna().eq(is_post(baselines)).all()
    assert baselines["n_candidates"].min() > 2


def test_an_undated_exam_after_a_handover_counts_for_nobody(built):
    assert shares(built, "undated") == {}
    assert "handover_undated" in built.findings("undated")


def test_teachers_who_share_a_class_are_both_incumbents(built):
    assert shares(built, "shared") == {"leaver": 0.25, "successor": 0.75}
    candidates = built.table("replacement_rankings", "shared", f"class_id = '{CLASS}'")["candidate_id"]
    assert not {"leaver", "successor"} & set(candidates)


def test_the_teachers_file_adds_and_removes_candidates(built):
    where = f"class_id = '{CLASS}' and subject = '数学'"
    before, after = (
        built.table("replacement_rankings", school, where).set_index("candidate_id") for school in ("clean", "staff")
    )
    assert set(after.index) - set(before.index) == {"new", "newer"}
    assert len(set(before.index) - set(after.index)) == 1
    assert after.loc["new", ["basis", "contribution", "current_load"]].tolist() == ["prior", 0, 0]
    assert after.loc["new", ["rank", "p_best"]].tolist() == after.loc["newer", ["rank", "p_best"]].tolist()


def test_a_class_with_no_listed_teacher_is_still_ranked(built):
    rankings = built.table("replacement_rankings", "staff", f"class_id = '{CLASS}' and subject = '物理'")
    assert len(rankings) == len(built.table("teacher_effects", "staff", "subject = '物理' and is_available"))
    assert rankings[["incumbent_id", "vs_incumbent"]].isna().all(axis=None)
    assert rankings["predicted_z"].notna().all()
    assert "no_listed_teacher" in built.findings("staff")


def test_an_elective_group_takes_its_pupils_from_their_home_classes(built):
    for table in ("class_subject_scores", "class_baselines"):
        sizes = built.table(table, "elective", f"term = '{LAST_TERM}' and subject = '物理'").set_index("class_id")[
            "n_students"
        ]
        assert (sizes["物理A"], sizes["24301"] + sizes["24302"], sizes["24303"]) == (14, 14, 14)
    assert built.table("teacher_effects", "elective", "teacher_id = 'specialist'")["n_students"].item() == 14


def test_raw_scores_of_a_class_cannot_move_its_strict_leave_one_out_figure(built):
    before, after = (built.table("teacher_concurrent_stats", school) for school in ("clean", "raised"))
    moved = (before["t_concurrent_z_strict"] - after["t_concurrent_z_strict"]).abs()
    assert moved[is_post(before)].item() < 2e-6
    assert moved.max() > 0.1


def test_an_entrance_test_is_an_earlier_score_and_nobodys_work(built):
    assert built.table("schools", "entrance")["has_earlier_scores"].item()
    assert set(built.table("teaching_credits", "entrance")["n_exams"]) == {1}
    assert "no_earlier_scores" in built.findings("one exam")


def test_before_a_terms_first_exam_only_the_new_intake_lacks_a_baseline(built):
    baselines = built.table("class_baselines", "no exam yet")
    assert len(baselines) == 18 * 4
    assert baselines["baseline_z"].isna().eq(baselines["grade"] == "高一").all()


def test_last_years_teaching_list_gives_candidates_but_no_incumbents(built):
    rankings = built.table("replacement_rankings", "old teaching")
    assert set(rankings["class_id"].str[:2]) == {"24"}
    assert rankings["incumbent_id"].isna().all()
    assert "teaching_out_of_date" in built.findings("old teaching")


def test_with_nothing_to_compare_every_teacher_has_the_prior(built):
    rankings = built.table("replacement_rankings", "one paper")
    assert (set(rankings["basis"]), set(rankings["rank"]), set(rankings["verdict"])) == ({"prior"}, {1}, {"tie"})
    assert set(built.table("teacher_effects", "one class")["effect"]) == {0}
