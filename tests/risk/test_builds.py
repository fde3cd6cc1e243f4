import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from helpers import FIRST_TERM, LAST_TERM, Built, query, small_school, write_tables
from staffroom.cli.app import staffroom
from staffroom.demo.survey import simulate_survey

SETTINGS = """
[risk.full_marks]
"物理" = 110
[survey]
file = "问卷.csv"
new_file = "新生.csv"
outcome = "是否挂科"
"""
CLEAN = small_school(class_size=25, n_subjects=7, electives=True)
SCORES = CLEAN["scores"]
IS_LAST_EXAM = (SCORES["term"] == LAST_TERM) & (SCORES["exam"] == "期末")
PUPIL = "20230001"
SURVEY = simulate_survey(1, 150, 30)


def with_scores(scores, **tables):
    return {**CLEAN, "scores": scores, **tables}


def events(day):
    return CLEAN["students"][["student_id"]].sample(600, replace=True, random_state=1).assign(time=day, kind="迟到")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("risk")
    rng = np.random.default_rng(1)
    misses_maths = IS_LAST_EXAM & (SCORES["student_id"] == PUPIL) & (SCORES["subject"] == "数学")
    is_maths, pupils = SCORES["subject"] == "数学", CLEAN["students"].set_index("student_id")
    in_class = SCORES["student_id"].map(pupils["class_id"]) == pupils["class_id"][PUPIL]
    quiz = SCORES[IS_LAST_EXAM & is_maths].assign(term="2024-2025-2", exam="月考")
    quizzes = [quiz.assign(exam=f"第{n}次月考", exam_date=f"2025-0{n + 2}-20") for n in (1, 2)]
    passing = (SCORES["score"] / 5 + 68).where(SCORES["student_id"] != PUPIL, 30)
    out_of_110 = (SCORES["score"] * np.where(IS_LAST_EXAM, 0.9, 1.09)).clip(upper=109).round()
    junior = {kind: table.replace("高", "初", regex=True) for kind, table in CLEAN.items()}
    schools = {
        "quizzes": with_scores(pd.concat([SCORES, *quizzes])),
        "sheet_lost": with_scores(SCORES[~(IS_LAST_EXAM & is_maths & in_class)]),
        "one_fails": with_scores(SCORES.assign(score=passing)[SCORES["score"] > 0]),
        "named": {
            "scores": SCORES.assign(
                name="学生" + SCORES["student_id"],
                score=SCORES["score"].mask((SCORES["subject"] == "化学") & (SCORES["score"] > 0), out_of_110),
            ),
            "enrolment": CLEAN["enrolment"],
            "teaching": CLEAN["teaching"],
        },
        "junior": {
            **junior,
            "scores": SCORES.assign(score=SCORES["score"].mask(is_maths, SCORES["score"].clip(upper=110))),
        },
        "clean": CLEAN,
        "shuffled": with_scores(SCORES.sample(frac=1, random_state=1)),
        "undated": with_scores(SCORES.drop(columns="exam_date")),
        "other_sexes": {**CLEAN, "students": CLEAN["students"].assign(sex=rng.choice(["男", "女"], 450))},
        "no_teaching": {kind: CLEAN[kind] for kind in ("scores", "students", "enrolment")},
        "absent": with_scores(SCORES.assign(score=SCORES["score"].mask(misses_maths, -2))),
        "late_after": {**CLEAN, "attendance": events("2025-01-14 08:00")},
        "out_of_200": with_scores(SCORES.assign(score=SCORES["score"].mask(SCORES["score"] > 0, SCORES["score"] + 75))),
        "stated": with_scores(SCORES.assign(full_mark=np.where(SCORES["subject"] == "化学", 120, np.nan))),
        "one_exam": with_scores(SCORES[IS_LAST_EXAM]),
        "two_exams": with_scores(SCORES[SCORES["term"] == LAST_TERM]),
        "all_pass": with_scores(SCORES.assign(score=SCORES["score"] / 5 + 68)[SCORES["score"] > 0]),
    }
    known = SURVEY[:150].replace({"是否兼职": {"是": "Yes"}, "是否挂科": {"是": "A.是", "否": "B.否"}})
    known["所用时间"] = "1 234,5"
    write_tables(
        folder / "data",
        {
            "问卷": ("学情问卷\n\n" + known.to_csv(index=False, sep=";", decimal=",") + "合计;150\n").encode("gbk"),
            "新生": SURVEY[150:].drop(columns="是否挂科").iloc[:, ::-1],
        },
    )
    return Built.of(folder, schools, SETTINGS, jobs=["risk"])


def features(built, school):
    return query(f"{built.file}.build/staffroom.duckdb", f"from features.risk_features where school_id = '{school}'")


def ask(built, *arguments):
    return CliRunner().invoke(staffroom, ["risk", "--db", built.file, "--lang", "en", *arguments])


@pytest.mark.parametrize("school", ["shuffled", "undated", "other_sexes", "late_after"])
def test_order_dates_sex_and_events_after_the_last_exam_teach_the_model_nothing(built, school):
    built.assert_same("risk_scores", school, "clean")


def test_risks_need_no_teaching_list(built):
    ours, clean = (built.table("risk_scores", school)["probability"] for school in ("no_teaching", "clean"))
    assert np.corrcoef(ours, clean)[0, 1] > 0.98


def test_features_are_as_they_stood_before_the_exam(built):
    own = SCORES[(SCORES["student_id"] == PUPIL) & (SCORES["subject"] == "语文")].sort_values("exam_date")
    shares = (own["score"] / 150).to_numpy()
    rows = features(built, "clean").query("student_id == @PUPIL and subject == '语文'").sort_values("occasion")
    np.testing.assert_allclose(rows["last_share"], shares, atol=1e-6)
    np.testing.assert_allclose(rows["usual_share"], shares.cumsum() / np.arange(1, len(shares) + 1), atol=1e-6)
    assert rows["failed"].tolist()[:-1] == (shares[1:] < 0.6).tolist()


def test_a_dropped_elective_is_neither_forecast_nor_missed_and_an_absence_is_both(built):
    taken = SCORES[IS_LAST_EXAM & (SCORES["score"] >= 0)]
    for school in ("clean", "absent"):
        risks = built.table("risk_scores", school)
        assert set(zip(risks["student_id"], risks["subject"], strict=True)) == set(
            zip(taken["student_id"], taken["subject"], strict=True)
        )
    assert features(built, "clean")["missed_papers"].max() == 0
    assert features(built, "absent").query("missed_papers > 0")["student_id"].unique().tolist() == [PUPIL]


def test_full_marks_are_given_set_inferred_or_make_no_label(built):
    papers = built.table("risk_papers", "stated", f"term = '{FIRST_TERM}'").groupby("subject")
    marks = papers[["full_mark", "full_mark_source", "pass_mark"]].max().apply(tuple, axis=1)
    assert marks[["化学", "物理", "数学", "历史"]].tolist() == [
        (120, "given", 72), (110, "settings", 66), (150, "inferred", 90), (100, "inferred", 60),
    ]  # fmt: skip
    assert "full_mark_unknown" in built.findings("out_of_200")
    assert features(built, "out_of_200").query("subject == '数学'")["failed"].isna().all()


def test_a_ceiling_shows_a_junior_full_mark_and_a_hard_paper_does_not_pass_for_one_of_100(built):
    assert set(built.table("risk_papers", "junior", "subject = '数学'")["full_mark"].dropna()) == {110}
    hard = built.table("risk_papers", "named", f"subject = '化学' and grade = '高一' and term = '{LAST_TERM}'")
    assert hard["top_score"].min() <= 100
    assert hard["full_mark"].isna().all()


@pytest.mark.parametrize("school", ["quizzes", "sheet_lost"])
def test_a_test_in_one_subject_or_a_lost_maths_sheet_ends_no_subject(built, school):
    ours, clean = (built.table("risk_scores", one)[["student_id", "subject"]] for one in (school, "clean"))
    assert set(ours.itertuples(index=False)) == set(clean.itertuples(index=False))


def test_names_come_from_score_sheets_too(built):
    risks = built.table("risk_scores", "named")
    assert len(risks) > 0
    assert (risks["student_name"] == "学生" + risks["student_id"]).all()


def test_a_subject_is_a_reason_only_if_more_pupils_do_fail_it(built):
    past = features(built, "clean").dropna(subset="failed").astype({"failed": float})
    blamed = built.table("risk_scores", "clean", "reasons like '%more pupils fail%'")["subject"].unique()
    assert (past.groupby("subject")["failed"].mean()[blamed] > past["failed"].mean()).all()


def test_it_beats_failed_last_time_on_later_exams_and_counts_errors_by_group(built):
    figures = built.table("model_metrics", "clean", "model = 'additive'").set_index("metric")
    assert figures.loc["log_loss_minus_failed_last_time", "high"] < 0
    groups = built.table("risk_group_errors", "clean", "model = 'additive'")
    assert groups.groupby("attribute").size().to_dict() == {"boarding": 2, "residence": 2, "sex": 2}
    sexes = groups[groups["attribute"] == "sex"]
    caught = 1 - np.average(sexes["miss_rate"], weights=sexes["n_failed"])
    assert caught == pytest.approx(figures.loc["sensitivity", "value"], abs=0.02)


@pytest.mark.parametrize(
    ("school", "said"),
    [
        ("one_exam", "need two exams"),
        ("all_pass", "both failures and passes"),
        ("two_exams", "cross-validation"),
        ("one_fails", "Pupils with a failure: 1;"),
    ],
)
def test_too_little_to_go_on_is_said(built, school, said):
    assert said in ask(built, "--school", school).output


def test_the_list_is_short_and_marks_those_who_slip(built):
    rows = json.loads(ask(built, "--school", "clean", "--format", "json").stdout)
    assert 15 < len(rows) <= 20
    assert all(row["flagged"] and 1 <= len(row["reasons"].split("; ")) <= 3 for row in rows)
    assert all(row["last_share"] >= 0.6 and row["trend"] < 0 for row in rows[15:])
    one_class = ("--school", "clean", "--class", "高二1班", "--subject", "maths", "--top", "4")
    rows = json.loads(ask(built, *one_class, "--format", "json").stdout)
    assert [(row["class_name"], row["subject"]) for row in rows] == [("高二(01)", "数学")] * 4
    assert "--school" in ask(built).stderr
    assert "--school" in ask(built, "--class", "高二1班").stderr


def test_a_space_may_group_a_survey_numbers_thousands(built):
    spellings = query(f"{built.file}.build/staffroom.duckdb", "from staging.stg_survey_spellings where number = 1234.5")
    assert spellings["text"].tolist() == ["1 234,5"]


def test_every_survey_row_gets_a_probability_however_its_file_was_saved(built):
    scores = query(built.file, "from survey_risk_scores order by student_id")
    assert scores["student_id"].tolist() == SURVEY["学号"].tolist()
    assert scores["basis"].tolist() == ["out_of_fold"] * 150 + ["forecast"] * 30
    terms = query(built.file, "select term from risk_coefficients where dataset = 'survey' and model = 'additive'")
    assert len(terms) == 1 + 8
    assert "第二课堂成绩" in terms["term"].tolist()
    assert query(built.file, "from data_issues where kind = 'survey_footer_skipped'")["message"].item()[0] == "1"
    assert "of the 30 students" in ask(built, "--survey").stdout
