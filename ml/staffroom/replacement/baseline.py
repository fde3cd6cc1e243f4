"""Stage 1: how a pupil's result follows from other scores, among classmates.

Classmates share their teacher, so slopes that are fitted within classes owe nothing to teachers.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from staffroom.replacement.blocks import Codes, Floats

PREDICTORS = ("own_last", "own_earlier", "others_last", "others_earlier", "others_now")
N_PATTERNS = 2 ** len(PREDICTORS)
_HAS = (np.arange(N_PATTERNS)[:, None] >> np.arange(len(PREDICTORS)) & 1).astype(bool)

# Round figures for the covariance of the predictors and, last, the outcome. They weigh as much as a few pupils,
# and decide only where a school has none of a pattern: a forecast from its first term of scores.
_TYPICAL_COVARIANCE = np.array(
    [
        [0.85, 0.60, 0.40, 0.37, 0.37, 0.60],
        [0.60, 0.75, 0.37, 0.40, 0.35, 0.56],
        [0.40, 0.37, 0.48, 0.42, 0.42, 0.37],
        [0.37, 0.40, 0.42, 0.46, 0.40, 0.35],
        [0.37, 0.35, 0.42, 0.40, 0.48, 0.40],
        [0.60, 0.56, 0.37, 0.35, 0.40, 0.85],
    ]
)
_TYPICAL_PUPILS = 10
_POOLED_PUPILS = 200
"""A subject's slopes lean on those of the whole school as if on this many pupils of its own."""


@dataclass(frozen=True)
class PupilSums:
    """One row for each cell and pattern. The last variable is the outcome."""

    cell: Codes
    subject: Codes
    pattern: Codes
    n: Floats
    means: Floats
    products: Floats


@dataclass(frozen=True)
class PupilSlopes:
    """By subject and pattern."""

    slopes: Floats
    residual_variance: Floats


def fit_pupil_slopes(sums: PupilSums, n_subjects: int) -> PupilSlopes:
    within = sums.products - sums.n[:, None, None] * sums.means[:, :, None] * sums.means[:, None, :]
    scatter = np.zeros((n_subjects, N_PATTERNS, *_TYPICAL_COVARIANCE.shape))
    freedom = np.zeros((n_subjects, N_PATTERNS, 1, 1))
    np.add.at(scatter, (sums.subject, sums.pattern), within)
    np.add.at(freedom, (sums.subject, sums.pattern), sums.n[:, None, None] - 1)
    pooled = (scatter.sum(axis=0) + _TYPICAL_PUPILS * _TYPICAL_COVARIANCE) / (freedom.sum(axis=0) + _TYPICAL_PUPILS)
    covariance = (scatter + _POOLED_PUPILS * pooled) / (freedom + _POOLED_PUPILS)

    # A predictor that a pattern lacks gets a row of the identity, and so a slope of zero.
    among = np.where(_HAS[:, :, None] & _HAS[:, None, :], covariance[..., :-1, :-1], np.eye(len(PREDICTORS)))
    with_outcome = covariance[..., :-1, -1] * _HAS
    slopes = np.linalg.solve(among, with_outcome[..., None])[..., 0]
    return PupilSlopes(slopes, covariance[..., -1, -1] - (slopes * with_outcome).sum(axis=-1))


@dataclass(frozen=True)
class CellMeans:
    """One row for each cell, over its pupils of all patterns."""

    n_pupils: Floats
    outcome: Floats
    explained: Floats
    """What each predictor adds to the pupils' expected result."""
    sampling_variance: Floats
    without_history: Floats
    """The share of pupils who have no earlier score."""

    @property
    def lacks_history(self) -> NDArray[np.bool_]:
        return self.without_history > 0.5


def average_cells(sums: PupilSums, fit: PupilSlopes) -> CellMeans:
    n_pupils = np.bincount(sums.cell, sums.n)
    weights = sums.n / n_pupils[sums.cell]

    def mean(values: Floats) -> Floats:
        return np.asarray(np.bincount(sums.cell, weights * values), dtype=float)

    explained = sums.means[:, :-1] * fit.slopes[sums.subject, sums.pattern]
    return CellMeans(
        n_pupils=np.asarray(n_pupils, dtype=float),
        outcome=mean(sums.means[:, -1]),
        explained=np.column_stack([mean(part) for part in explained.T]),
        sampling_variance=mean(fit.residual_variance[sums.subject, sums.pattern]) / n_pupils,
        without_history=mean(_HAS[sums.pattern, PREDICTORS.index("others_now")].astype(float)),
    )
