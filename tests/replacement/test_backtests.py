import numpy as np
import pandas as pd
import pytest

from helpers import LAST_TERM, SECOND_TERM, Built, small_school

SIZE = {"classes_per_grade": 10, "class_size": 25, "n_subjects": 5, "n_terms": 5}
MODELS = {"default", "forest", "class_mean", "class_mean_change"}


def with_swapped_marks(tables, is_chosen):
    """The chosen rows trade marks within their paper and year group, which leaves every other z as it was."""
    scores = tables["scores"].merge(tables["enrolment"])
    chosen = scores[is_chosen(scores)]
    papers = chosen.groupby(["term", "exam", "subject", chosen["student_id"].str[:4]])["score"]
    scores.loc[chosen.index, "score"] = papers.transform(lambda marks: marks.to_numpy()[::-1])
    return {**tables, "scores": scores}


def with_teachers_by_earlier_gain(tables):
    """Some teachers always get classes that began to rise in the term before, and go on rising."""
    scores = tables["scores"].merge(tables["enrolment"]).assign(group=lambda rows: rows["class_id"].str[3:])
    teaching = tables["teaching"]
    favour = teaching["teacher_id"].map(lambda teacher: int(teacher[1:]) % 5 - 2)
    later = teaching.assign(favour=favour, year=teaching["class_id"].str[:2].astype(int))
    later["cohort"], later["group"] = (
        later["year"] - later["class_id"].str[2].astype(int) + 1,
        later["class_id"].str[3:],
    )
    scores["cohort"] = scores["student_id"].str[2:4].astype(int)
    for term, before in (("2024-2025-1", "2023-2024-2"), ("2023-2024-1", "2022-2023-2")):
        of_term = later[later["term"] == term][["cohort", "group", "subject", "favour"]]
        lift = scores.merge(of_term, how="left")["favour"].fillna(0)
        scores["score"] += lift * (3 * (scores["term"] == before) + 6 * (scores["term"] >= term))
    return {**tables, "scores": scores.drop(columns=["group", "cohort"]).assign(score=scores["score"].clip(1, 150))}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    clean = small_school(**SIZE, teacher_sd=0.15)
    renumbered = {
        kind: table.replace({"teacher_id": {"^T": "Z", "1$": "x"}}, regex=True) for kind, table in clean.items()
    }
    reformed = small_school(**SIZE, classes_reformed=True)
    of_one_fold = reformed["students"].query("class_id in ('24201', '24206')")["student_id"]
    schools = {
        "clean": clean,
        "renumbered": {kind: table[::-1] for kind, table in renumbered.items()},
        # Classes 1 and 6 of a year group are dealt into the same fold.
        "fold swapped": with_swapped_marks(clean, lambda rows: rows["class_id"].str[3:].isin(["01", "06"])),
        "term swapped": with_swapped_marks(clean, lambda rows: rows["term"] == LAST_TERM),
        "sorted": with_teachers_by_earlier_gain(small_school(**SIZE, teacher_sd=0, teachers_keep_to_a_grade=True)),
        "own z": {
            **clean,
            "overall": clean["scores"].query("term == @LAST_TERM and exam == '期末'").assign(exam="总评", z_score=3),
        },
        "same teachers": {
            "scores": clean["scores"].query("term < @LAST_TERM"),
            "teaching": clean["teaching"].query("term < @LAST_TERM"),
            "enrolment": clean["enrolment"].query(f"term == '{SECOND_TERM}'"),
        },
        "re-formed": reformed,
        "re-formed, swapped": with_swapped_marks(reformed, lambda rows: rows["student_id"].isin(of_one_fold)),
        "tiny": small_school(classes_per_grade=2, n_subjects=2, n_terms=1),
    }
    return Built.of(tmp_path_factory.mktemp("backtests"), schools, jobs=["replacement", "forest", "backtest"])


def metric(built, school, name, model="default"):
    return built.table("model_metrics", school, f"model = '{model}' and metric = '{name}'").iloc[0]


@pytest.mark.parametrize(
    ("school", "held_out"), [("fold swapped", "fold = 1"), ("term swapped", "holdout = 'latest_term'")]
)
def test_nothing_held_out_reaches_a_fit(built, school, held_out):
    before, after = (built.table("backtest_predictions", name, held_out) for name in ("clean", school))
    assert set(before["model"]) == MODELS
    for column in ("estimate", "predicted"):
        assert after[column].tolist() == pytest.approx(before[column].tolist(), abs=2e-6)
    assert (after["actual"] - before["actual"]).abs().mean() > 0.05


def test_held_out_pupils_do_not_reach_a_fit_through_the_classes_that_they_were_in_before(built):
    where = "fold = 1 and class_id in ('24201', '24206')"
    before, after = (built.table("backtest_predictions", name, where) for name in ("re-formed", "re-formed, swapped"))
    assert set(before["model"]) == MODELS
    assert after["estimate"].tolist() == pytest.approx(before["estimate"].tolist(), abs=2e-6)


def test_a_teacher_who_may_have_had_the_class_before_is_not_new(built):
    assert metric(built, "same teachers", "all_pairs_slope")["n"] > 100
    assert built.table("backtest_verdicts", "same teachers")["verdict"].item() == "too_little_data"


def test_a_group_of_pupils_stays_in_one_fold_across_years(built):
    cells = built.table("backtest_predictions", "clean", "holdout = 'classes'")
    entry_year = cells["class_id"].str[:2].astype(int) - cells["class_id"].str[2].astype(int)
    assert cells.groupby([entry_year, cells["class_id"].str[3:]])["fold"].nunique().max() == 1
    assert set(cells["fold"]) == {1, 2, 3, 4, 5}


def test_all_methods_are_scored_on_the_same_cells_and_target(built):
    cells = built.table("backtest_predictions", "clean")
    actual = cells.pivot(index=["holdout", "target", "term", "class_id", "subject"], columns="model", values="actual")
    assert actual.notna().all(axis=None)
    assert (actual.max(axis=1) - actual.min(axis=1)).max() < 2e-6


def test_only_a_first_term_with_a_teacher_is_a_new_pair(built):
    cells = built.table("backtest_predictions", "clean", "target = 'gain'")
    is_new = cells.groupby(cells["term"].str[-1])["is_new_pair"].mean()
    assert (is_new["1"] > 0.8, is_new["2"]) == (True, 0)


def test_the_metrics_are_a_weighted_regression_with_errors_clustered_by_teacher(built):
    cells = built.table(
        "backtest_predictions", "clean", "model = 'default' and holdout = 'classes' and target = 'gain' and is_new_pair"
    )
    w, x, y = cells["n_students"], cells["predicted"], cells["actual"]
    slope = (w * x * y).sum() / (w * x * x).sum()
    se = np.sqrt(((w * x * (y - slope * x)).groupby(cells["teacher_id"]).sum() ** 2).sum()) / (w * x * x).sum()
    found = metric(built, "clean", "backtest_slope")
    assert (found["value"], found["n"]) == (pytest.approx(slope, abs=1e-5), len(cells))
    assert found["high"] - found["value"] == pytest.approx(1.645 * se, rel=0.04)
    r2 = 1 - (w * (y - x) ** 2).sum() / (w * y * y).sum()
    assert metric(built, "clean", "backtest_r2")["value"] == pytest.approx(r2, abs=1e-5)


def test_the_default_is_confirmed_and_beats_the_others(built):
    assert built.table("backtest_verdicts", "clean")["verdict"].item() == "confirmed"
    assert max(MODELS, key=lambda model: metric(built, "clean", "backtest_r2", model)["value"]) == "default"
    assert metric(built, "clean", "backtest_slope")["value"] == pytest.approx(1, abs=0.2)


def test_the_placebo_fails_where_teachers_get_classes_that_were_already_rising(built):
    assert built.table("backtest_verdicts", "sorted")["verdict"].item() == "placebo_failed"


def test_a_tiny_school_is_told_that_it_has_too_little_data(built):
    assert built.table("backtest_verdicts", "tiny")["verdict"].item() == "too_little_data"
    assert built.table("forest_rankings", "tiny").empty
    assert "forest_too_small" in built.findings("tiny")


def test_renumbering_the_teachers_changes_no_figure_of_the_forest_or_the_backtest(built):
    built.assert_same("model_metrics", "renumbered", "clean")
    found, expected = (built.table("forest_rankings", school) for school in ("renumbered", "clean"))
    assert sorted(found["contribution"]) == sorted(expected["contribution"])


def test_only_the_forest_takes_the_files_own_z_of_a_composite(built):
    built.assert_same("teacher_effects", "own z", "clean")
    found, expected = (built.table("forest_residuals", school) for school in ("own z", "clean"))
    pd.testing.assert_series_equal(found["mean_z"], (2 * expected["mean_z"] + 3) / 3, atol=1e-6)
