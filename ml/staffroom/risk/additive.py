"""The default model: shrunken linear terms and penalised splines."""

import numpy as np
import pandas as pd

from staffroom.risk.classifier import LogisticClassifier
from staffroom.risk.columns import Column, Floats
from staffroom.risk.design import Batches
from staffroom.risk.likelihood import Point, advance, at_base_rate, inverse_root
from staffroom.risk.terms import Indicator, Linear, Spline, Term, rank_spline

_FEWEST_VALUES_FOR_CURVE = 6
_BINARY_SCALE = 0.5
"""The SD of an even split. A rare yes is not scaled up, since it has less evidence, not a larger effect."""
_FIRST_VARIANCE, _PRIOR_VARIANCE = 0.05, 0.02
_LINE_DEGREES, _CURVE_DEGREES = 2.0, 1.0
"""Of the Student's t priors: most terms are small, and a few may be large."""
_INTERCEPT_PRECISION = 1e-3
_SETTLED = 0.2
"""A step of this squared length, in standard errors over all coefficients, ends the fit."""


class AdditiveLogistic(LogisticClassifier):
    """A logistic model with a penalty for every term, chosen by marginal likelihood.

    Each term's variance is drawn towards that of the other lines, or of the other curves. Probabilities average over
    the doubt in the coefficients, so they are more cautious for a row that is unlike the fitted ones.
    """

    def _terms(self, columns: list[Column], frame: pd.DataFrame) -> list[Term]:
        width = int(np.clip(len(frame) ** 0.2, 5, 10))
        terms: list[Term] = []
        for column in columns:
            n_values = len(column.values)
            if column.levels is not None:
                terms += [Indicator(column, level, _BINARY_SCALE) for level in range(n_values <= 2, n_values)]
            elif n_values > 1:
                scale = column.sd if n_values > 2 else _BINARY_SCALE * (column.values[1] - column.values[0])
                terms.append(Linear(column, column.mean, scale, stays_in_range=True))
                terms += [rank_spline(column, width)] if n_values >= _FEWEST_VALUES_FOR_CURVE else []
            terms += [Indicator(column, None, _BINARY_SCALE)] if column.has_blanks and n_values else []
        return terms

    def _estimate(self, batches: Batches, y: Floats) -> None:
        penalties = _Penalties(self._design.terms)
        point = at_base_rate(batches, y, self._design.width)
        for _ in range(50):
            # The penalties are cheap to update on the quadratic at this point, and a pass over the rows is not.
            target = point.information @ point.coefficients + point.score
            for _ in range(2):
                precisions = penalties.precisions()
                self._root = inverse_root(point.information + np.diag(precisions))
                self._beta = self._root.T @ (self._root @ target)
                penalties.update(self._beta, 1 - precisions * (self._root**2).sum(axis=0))
            step = self._beta - point.coefficients
            if step @ point.information @ step < _SETTLED:
                return

            def penalised(at: Point, precisions: Floats = precisions) -> float:
                return at.log_likelihood - float(precisions @ at.coefficients**2) / 2

            point = advance(batches, y, point, step, penalised)
        self._beta = point.coefficients

    def _log_odds(self, matrix: Floats) -> Floats:
        variance = ((self._root @ matrix) ** 2).sum(axis=0)
        return np.asarray(self._beta @ matrix / np.sqrt(1 + np.pi / 8 * variance))

    def _contrasts(self) -> dict[str, Floats]:
        """A numeric column gets the slope of the straight line through its curve, weighted by the rows."""
        contrasts = {}
        for term, place in self._design.placed:
            column = term.column
            if isinstance(term, Linear):
                weights = column.counts * (column.values - column.mean) / column.counts.sum() / column.sd**2
                contrasts[column.name] = self._design.matrix_of(column, column.values) @ weights
            elif isinstance(term, Indicator):
                contrasts[term.names[0]] = np.eye(1, self._design.width, place.start)[0] / term.scale
        return {"(Average row)": self._average, **contrasts}


class _Penalties:
    """One prior variance for each term, by MacKay's fixed point."""

    def __init__(self, terms: list[Term]) -> None:
        self._term_of = np.repeat(np.arange(len(terms)), np.array([term.width for term in terms], dtype=int))
        self._family = np.array([isinstance(term, Spline) for term in terms], dtype=int)
        self._degrees = np.where(self._family, _CURVE_DEGREES, _LINE_DEGREES)
        self._variances = np.full(len(terms), _FIRST_VARIANCE)
        self._usual = np.full(2, _FIRST_VARIANCE)

    def precisions(self) -> Floats:
        return np.concatenate([[_INTERCEPT_PRECISION], 1 / self._variances[self._term_of]])

    def update(self, coefficients: Floats, learned: Floats) -> None:
        """`learned` is how far the data, not the prior, fix each coefficient, from 0 to 1."""
        sizes = np.bincount(self._term_of, coefficients[1:] ** 2)
        evidence = np.bincount(self._term_of, learned[1:])
        typical_sizes = np.bincount(self._family, sizes * self._usual[self._family] / self._variances, 2)
        self._usual = (typical_sizes + _PRIOR_VARIANCE) / (np.bincount(self._family, evidence, 2) + 1)
        self._variances = (sizes + self._degrees * self._usual[self._family]) / (evidence + self._degrees)
