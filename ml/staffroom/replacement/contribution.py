"""Stage 2: what is left of each class's result after its intake, shared out among teachers, classes and chance."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import sparse

from staffroom.replacement.baseline import PREDICTORS, CellMeans
from staffroom.replacement.blocks import Codes, Floats
from staffroom.replacement.mixed_model import Crossed, MixedModel, Nested, indicators
from staffroom.replacement.reml import RemlFit, SdPrior, fit_reml

PRIOR = SdPrior(scale=0.1)
DRIFT_SD = 0.03
"""Each term of age adds this much noise to a cell, as teachers change."""

# Earlier scores are noisy, so a class's mean predicts more than the slopes among classmates allow for.
# Each predictor's part is multiplied by a factor of its own, and the earlier scores by a common one too.
_USUAL_FACTOR, _FACTOR_SD = 1.1, 0.25
_FACTOR_PARTS = np.column_stack([np.eye(len(PREDICTORS)), [name != "others_now" for name in PREDICTORS]])

_DIFFER_AT = 2.706
"""The 5% point of the likelihood-ratio test of a variance of zero."""
_GRID_POINTS = {"teacher": 12, "campus_subject": 5}
_TOLERANCE = 1e-4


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
class TeacherPosterior:
    """A mixture of normal distributions, one for each plausible set of variances."""

    weights: Floats
    means: Floats
    covariances: Floats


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
    start = dict.fromkeys(model.unknowns, PRIOR.scale**2 / 2)
    fit = fit_reml(model, start, prior=PRIOR, tolerance=_TOLERANCE)
    alike = fit_reml(model, {**fit.variances, "teacher": 0}, held=["teacher"], prior=PRIOR, tolerance=_TOLERANCE)

    effects = fit.solution.effects
    sums = np.bincount(design.class_subject, model.weighted_residuals(fit.solution))
    campus_effects = np.zeros(len(design.class_subject))
    if design.campus_subject is not None:
        campus_effects = effects[model.columns["campus_subject"]][design.campus_subject]
    return Contributions(
        teachers=_average_over_variances(model, fit),
        teachers_differ=alike.solution.criterion - fit.solution.criterion > _DIFFER_AT,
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
    if means.without_history.any():
        nested["no_earlier_score"] = Nested(design.class_subject_term, means.without_history)
    if uncredited.any():
        nested["unknown_teacher"] = Nested(design.class_subject, uncredited)
    crossed = {
        "teacher": Crossed(design.teachers),
        # z has a mean of zero in each group, however good its teachers are, so that mean says nothing.
        "comparison_group": Crossed(indicators(design.comparison_group), np.inf),
        "class_mean": Crossed(sparse.csr_array(means.explained @ _FACTOR_PARTS), _FACTOR_SD**2),
    }
    if design.campus_subject is not None:
        crossed["campus_subject"] = Crossed(indicators(design.campus_subject))
    residual = means.outcome - _USUAL_FACTOR * means.explained.sum(axis=1)
    known = means.sampling_variance / design.part_of_term + DRIFT_SD**2 * design.age_in_terms
    return MixedModel(residual, design.class_year, nested, crossed, known)


def _average_over_variances(model: MixedModel, fit: RemlFit) -> TeacherPosterior:
    """Few teachers and fewer campuses leave their two variances in doubt, so a grid of them is weighed."""
    names = [name for name in _GRID_POINTS if name in fit.variances]
    solutions, penalties = [], []
    for point in product(*(_grid(fit, name) for name in names)):
        solution = model.solve({**fit.variances, **dict(zip(names, point, strict=True))}, fit.solution.absorbed)
        solutions.append(solution)
        penalties.append(solution.criterion + PRIOR.penalty(np.array(point)).sum())
    weights = np.exp((min(penalties) - np.array(penalties)) / 2)
    kept = np.flatnonzero(weights > 1e-3)
    teachers = model.columns["teacher"]
    return TeacherPosterior(
        weights[kept] / weights[kept].sum(),
        np.array([solutions[point].effects[teachers] for point in kept]),
        np.array([solutions[point].covariance()[teachers, teachers] for point in kept]),
    )


def _grid(fit: RemlFit, name: str) -> Floats:
    """Variances at even steps of the SD, four standard errors to each side."""
    sd = np.sqrt(fit.variances[name])
    reach = 4 * fit.standard_errors[name] / (2 * sd)
    edges = np.linspace(max(sd - reach, 0), sd + reach, _GRID_POINTS[name] + 1)
    return np.asarray(((edges[1:] + edges[:-1]) / 2) ** 2)
