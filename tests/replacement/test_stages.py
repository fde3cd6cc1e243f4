import numpy as np
import pytest
from scipy import stats

from staffroom.replacement.baseline import PupilSums, fit_pupil_slopes
from staffroom.replacement.comparison import chance_of_being_best, compare_teachers
from staffroom.replacement.posterior import TeacherPosterior


def test_slopes_from_sums_are_those_among_classmates():
    rng = np.random.default_rng(0)
    pupils = np.zeros((100, 40, 6))
    stream = rng.normal(size=(100, 1))
    pupils[..., 0], pupils[..., 2] = stream + rng.normal(size=(2, 100, 40))
    # The strong classes also have the better teachers, which must not steepen the slopes.
    pupils[..., 5] = 0.5 * pupils[..., 0] + 0.2 * pupils[..., 2] + stream + rng.normal(0, 0.5, (100, 40))
    own_and_others_last = 0b101
    sums = PupilSums(
        np.arange(100), np.zeros(100, int), np.full(100, own_and_others_last), np.full(100, 40.0),
        pupils.mean(axis=1), pupils.transpose(0, 2, 1) @ pupils,
    )  # fmt: skip
    centred = (pupils - pupils.mean(axis=1, keepdims=True)).reshape(-1, 6)

    fit = fit_pupil_slopes(sums, 1)

    expected = np.linalg.lstsq(centred[:, :5], centred[:, 5])[0]
    assert fit.slopes[0, own_and_others_last] == pytest.approx(expected, abs=1e-3)
    assert fit.residual_variance[0, own_and_others_last] == pytest.approx(0.25, abs=0.02)


def compare(means, sds, has_evidence):
    posterior = TeacherPosterior(np.ones(1), np.array([means], float), np.diag(np.square(sds))[None])
    n = len(means)
    return compare_teachers(posterior, np.arange(n), np.array(has_evidence), np.ones(n, bool), np.zeros(n, int))


def test_the_chance_of_being_best_is_the_normal_integral():
    chances = chance_of_being_best(compare([0.1, 0, 0.3], [0.06, 0.08, 0.05], [True] * 3), np.array([0, 1]))
    assert chances == pytest.approx([stats.norm.cdf(1), stats.norm.cdf(-1)], abs=0.01)


def test_teachers_without_evidence_are_average_and_alike():
    comparison = compare([0.3, 0.1, 0, 0], [0.05, 0.05, 0.1, 0.1], [True, True, False, False])
    chances = chance_of_being_best(comparison, np.arange(4))
    assert comparison.effects == pytest.approx([0.1, -0.1, 0, 0])
    assert chances[2] == chances[3]
    assert chances.sum() == pytest.approx(1)


def test_a_subjects_only_teacher_keeps_a_doubt():
    assert compare([0], [0.1], [True]).covariance[0, 0] == pytest.approx(0.01)
