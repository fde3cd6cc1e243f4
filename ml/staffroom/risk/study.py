"""Fitting both models to a data set, and judging them on rows that they have not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from staffroom.risk import metrics
from staffroom.risk.additive import AdditiveLogistic
from staffroom.risk.classifier import LogisticClassifier
from staffroom.risk.columns import Floats
from staffroom.risk.outputs import Output, UnusableError, finding
from staffroom.risk.sieve import SieveLogistic

Mask = NDArray[np.bool_]
Split = tuple[Mask, Mask]
"""The rows to fit, and the rows to predict."""

FEWEST_EVENTS = 10
_FEWEST_PUPILS = 5
_MOST_THRESHOLDS = 200
_MOST_GROUPS = 6


@dataclass(frozen=True)
class Dataset:
    predictors: pd.DataFrame
    y: Floats
    pupils: NDArray[np.intp]
    splits: list[Split]
    smooth: str | None
    traits: pd.DataFrame
    """The columns by which errors are compared."""
    papers: NDArray[np.intp] | None = None
    simple_rules: dict[str, pd.Series] = field(default_factory=dict)
    """What people would go by without a model."""


@dataclass(frozen=True)
class Trial:
    """One model on the held-out rows."""

    rows: Mask
    risk: Floats
    flagged: Floats
    estimates: dict[str, metrics.Estimate]
    fits: list[LogisticClassifier]


@dataclass(frozen=True)
class Study:
    model: LogisticClassifier
    trial: Trial
    threshold: float
    outputs: list[Output]


def has_enough_events(y: Floats) -> bool:
    return bool(min(y.sum(), len(y) - y.sum()) >= FEWEST_EVENTS)


def require_events(y: Floats, pupils: NDArray[np.intp]) -> None:
    if not has_enough_events(y):
        kind = "risk_too_few_events" if 0 < y.sum() < len(y) else "risk_one_class"
        raise UnusableError(kind, int(y.sum()), len(y), FEWEST_EVENTS)
    failing, passing = (len(np.unique(pupils[y == outcome])) for outcome in (1, 0))
    if min(failing, passing) < _FEWEST_PUPILS:
        raise UnusableError("risk_too_few_pupils", failing, passing, _FEWEST_PUPILS)


def pupil_folds(pupils: NDArray[np.intp], y: Floats, n_folds: int) -> NDArray[np.intp]:
    """A pupil's rows stay together, and those who fail are dealt out evenly."""
    failures = np.bincount(pupils, y)
    order = np.lexsort((np.random.default_rng(0).random(len(failures)), failures))
    return np.asarray(np.argsort(order) % n_folds)[pupils]


def cross_validation(pupils: NDArray[np.intp], y: Floats, n_folds: int) -> list[Split]:
    folds = pupil_folds(pupils, y, n_folds)
    return [(folds != fold, folds == fold) for fold in np.unique(folds)]


def run_study(data: Dataset) -> Study:
    models = {"additive": AdditiveLogistic(), "sieve": SieveLogistic(data.smooth)}
    trials = {name: _try(model, data.predictors, data) for name, model in models.items()}
    trials |= {name: _try(AdditiveLogistic(), rule.to_frame(), data) for name, rule in data.simple_rules.items()}
    outputs: list[Output] = []
    for name, trial in trials.items():
        tables = list(
            _held_out_tables(trial, data, {rule: trials[rule] for rule in data.simple_rules if name in models})
        )
        if name in models:
            tables += _in_sample_tables(models[name].fit(data.predictors, data.y, data.papers), data)
        outputs += [(output, table.assign(model=name)) for output, table in tables]
    trial = trials["additive"]
    return Study(models["additive"], trial, metrics.youden_threshold(data.y[trial.rows], trial.risk), outputs)


def _try(model: LogisticClassifier, predictors: pd.DataFrame, data: Dataset) -> Trial:
    all_risks, fits = np.full(len(data.y), np.nan), []
    for seen, unseen in data.splits:
        fits.append(clone(model).fit(predictors[seen], data.y[seen]))
        all_risks[unseen] = fits[-1].predict_proba(predictors[unseen])[:, 1]
    rows = ~np.isnan(all_risks)
    y, risk, flagged = data.y[rows], all_risks[rows], np.zeros(rows.sum())
    # A threshold flatters the rows that chose it, so each pupil is flagged by one that other pupils chose.
    for others, own in cross_validation(data.pupils[rows], y, 5):
        flagged[own] = risk[own] > metrics.youden_threshold(y[others], risk[others])
    return Trial(rows, risk, flagged, _estimates(y, risk, flagged), fits)


def _held_out_tables(trial: Trial, data: Dataset, rivals: dict[str, Trial]) -> Iterator[Output]:
    y, papers = data.y[trial.rows], None if data.papers is None else data.papers[trial.rows]
    estimates = dict(trial.estimates)
    for name, rival in rivals.items():
        theirs = rival.estimates
        estimates |= {f"{key}_minus_{name}": estimates[key] - theirs[key] for key in ("auc", "log_loss", "youden")}
        as_many = np.argsort(np.argsort(-trial.risk, kind="stable")) < rival.flagged.sum()
        estimates[f"sensitivity_at_length_of_{name}"] = metrics.mean(as_many.astype(float), y)
    yield from _judged("held_out", y, trial.risk, estimates, papers)
    summed = {"n_failed": y, "n_flagged": trial.flagged, "n_caught": y * trial.flagged, "expected": trial.risk}
    for trait, values in data.traits[trial.rows].items():
        codes, names = pd.factorize(values, sort=True)
        if 2 <= len(names) <= _MOST_GROUPS:
            # A blank's code is -1, and it is in no group.
            sums = {name: np.bincount(codes + 1, column)[1:] for name, column in {"n": None, **summed}.items()}
            yield "groups", pd.DataFrame({"group_name": list(names), **sums, "attribute": str(trait)})


def _in_sample_tables(model: LogisticClassifier, data: Dataset) -> Iterator[Output]:
    yield "coefficients", model.coefficients().assign(method=getattr(model, "method_", "penalised"))
    yield "curves", model.curves()
    if isinstance(model, SieveLogistic):
        risk = model.predict_proba(data.predictors)[:, 1]
        flagged = (risk > metrics.youden_threshold(data.y, risk)).astype(float)
        yield from _judged("in_sample", data.y, risk, _estimates(data.y, risk, flagged), data.papers)
        if model.method_ == "firth":
            yield finding("risk_separation")
        if model.aliased_:
            yield finding("risk_aliased", ", ".join(model.aliased_))


def _estimates(y: Floats, risk: Floats, flagged: Floats) -> dict[str, metrics.Estimate]:
    scores = {"auc": metrics.auc, "log_loss": metrics.log_loss, "brier": metrics.brier}
    estimates = {name: score(y, risk) for name, score in scores.items()}
    return estimates | {"fail_rate": metrics.mean(y), "mean_risk": metrics.mean(risk)} | metrics.flag_rates(y, flagged)


def _judged(
    basis: str, y: Floats, risk: Floats, estimates: dict[str, metrics.Estimate], papers: NDArray[np.intp] | None
) -> Iterator[Output]:
    curve = metrics.threshold_curve(y, risk)
    statistic, p_value = metrics.hosmer_lemeshow(y, risk, in_sample=basis == "in_sample")
    figures = [(name, estimate.value, estimate.se(papers)) for name, estimate in estimates.items()]
    figures += [("hosmer_lemeshow", statistic, np.nan), ("hosmer_lemeshow_p", p_value, np.nan)]
    figures += [("threshold", curve["threshold"][curve["is_chosen"]].item(), np.nan)]
    table = pd.DataFrame(figures, columns=["metric", "value", "se"]).assign(n=len(y))
    yield "metrics", table.assign(metric="in_sample_" + table["metric"]) if basis == "in_sample" else table
    is_shown = curve.index.isin(np.linspace(0, len(curve) - 1, _MOST_THRESHOLDS).round()) | curve["is_chosen"]
    yield "thresholds", curve[is_shown].assign(basis=basis)
    yield "calibration", metrics.calibration(y, risk).assign(basis=basis)
