from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from helpers import SMALL
from staffroom.demo.design import DEMO_SCHOOL, STANDARD_SCHOOL
from staffroom.demo.simulate import simulate_school


def test_a_seed_gives_the_same_school():
    one, again, other = (simulate_school(SMALL, seed).tables["scores"] for seed in (1, 1, 2))
    assert one.equals(again)
    assert not one.equals(other)


@pytest.mark.parametrize("pupil_sd", [0.5, 0.73])
def test_the_standard_school_is_as_described(pupil_sd):
    school = simulate_school(replace(STANDARD_SCHOOL, pupil_sd=pupil_sd), 1)
    scores, teaching = school.tables["scores"], school.tables["teaching"]
    assert len(scores) == 42 * 40 * 9 * 5 * 2
    assert set(teaching.groupby(["term", "teacher_id"]).size()) == {2, 3, 4}
    assert school.truth["effect"].std() == pytest.approx(0.08, abs=0.012)

    cohort = scores[scores["student_id"].str.startswith("2022")]
    paper = cohort.groupby(["term", "exam", "subject"])["score"]
    z = cohort.assign(z=(cohort["score"] - paper.transform("mean")) / paper.transform("std"))
    terms = z.pivot_table(index=["student_id", "subject"], columns="term", values="z").iloc[:, :3]
    earlier = pd.concat([terms.iloc[:, :2], terms.iloc[:, :2].groupby("student_id").transform("mean")], axis=1)
    residual_sum = np.linalg.lstsq(earlier, terms.iloc[:, 2])[1][0]
    assert np.sqrt(residual_sum / len(terms) - 0.08**2 - 0.09**2 - 0.045**2) == pytest.approx(pupil_sd, rel=0.08)


def test_the_demos_campuses_share_no_teachers():
    teaching = simulate_school(DEMO_SCHOOL, 1).tables["teaching"]
    assert teaching["class_name"].str[0].groupby(teaching["teacher_id"]).nunique().max() == 1
