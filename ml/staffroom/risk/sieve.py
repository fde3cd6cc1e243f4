"""The paper's partially linear model: linear terms, and a cubic B-spline of one column."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from staffroom.risk.classifier import LogisticClassifier
from staffroom.risk.columns import Column, Floats, to_numbers
from staffroom.risk.design import Batches
from staffroom.risk.likelihood import Matrices, Point, advance, at_base_rate, inverse_root
from staffroom.risk.terms import Indicator, Linear, Term, regression_spline

_NEWTON_STEPS = 25
"""Where the maximum exists, steps vanish well before this. Under separation they never shrink."""
_ALIASED = 1e-10


class SieveLogistic(LogisticClassifier):
    """Fitted jointly by maximum likelihood, as R's `glm(y ~ ... + bs(smooth, df = n_bases))`.

    `smooth` defaults to the numeric column with most distinct values. Tied knots count once. After `fit`:
    `smooth_` and `knots_`; `aliased_`, the terms left out because earlier ones imply them; `log_likelihood_`; and
    `method_`, which is `firth` where the classes are separated, so that the likelihood has no maximum.
    """

    def __init__(self, smooth: str | None = None, n_bases: int = 5) -> None:
        self.smooth = smooth
        self.n_bases = n_bases

    def _terms(self, columns: list[Column], frame: pd.DataFrame) -> list[Term]:
        if self.n_bases < 3:
            raise ValueError("A cubic spline needs n_bases of 3 or more.")
        smooth = self._smooth_column(columns)
        self.smooth_, self.knots_ = smooth.name if smooth else None, np.array([])
        terms: list[Term] = []
        for column in columns:
            if column.levels is not None:
                terms += [Indicator(column, level) for level in range(1, len(column.levels))]
            elif len(column.values):
                terms += [] if column is smooth else [Linear(column, column.mean, column.sd or 1)]
                terms += [Indicator(column)] if column.has_blanks else []
        if smooth:
            shares = np.linspace(0, 1, self.n_bases - 1)[1:-1]
            knots = np.unique(np.nanquantile(to_numbers(frame.iloc[:, smooth.at]), shares))
            self.knots_ = knots[(knots > smooth.values[0]) & (knots < smooth.values[-1])]
            terms.append(regression_spline(smooth, self.knots_))
        return terms

    def _smooth_column(self, columns: list[Column]) -> Column | None:
        """A column of two values has no curve, and stays a line."""
        numeric = [one for one in columns if one.levels is None and self.smooth in (None, one.name)]
        if self.smooth is not None and not numeric:
            raise ValueError(f"smooth must name a numeric column of X, and {self.smooth} is none.")
        return max((one for one in numeric if len(one.values) > 2), key=lambda one: len(one.values), default=None)

    def _estimate(self, batches: Batches, y: Floats) -> None:
        width = self._design.width
        start = at_base_rate(batches, y, width)
        self._kept = _independent(start.information)
        names = ["(Intercept)", *(name for term in self._design.terms for name in term.names)]
        self.aliased_ = [name for name, is_kept in zip(names, self._kept, strict=True) if not is_kept]
        kept = _Kept(batches, self._kept)
        start = at_base_rate(kept, y, int(self._kept.sum())) if self.aliased_ else start
        point = _maximum_likelihood(kept, y, start)
        self.method_ = "maximum_likelihood" if point else "firth"
        point = point or _firth(kept, y, start)
        self.log_likelihood_ = point.log_likelihood
        self._beta, self._root = np.zeros(width), np.zeros((len(point.score), width))
        self._beta[self._kept], self._root[:, self._kept] = point.coefficients, inverse_root(point.information)

    def _contrasts(self) -> dict[str, Floats]:
        unit = np.eye(self._design.width)
        contrasts = {"(Intercept)": unit[0].copy()}
        for term, place in self._design.placed:
            if isinstance(term, Linear):
                contrasts["(Intercept)"][place] = -term.centre / term.scale
            for name, row, is_kept in zip(term.names, unit[place], self._kept[place], strict=True):
                if is_kept:
                    contrasts[name] = row / term.scale
        return contrasts


class _Kept:
    def __init__(self, batches: Batches, kept: NDArray[np.bool_]) -> None:
        self._batches, self._kept = batches, kept

    def __iter__(self) -> Iterator[tuple[slice, Floats]]:
        return iter(self._batches) if self._kept.all() else ((rows, one[self._kept]) for rows, one in self._batches)


def _independent(information: Floats) -> NDArray[np.bool_]:
    """Which terms the earlier ones leave something of."""
    left, kept = information.copy(), np.zeros(len(information), dtype=bool)
    for at in range(len(left)):
        if left[at, at] > _ALIASED * max(information[at, at], _ALIASED * information[0, 0]):
            kept[at] = True
            left -= np.outer(left[at], left[at] / left[at, at])
    return kept


def _maximum_likelihood(batches: Matrices, y: Floats, point: Point) -> Point | None:
    with suppress(np.linalg.LinAlgError):
        for _ in range(_NEWTON_STEPS):
            root = inverse_root(point.information)
            step = root.T @ (root @ point.score)
            point = advance(batches, y, point, step, lambda at: at.log_likelihood)
            if abs(step).max() < 1e-5:  # what is left is about the square of the last step
                return point
    return None


def _firth(batches: Matrices, y: Floats, point: Point) -> Point:
    """The mode under Jeffreys' prior, which is always finite."""

    def penalised(at: Point) -> float:
        sign, log_determinant = np.linalg.slogdet(at.information)
        return at.log_likelihood + log_determinant / 2 if sign > 0 else -np.inf

    for _ in range(500):
        root, score, information = inverse_root(point.information), point.score.copy(), point.information.copy()
        for _, matrix in batches:
            risk = expit(point.coefficients @ matrix)
            leverage = ((root @ matrix) ** 2).sum(axis=0) * risk * (1 - risk)
            score += matrix @ (leverage * (0.5 - risk))
            information += (matrix * leverage * risk * (1 - risk)) @ matrix.T
        step = np.linalg.solve(information, score).astype(float)
        before, point = point, advance(batches, y, point, step, penalised)
        if step @ score < 1e-12 or point is before:
            break
    return point
