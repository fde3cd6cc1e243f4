"""Stage 2: what is left of each class's result after its intake, shared out among teachers, classes and chance."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from staffroom.replacement.baseline import PREDICTORS, CellMeans
from staffroom.replacement.blocks import Blocks, Codes, Floats
from staffroom.replacement.mixed_model import Crossed, MixedModel, Nested, indicators
from staffroom.replacement.posterior import TeacherPosterior, average_over_variances, fit_variances, teachers_differ

# Where gains fade, a teacher who keeps a class is measured against the teacher's own earlier gain, and shows less.
_REPEAT_FACTORS = (0.75, 0.5, 0.25)
_REPEAT_EVIDENCE = 2.706

# Earlier scores are noisy, so a class's mean predicts more than the slopes among classmates allow for.
# Each predictor's part is multiplied by a factor of its own, and the earlier scores by a common one too.
USUAL_FACTOR, _FACTOR_SD = 1.1, 0.25
_FACTOR_PARTS = np.column_stack([np.eye(len(PREDICTORS)), [name != "others_now" for name in PREDICTORS]])

_OWN_NOISE = ("cell", "drift", "class_subject", "no_earlier_score", "teacher_intake")


@dataclass(frozen=True)
class CellDesign:
    """For each cell, its level of every effect."""

    teachers: sparse.csr_array
    """Each teacher's share of each cell."""
    repeats: sparse.csr_array
    """The same, where the teacher had these pupils in the term before too."""
    class_year: Codes
    class_term: Codes
    class_subject: Codes
    class_subject_term: Codes
    comparison_group: Codes
    campus_subject: Codes | None
    age_in_years: Codes
    part_of_term: Floats

    def loadings(self, repeat_factor: float) -> sparse.csr_array:
        return self.teachers - (1 - repeat_factor) * self.repeats


class Evidence(NamedTuple):
    teacher: Codes
    cell: Codes
    expected: Floats
    weight: Floats


class Contributions:
    """The fitted model. Each result is worked out when asked for, as a backtest needs few of them."""

    def __init__(self, means: CellMeans, design: CellDesign) -> None:
        self._means, self._design = means, design
        self.repeat_factor = 1.0
        self._model = _mixed_model(means, design, self.repeat_factor)
        self._fit = fit_variances(self._model)
        for factor in _REPEAT_FACTORS if design.repeats.nnz else ():
            model = _mixed_model(means, design, factor)
            if model.solve(self.variances).criterion > self._fit.solution.criterion - _REPEAT_EVIDENCE:
                break
            self.repeat_factor, self._model, self._fit = factor, model, fit_variances(model, self.variances)
        self.class_factors = USUAL_FACTOR + _FACTOR_PARTS @ self._effects("class_mean")
        self.at_fitted_variances = self._effects("teacher")

    @property
    def variances(self) -> dict[str, float]:
        return self._fit.variances

    def posterior(self) -> TeacherPosterior:
        return average_over_variances(self._model, self._fit)

    def teachers_differ(self) -> bool:
        return teachers_differ(self._model, self._fit)

    def lasting_effects(self) -> tuple[Floats, Floats]:
        """By cell: what its class, and its campus, add in this subject whoever teaches."""
        classes, campuses = self._design.class_subject, self._design.campus_subject
        sums = np.bincount(classes, self._model.weighted_residuals(self._fit.solution))
        of_classes = np.asarray(self.variances.get("class_subject", 0) * sums[classes], dtype=float)
        return of_classes, np.zeros(len(classes)) if campuses is None else self._effects("campus_subject")[campuses]

    def evidence(self) -> Evidence:
        """Each teacher's effect as a weighted sum over that teacher's own cells.

        With all that other cells say moved into the expected result, what is left is a one-teacher model. Its noise N
        and shares z give the gaps N(Py) + zu, and the weights N^-1 z / (1 / variance + z' N^-1 z) turn those into u.
        """
        py = self._model.weighted_residuals(self._fit.solution)
        own_noise = {name: variance for name, variance in self.variances.items() if name in _OWN_NOISE}
        credits = self._design.loadings(self.repeat_factor).tocoo()
        by_teacher = Blocks(credits.col)
        teacher, cell, share = (part[by_teacher.order] for part in (credits.col, credits.row, credits.data))
        noise = self._model.covariance_of(cell[by_teacher.rows], cell[by_teacher.columns], own_noise)
        gaps = by_teacher.matrix(noise) @ py[cell] + share * self.at_fitted_variances[teacher]
        precision = by_teacher.matrix(by_teacher.invert(noise)[0]) @ share
        weights = precision / (1 / self.variances["teacher"] + np.bincount(teacher, share * precision)[teacher])
        return Evidence(teacher, cell, self._means.outcome[cell] - gaps, weights)

    def _effects(self, name: str) -> Floats:
        return self._fit.solution.effects[self._model.columns[name]]


def _mixed_model(means: CellMeans, design: CellDesign, repeat_factor: float) -> MixedModel:
    uncredited = (1 - design.teachers.sum(axis=1)).round(4)
    nested = {"class_term": Nested(design.class_term), "cell": Nested(design.class_subject_term)}
    if design.class_subject.max() < design.class_subject_term.max():  # else it is the cell again
        nested["class_subject"] = Nested(design.class_subject)
    if means.lacks_history.any():
        nested["no_earlier_score"] = Nested(design.class_subject_term, means.without_history)
    if uncredited.any():
        nested["unknown_teacher"] = Nested(design.class_subject, uncredited)
    teachers = design.loadings(repeat_factor)
    crossed = {
        # z has a mean of zero in each group, however good its teachers are, so that mean says nothing.
        "comparison_group": Crossed(indicators(design.comparison_group), np.inf),
        "class_mean": Crossed(sparse.csr_array(means.explained @ _FACTOR_PARTS), _FACTOR_SD**2),
    }
    # A teacher takes a random step each year, so an old class says less about the teacher of today.
    if steps := [_within(teachers, design.age_in_years >= age) for age in np.unique(design.age_in_years)[1:]]:
        crossed["drift"] = Crossed(sparse.hstack(steps, format="csr"))
    # Without earlier scores, a bent for the subject that a teacher's or a campus's classes arrived with looks like
    # teaching. It gets effects of its own, which no forecast carries on.
    is_new = means.lacks_history
    if design.teachers[is_new].nnz and design.teachers[~is_new].nnz:
        crossed["teacher_intake"] = Crossed(_within(design.teachers, is_new, design.comparison_group))
    if design.campus_subject is not None:
        campuses = indicators(design.campus_subject)
        intake = _within(campuses, is_new, design.comparison_group)
        crossed["campus_subject"] = Crossed(sparse.hstack([campuses, intake], format="csr"))
    crossed["teacher"] = Crossed(teachers)  # last, where their covariance is cheap
    residual = means.outcome - USUAL_FACTOR * means.explained.sum(axis=1)
    known = means.sampling_variance / design.part_of_term
    return MixedModel(residual, design.class_year, nested, crossed, known)


def _within(effect: sparse.csr_array, is_chosen: NDArray[np.bool_], groups: Codes | None = None) -> sparse.csr_array:
    """The effect's design on the chosen rows alone, with new levels in each group."""
    entries = effect.tocoo()
    kept = is_chosen[entries.row]
    rows = entries.row[kept]
    offsets = 0 if groups is None else groups[rows] * effect.shape[1]
    levels, columns = np.unique(offsets + entries.col[kept], return_inverse=True)
    return sparse.csr_array((entries.data[kept], (rows, columns)), shape=(effect.shape[0], len(levels)))
