"""The whole graph against simulated truth, on a few seeds. benchmarks/accuracy.py measures it on many."""

from dataclasses import replace

import pandas as pd
import pytest

from helpers import Built, query
from staffroom.demo.design import STANDARD_SCHOOL
from staffroom.demo.simulate import simulate_school

NO_TEACHER_EFFECT = replace(STANDARD_SCHOOL, teacher_sd=0, n_terms=3)
DESIGNS = {
    "standard-1": STANDARD_SCHOOL,
    "standard-2": STANDARD_SCHOOL,
    "standard-3": STANDARD_SCHOOL,
    "streamed": replace(NO_TEACHER_EFFECT, streaming=0.9, favouritism=0.95),
    "campuses": replace(NO_TEACHER_EFFECT, two_campuses=True, campus_subject_sd=0.15),
}


@pytest.fixture(scope="module")
def schools():
    return {name: simulate_school(design, seed) for seed, (name, design) in enumerate(DESIGNS.items(), start=500)}


@pytest.fixture(scope="module")
def built(tmp_path_factory, schools):
    tables = {name: school.tables for name, school in schools.items()}
    # The first school as it stood a term earlier, to hold its forecasts against what happened next.
    early = {
        kind: table[table["term"] < "2023-2024-2"] for kind, table in tables["standard-1"].items() if "term" in table
    }
    return Built.of(tmp_path_factory.mktemp("accuracy"), {**tables, "a term early": early})


def test_effects_follow_the_truth_and_intervals_cover_it(built, schools):
    truth = pd.concat([school.truth.assign(school_id=name) for name, school in schools.items()])
    effects = query(built.file, "from teacher_effects where school_id like 'standard%'")
    both = effects.merge(truth.rename(columns={"effect": "truth"}))
    assert both["effect"].corr(both["truth"]) > 0.85
    assert 0.84 < both["truth"].between(both["effect_low"], both["effect_high"]).mean() < 0.96


@pytest.mark.parametrize("school", ["streamed", "campuses"])
def test_neither_a_strong_intake_nor_a_strong_campus_is_a_teachers_merit(built, school):
    assert built.table("teacher_effects", school)["effect"].std() < 0.015
    assert "clear" not in set(built.table("replacement_rankings", school)["verdict"])


def test_the_forecast_beats_todays_result_and_is_not_overstated(built):
    forecast = built.table("class_baselines", "a term early").merge(
        built.table("teacher_effects", "a term early"),
        left_on=["incumbent_id", "subject"],
        right_on=["teacher_id", "subject"],
    )
    actual = built.table("class_subject_scores", "standard-1", "term = '2023-2024-2'")
    both = forecast.merge(actual, on=["class_id", "subject"])
    predicted = both["baseline_z"] + both["effect"]
    assert len(both) == 42 * 9
    assert (both["mean_z"] - predicted).std() < 0.95 * (both["mean_z"] - both["current_z"]).std()
    assert predicted.cov(both["mean_z"]) / predicted.var() == pytest.approx(1, abs=0.07)
