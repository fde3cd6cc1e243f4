"""What both models share: scikit-learn's interface, and the tables that describe a fit."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, ndtr
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import ThreadpoolController

from staffroom.intervals import Z_90
from staffroom.risk.columns import Column, Floats, describe_columns
from staffroom.risk.design import Batches, Design
from staffroom.risk.terms import Spline, Term

_Method = TypeVar("_Method")
_FEWEST_GROUPS = 20
_CURVE_POINTS = 41
# numpy and scipy each bring a pool of threads, and on matrices this small the two fight: fits take five times as long.
_on_one_thread: Callable[[_Method], _Method] = ThreadpoolController().wrap(limits=1, user_api="blas")


class LogisticClassifier(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """Takes a DataFrame with text, numbers and blanks. The event is the later of the two classes in sorted order."""

    _beta: Floats
    _root: Floats
    """R'R is the covariance of `_beta`."""

    @abstractmethod
    def _terms(self, columns: list[Column], frame: pd.DataFrame) -> list[Term]: ...

    @abstractmethod
    def _estimate(self, batches: Batches, y: Floats) -> None: ...

    @abstractmethod
    def _contrasts(self) -> dict[str, Floats]:
        """Each reported coefficient as a combination of the fitted ones."""

    def _log_odds(self, matrix: Floats) -> Floats:
        return self._beta @ matrix

    @_on_one_thread
    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Rows of one group, such as one exam paper, rise and fall together, which widens the standard errors."""
        frame, labels = _as_frame(X), np.asarray(y).ravel()
        if len(labels) != len(frame) or pd.isna(labels).any():
            raise ValueError("y needs one known outcome for each row of X.")
        self.classes_ = np.unique(labels)
        if len(self.classes_) != 2:
            raise ValueError(f"y needs two classes, and has {len(self.classes_)} class(es).")
        self.n_features_in_ = frame.shape[1]
        self._labels = frame.columns
        columns = describe_columns(frame)
        self._design = Design(columns, self._terms(columns, frame))
        batches, events = Batches(self._design, frame), (labels == self.classes_[1]).astype(float)
        self._estimate(batches, events)
        self._average = sum(matrix.sum(axis=1) for _, matrix in batches) / len(frame)
        self._error_roots = [self._root] if groups is None else self._with_groups(batches, events, np.asarray(groups))
        return self

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        return np.asarray(self._labels, dtype=object)

    @_on_one_thread
    def decision_function(self, X: Any) -> Floats:
        return np.concatenate([self._log_odds(matrix) for _, matrix in self._batches(X)])

    def predict_proba(self, X: Any) -> Floats:
        log_odds = self.decision_function(X)
        return np.asarray(expit(np.column_stack([-log_odds, log_odds])))

    def predict(self, X: Any) -> NDArray[Any]:
        is_event = self.decision_function(X) > 0
        return np.asarray(self.classes_[is_event.astype(int)])

    def contributions(self, X: Any) -> pd.DataFrame:
        """What each column adds to a row's log-odds, against the average fitted row."""
        check_is_fitted(self)
        weights = np.zeros((self.n_features_in_, len(self._beta)))
        for term, place in self._design.placed:
            weights[term.column.at, place] = self._beta[place]
        parts = np.concatenate([(weights @ matrix).T for _, matrix in self._batches(X)])
        return pd.DataFrame(parts - weights @ self._average, columns=self._labels)

    @_on_one_thread
    def coefficients(self) -> pd.DataFrame:
        """In log-odds for one unit of the column. The odds ratio has a 90% interval."""
        check_is_fitted(self)
        contrasts = self._contrasts()
        estimate, se = self._estimates(np.column_stack(list(contrasts.values())))
        with np.errstate(over="ignore"):
            odds = {name: np.exp(estimate + side * Z_90 * se) for name, side in (("", 0), ("_low", -1), ("_high", 1))}
        table = {"term": list(contrasts), "estimate": estimate, "se": se, "p_value": 2 * ndtr(-abs(estimate / se))}
        return pd.DataFrame(table | {f"odds_ratio{name}": values for name, values in odds.items()})

    @_on_one_thread
    def curves(self) -> pd.DataFrame:
        """Each smooth column's effect on the log-odds, against its average, with a 90% band.

        The low-risk range is the stretch below the average around the point where the whole band is lowest.
        There is none where the band never leaves the average.
        """
        check_is_fitted(self)
        curves = [self._curve(term.column) for term in self._design.terms if isinstance(term, Spline)]
        names = ["term", "x", "effect", "effect_low", "effect_high", "is_low_risk"]
        return pd.concat(curves, ignore_index=True) if curves else pd.DataFrame(columns=names)

    def _curve(self, column: Column) -> pd.DataFrame:
        evenly = np.linspace(column.values[0], column.values[-1], _CURVE_POINTS)
        x = np.unique([float(f"{value:.6g}") for value in (*evenly, *column.quantiles(_CURVE_POINTS))])
        x = column.values if len(column.values) <= _CURVE_POINTS else x
        average = self._design.matrix_of(column, column.values) @ column.counts / column.counts.sum()
        effect, se = self._estimates(self._design.matrix_of(column, x) - average[:, None])
        high, stretch = effect + Z_90 * se, np.cumsum(effect >= 0)
        is_low_risk = (effect < 0) & (stretch == stretch[high.argmin()]) & (high.min() < 0)
        band = {"effect": effect, "effect_low": effect - Z_90 * se, "effect_high": high}
        return pd.DataFrame({"term": column.name, "x": x, **band, "is_low_risk": is_low_risk})

    def _estimates(self, contrasts: Floats) -> tuple[Floats, Floats]:
        is_used = contrasts.any(axis=1)  # a curve has few of a wide table's coefficients
        errors = [np.linalg.norm(root[:, is_used] @ contrasts[is_used], axis=0) for root in self._error_roots]
        return self._beta @ contrasts, np.max(errors, axis=0)

    def _with_groups(self, batches: Batches, y: Floats, groups: NDArray[Any]) -> list[Floats]:
        """The sandwich estimate too. The larger error is reported."""
        codes, names = pd.factorize(groups, use_na_sentinel=False)
        scores = np.zeros((len(self._beta), len(names)))
        for rows, matrix in batches:
            residuals = y[rows] - expit(self._beta @ matrix)
            scores += [np.bincount(codes[rows], term * residuals, len(names)) for term in matrix]
        sandwich = np.linalg.qr(scores.T, mode="r") @ self._root.T @ self._root
        return [self._root, sandwich] if len(names) >= _FEWEST_GROUPS else [self._root]

    def _batches(self, X: Any) -> Batches:
        check_is_fitted(self)
        frame = _as_frame(X)
        if not isinstance(X, pd.DataFrame):
            frame.columns = self._labels  # refuses another number of columns
        if not frame.columns.equals(self._labels):
            if absent := [str(name) for name in self._labels if name not in frame.columns]:
                raise ValueError(f"X lacks columns that the model was fitted on: {', '.join(absent)}.")
            frame = frame[self._labels]
        return Batches(self._design, frame)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        tags.classifier_tags.multi_class = False
        return tags


def _as_frame(X: Any) -> pd.DataFrame:
    frame = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X)
    if not frame.columns.is_unique or frame.shape[1] == 0:
        raise ValueError("X needs at least one column, and a different name for each.")
    return frame
