"""How good a set of probabilities is. `y` is 1 for a failure, and a row is flagged above the threshold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import chdtrc, xlogy

from staffroom.risk.columns import Floats


@dataclass(frozen=True)
class Estimate:
    value: float
    influence: Floats
    """How far each row moves the value."""

    def se(self, groups: ArrayLike | None = None) -> float:
        """Rows of one group count as one piece of evidence, unless that would narrow the interval."""
        parts = [self.influence]
        if groups is not None:
            parts.append(np.bincount(pd.factorize(np.asarray(groups))[0], self.influence).astype(float))
        return max(float(np.sqrt(part @ part * len(part) / max(len(part) - 1, 1))) for part in parts)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.influence - other.influence)


def mean(values: Floats, among: Floats | None = None) -> Estimate:
    weights = np.ones(len(values)) if among is None else among
    if not weights.any():
        return Estimate(np.nan, np.zeros(len(values)))
    value = float(values @ weights / weights.sum())
    return Estimate(value, weights * (values - value) / weights.sum())


def auc(y: Floats, risk: Floats) -> Estimate:
    """With DeLong's placements as the influence."""
    codes = np.unique(risk, return_inverse=True)[1]
    tied = [np.bincount(codes, counted) for counted in (y, 1 - y)]
    failures_below, passes_below = ((counts.cumsum() - counts / 2) / max(counts.sum(), 1) for counts in tied)
    placements = np.where(y == 1, passes_below[codes], failures_below[codes])
    failing, passing = mean(placements, y), mean(placements, 1 - y)
    return Estimate(failing.value, failing.influence - passing.influence)


def log_loss(y: Floats, risk: Floats) -> Estimate:
    return mean(-xlogy(1, np.clip(np.where(y == 1, risk, 1 - risk), 1e-15, 1)))


def brier(y: Floats, risk: Floats) -> Estimate:
    return mean((y - risk) ** 2)


def flag_rates(y: Floats, flagged: Floats) -> dict[str, Estimate]:
    sensitivity, false_alarms = mean(flagged, y), mean(flagged, 1 - y)
    return {
        "sensitivity": sensitivity,
        "specificity": mean(1 - flagged, 1 - y),
        "youden": sensitivity - false_alarms,
        "precision": mean(y, flagged),
        "accuracy": mean((y == flagged).astype(float)),
        "flagged_share": mean(flagged),
    }


def threshold_curve(y: Floats, risk: Floats) -> pd.DataFrame:
    """The confusion matrix midway between each two probabilities: ROC, sensitivity, specificity and Youden curves."""
    return pd.DataFrame(_threshold_curve(y, risk))


def youden_threshold(y: Floats, risk: Floats) -> float:
    curve = _threshold_curve(y, risk)
    return float(curve["threshold"][curve["is_chosen"]].item())


def _threshold_curve(y: Floats, risk: Floats) -> dict[str, NDArray[Any]]:
    values, codes = np.unique(risk.round(12), return_inverse=True)
    fn, tn = (np.concatenate([[0], np.bincount(codes, counted).cumsum()]).astype(int) for counted in (y, 1 - y))
    tp, fp = fn[-1] - fn, tn[-1] - tn
    sensitivity, specificity = tp / max(fn[-1], 1), tn / max(tn[-1], 1)
    youden = sensitivity + specificity - 1
    return {
        "threshold": np.concatenate([[0], (values[1:] + values[:-1]) / 2, [1]]),
        **{"tp": tp, "fp": fp, "tn": tn, "fn": fn, "sensitivity": sensitivity, "specificity": specificity},
        "youden": youden,
        "accuracy": (tp + tn) / len(y),
        # Of equals, the one that flags fewest.
        "is_chosen": np.arange(len(youden)) == np.flatnonzero(youden >= youden.max() - 1e-12)[-1],
    }


def calibration(y: Floats, risk: Floats, n_bins: int = 10) -> pd.DataFrame:
    """Tenths of the rows by probability. Equal probabilities stay together."""
    rounded = risk.round(12)
    edges = np.unique(np.quantile(rounded, np.linspace(0, 1, n_bins + 1)))[1:-1]
    bins = np.unique(np.searchsorted(edges, rounded), return_inverse=True)[1]
    counts = {"n": np.bincount(bins), "observed": np.bincount(bins, y), "expected": np.bincount(bins, risk)}
    return pd.DataFrame({"bin": np.arange(bins.max() + 1) + 1, **counts})


def hosmer_lemeshow(y: Floats, risk: Floats, *, in_sample: bool = True) -> tuple[float, float]:
    """The statistic and its p-value. A fit to the same rows uses up two degrees of freedom."""
    bins = calibration(y, risk)
    variance = np.maximum(bins["expected"] * (1 - bins["expected"] / bins["n"]), 1e-12)
    statistic = float(((bins["observed"] - bins["expected"]) ** 2 / variance).sum())
    degrees = len(bins) - 2 * in_sample
    return statistic, float(chdtrc(degrees, statistic)) if degrees > 0 else np.nan
