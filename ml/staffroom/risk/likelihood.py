"""The logistic likelihood, and the safe Newton step that every fit takes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack
from scipy.special import expit

from staffroom.risk.columns import Floats

Matrices = Iterable[tuple[slice, Floats]]


@dataclass(frozen=True)
class Point:
    coefficients: Floats
    log_likelihood: float
    score: Floats
    information: Floats


def evaluate(batches: Matrices, y: Floats, coefficients: Floats) -> Point:
    width = len(coefficients)
    log_likelihood, score, information = 0.0, np.zeros(width), np.zeros((width, width))
    for rows, matrix in batches:
        log_odds = coefficients @ matrix
        risk = expit(log_odds)
        weighted = matrix * np.sqrt(risk * (1 - risk))
        softplus = np.maximum(log_odds, 0) + np.log1p(np.exp(-abs(log_odds)))  # logaddexp is four times slower
        log_likelihood += float(y[rows] @ log_odds - softplus.sum())
        score += matrix @ (y[rows] - risk)
        information += weighted @ weighted.T
    return Point(coefficients, log_likelihood, score, information)


def at_base_rate(batches: Matrices, y: Floats, width: int) -> Point:
    coefficients = np.zeros(width)
    coefficients[0] = np.log(y.mean() / (1 - y.mean()))
    return evaluate(batches, y, coefficients)


def advance(batches: Matrices, y: Floats, start: Point, step: Floats, objective: Callable[[Point], float]) -> Point:
    """Halve the step until it loses nothing but rounding."""
    before = objective(start)
    for halvings in range(30):
        point = evaluate(batches, y, start.coefficients + step / 2**halvings)
        if objective(point) >= before - 1e-11 * (1 + abs(before)):
            return point
    return start


def inverse_root(precision: Floats) -> Floats:
    """The lower triangle R for which R'R is the inverse."""
    root, failure = lapack.dpotrf(precision, lower=True)
    if failure:
        raise np.linalg.LinAlgError("the information matrix is singular")
    return np.asarray(lapack.dtrtri(root, lower=True, overwrite_c=True)[0])
