"""The variances of a mixed model, by restricted maximum likelihood."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy import linalg, optimize

from staffroom.replacement.blocks import Floats
from staffroom.replacement.mixed_model import MixedModel, Solution, Variances

_MOST_STEPS = 200
_STEP_SIZES = 0.5 ** np.arange(30)


@dataclass(frozen=True)
class SdPrior:
    """A half-t prior with three degrees of freedom on an SD: near `scale` without data, and easily overruled."""

    scale: Floats | float

    def penalty(self, variance: Floats) -> Floats:
        """-2 times the log density of the SD."""
        return 4 * np.log1p(variance / (3 * self.scale**2))

    def slope(self, variance: Floats) -> Floats:
        return 4 / (3 * self.scale**2 + variance)


@dataclass(frozen=True)
class RemlFit:
    variances: dict[str, float]
    standard_errors: dict[str, float]
    """Of the variances that were estimated."""
    solution: Solution


def fit_reml(
    model: MixedModel,
    start: Variances,
    *,
    held: Collection[str] = (),
    prior_scales: Variances | None = None,
    tolerance: float = 1e-9,
) -> RemlFit:
    """Newton steps on the average information, which may end on a variance of exactly zero.

    `held` variances stay at their start. With `prior_scales`, this finds the mode in log SD, which is never at zero,
    so that a small sample cannot claim to have no noise.
    """
    names = [name for name in model.unknowns if name not in held]
    positions = [model.unknowns.index(name) for name in names]
    prior = SdPrior(np.array([prior_scales[name] for name in names])) if prior_scales else None

    def evaluate(theta: Floats) -> tuple[float, Solution]:
        solution = model.solve({**start, **dict(zip(names, theta, strict=True))})
        penalty = np.sum(prior.penalty(theta) - np.log(theta)) if prior else 0
        return solution.criterion + float(penalty), solution

    theta = np.array([start[name] for name in names], dtype=float)
    objective, solution = evaluate(theta)
    for _ in range(_MOST_STEPS):
        gradient, information = model.derivatives(solution)
        gradient, information = gradient[positions], information[np.ix_(positions, positions)]
        if prior:
            gradient += prior.slope(theta) - 1 / theta
            information += np.diag(1 / theta**2)
        step = _newton_step(gradient, information, floor=(0.1 if prior else 0) * theta - theta)
        if -gradient @ step < tolerance:
            break
        for size in _STEP_SIZES:
            trial = np.maximum(theta + size * step, 0)
            try:
                trial_objective, trial_solution = evaluate(trial)
            except np.linalg.LinAlgError:  # the step left the rows with no variance at all
                continue
            if trial_objective < objective:
                theta, objective, solution = trial, trial_objective, trial_solution
                break
        else:
            break  # no step helps: this is the minimum, to rounding
    else:
        raise ArithmeticError(f"REML did not converge in {_MOST_STEPS} steps")
    errors = np.sqrt(2 * np.diag(linalg.pinvh(information)))
    return RemlFit(
        {**start, **dict(zip(names, theta.tolist(), strict=True))},
        dict(zip(names, errors.tolist(), strict=True)),
        solution,
    )


def _newton_step(gradient: Floats, information: Floats, floor: Floats) -> Floats:
    """The minimum of the quadratic model over steps of at least `floor`."""
    scale = np.sqrt(np.maximum(np.diag(information), 1e-12))
    # The ridge settles variances that the data cannot tell apart.
    root = linalg.cholesky(information / np.outer(scale, scale) + 1e-9 * np.eye(len(scale)))
    target = -linalg.solve_triangular(root, gradient / scale, trans="T") - root @ (floor * scale)
    return np.asarray(floor + optimize.nnls(root, target)[0] / scale)
