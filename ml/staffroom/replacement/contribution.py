"""Stage 2: what is left of each class's result after its intake, shared out among teachers, classes and chance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from staffroom.replacement.baseline import PREDICTORS, CellMeans
from staffroom.replacement.blocks import Codes, Floats
from staffroom.replacement.mixed_model import Crossed, MixedModel, Nested, indicators
from staffroom.replacement.posterior import (
    PRIOR,
    TeacherPosterior,
    average_over_variances,
    fit_variances,
    teachers_differ,
)

DRIFT_SD = 0.03
"""Each term of age adds this much noise to a cell, as teachers change."""

# Earlier scores are noisy, so a class's mean predicts more than the slopes among classmates allow for.
# Each predictor's part is multiplied by a factor of its own, and the earlier scores by a common one too.
_USUAL_FACTOR, _FACTOR_SD = 1.1, 0.25
_FACTOR_PARTS = np.column_stack([np.eye(len(PREDICTORS)), [name != "others_now" for name in PREDICTORS]])


@dataclass(frozen=True)
class CellDesign:
    """For each cell, its level of every effect."""

    teachers: sparse.csr_array
    """Each teacher's share of each cell."""
    class_year: Codes
    class_term: Codes
    class_subject: Codes
    class_subject_term: Codes
    comparison_group: Codes
    campus_subject: Codes | None
    age_in_terms: Floats
    part_of_term: Floats


@dataclass(frozen=True)
class Contributions:
    teachers: TeacherPosterior
    teachers_differ: bool
    variances: dict[str, float]
    class_factors: Floats
    class_effects: Floats
    """By cell: what its class adds in this subject, whoever teaches."""
    campus_effects: Floats
    """The same for its campus."""


def fit_contributions(means: CellMeans, design: CellDesign) -> Contributions:
    model = _mixed_model(means, design)
    fit = fit_variances(model)
    effects = fit.solution.effects
    sums = np.bincount(design.class_subject, model.weighted_residuals(fit.solution))
    campus_effects = np.zeros(len(design.class_subject))
    if design.campus_subject is not None:
        campus_effects = effects[model.columns["campus_subject"]][design.campus_subject]
    return Contributions(
        teachers=average_over_variances(model, fit),
        teachers_differ=teachers_differ(model, fit),
        variances=fit.variances,
        class_factors=_USUAL_FACTOR + _FACTOR_PARTS @ effects[model.columns["class_mean"]],
        class_effects=np.asarray(fit.variances.get("class_subject", 0) * sums[design.class_subject], dtype=float),
        campus_effects=campus_effects,
    )


def without_evidence(n_teachers: int, n_cells: int) -> Contributions:
    """No class could be compared with anything, so every teacher has the prior."""
    prior = TeacherPosterior(np.ones(1), np.zeros((1, n_teachers)), PRIOR.scale**2 * np.eye(n_teachers)[None])
    factors = np.full(len(PREDICTORS), _USUAL_FACTOR)
    return Contributions(prior, False, {"teacher": PRIOR.scale**2}, factors, np.zeros(n_cells), np.zeros(n_cells))


def _mixed_model(means: CellMeans, design: CellDesign) -> MixedModel:
    uncredited = (1 - design.teachers.sum(axis=1)).round(4)
    nested = {"class_term": Nested(design.class_term), "cell": Nested(design.class_subject_term)}
    if design.class_subject.max() < design.class_subject_term.max():  # else it is the cell again
        nested["class_subject"] = Nested(design.class_subject)
    if means.without_history.max() > 0.5:
        nested["no_earlier_score"] = Nested(design.class_subject_term, means.without_history)
    if uncredited.any():
        nested["unknown_teacher"] = Nested(design.class_subject, uncredited)
    crossed = {
        "teacher": Crossed(design.teachers),
        # z has a mean of zero in each group, however good its teachers are, so that mean says nothing.
        "comparison_group": Crossed(indicators(design.comparison_group), np.inf),
        "class_mean": Crossed(sparse.csr_array(means.explained @ _FACTOR_PARTS), _FACTOR_SD**2),
    }
    # Without earlier scores, a bent for the subject that a teacher's or a campus's classes arrived with looks like
    # teaching. It gets effects of its own, which no forecast carries on.
    is_new = means.without_history > 0.5
    if design.teachers[is_new].nnz and design.teachers[~is_new].nnz:
        crossed["teacher_intake"] = Crossed(_within(design.teachers, is_new, design.comparison_group))
    if design.campus_subject is not None:
        campuses = indicators(design.campus_subject)
        intake = _within(campuses, is_new, design.comparison_group)
        crossed["campus_subject"] = Crossed(sparse.hstack([campuses, intake], format="csr"))
    residual = means.outcome - _USUAL_FACTOR * means.explained.sum(axis=1)
    known = means.sampling_variance / design.part_of_term + DRIFT_SD**2 * design.age_in_terms
    return MixedModel(residual, design.class_year, nested, crossed, known)


def _within(effect: sparse.csr_array, is_chosen: NDArray[np.bool_], groups: Codes) -> sparse.csr_array:
    """The effect's design on the chosen rows alone, with new levels in each group."""
    entries = effect.tocoo()
    kept = is_chosen[entries.row]
    rows = entries.row[kept]
    levels, columns = np.unique(groups[rows] * effect.shape[1] + entries.col[kept], return_inverse=True)
    return sparse.csr_array((entries.data[kept], (rows, columns)), shape=(effect.shape[0], len(levels)))
