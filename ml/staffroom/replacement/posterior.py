"""What the data say about the teachers, given that the variances are themselves in doubt."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from staffroom.replacement.blocks import Floats
from staffroom.replacement.mixed_model import MixedModel, Solution, Variances
from staffroom.replacement.reml import RemlFit, SdPrior, fit_reml

PRIOR_SD = 0.1
PRIOR = SdPrior(PRIOR_SD)
# These may well be absent, and are hard to tell from teachers, who would be shrunk too far under a wide prior.
_NARROW_PRIORS = {"drift": 0.015, "class_subject": 0.03, "teacher_intake": 0.03, "no_earlier_score": 0.05}
_TOLERANCE = 1e-2
_DIFFER_AT = {1: 2.706, 2: 4.231}
"""The 5% points of the likelihood-ratio test that one variance, or two, are zero."""


@dataclass(frozen=True)
class TeacherPosterior:
    """A mixture of normal distributions, one for each plausible set of variances."""

    weights: Floats
    means: Floats
    covariances: Floats


def fit_variances(model: MixedModel, start: Variances | None = None, held: Collection[str] = ()) -> RemlFit:
    scales = {name: _NARROW_PRIORS.get(name, PRIOR_SD) for name in model.unknowns}
    start = start or {name: scale**2 / 2 for name, scale in scales.items()}
    return fit_reml(model, start, held=held, prior_scales=scales, tolerance=_TOLERANCE)


def teachers_differ(model: MixedModel, fit: RemlFit) -> bool:
    if fit.variances["teacher"] > 4 * fit.standard_errors["teacher"]:  # beyond doubt, so a second fit is spared
        return True
    held = [name for name in ("teacher", "drift") if name in fit.variances]  # drift alone would stand in for teachers
    alike = fit_variances(model, {**fit.variances, **dict.fromkeys(held, 0)}, held)
    return alike.solution.criterion - fit.solution.criterion > _DIFFER_AT[len(held)]


def average_over_variances(model: MixedModel, fit: RemlFit) -> TeacherPosterior:
    """Few teachers and fewer campuses leave their two variances in doubt, so a grid of them is weighed."""
    solutions = [(fit.solution, np.zeros(()))]
    if "campus_subject" in fit.variances:
        solutions = [
            (model.solve({**fit.variances, "campus_subject": variance}, fit.solution.absorbed), PRIOR.penalty(variance))
            for variance in _grid(fit, "campus_subject", 5)
        ]
    points = [
        (deviance + penalty, mean, covariance)
        for solution, penalty in solutions
        for deviance, mean, covariance in _over_teacher_variance(solution, model.columns["teacher"], fit)
    ]
    deviances, means, covariances = map(np.array, zip(*points, strict=True))
    weights = np.exp((deviances.min() - deviances) / 2)
    kept = weights > 1e-3
    return TeacherPosterior(weights[kept] / weights[kept].sum(), means[kept], covariances[kept])


def _over_teacher_variance(solution: Solution, teachers: slice, fit: RemlFit) -> Iterator[tuple[float, Floats, Floats]]:
    """Along the axes of one solution's covariance, any other teacher variance is only a rescaling."""
    fitted = fit.variances["teacher"]
    n_teachers = teachers.stop - teachers.start
    spread, axes = np.linalg.eigh(solution.covariance(teachers.start)[:n_teachers, :n_teachers])
    information = np.maximum(1 / spread - 1 / fitted, 0)
    evidence = axes.T @ solution.effects[teachers] / spread

    def criterion(variance: float) -> float:
        return float(np.sum(np.log1p(variance * information) - evidence**2 / (information + 1 / variance)))

    for variance in _grid(fit, "teacher", 14):
        covariance = 1 / (information + 1 / variance)
        # The prior falls to nothing at zero: a term of weak evidence must not make all teachers surely alike.
        prior = PRIOR.penalty(variance) - np.log(variance)
        deviance = solution.criterion + criterion(variance) - criterion(fitted) + prior
        yield float(deviance), axes @ (covariance * evidence), (axes * covariance) @ axes.T


def _grid(fit: RemlFit, name: str, n_points: int) -> Floats:
    """Variances at even steps of the SD, from four standard errors below the fit to five above."""
    sd = np.sqrt(fit.variances[name])
    error = fit.standard_errors[name] / (2 * sd)
    edges = np.linspace(max(sd - 4 * error, 0), sd + 5 * error, n_points + 1)
    return np.asarray(((edges[1:] + edges[:-1]) / 2) ** 2)
