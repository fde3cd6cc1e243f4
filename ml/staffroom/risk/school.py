"""One school: each pupil's risk of failing the next exam in each subject."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from staffroom.risk.columns import Floats
from staffroom.risk.outputs import Output, UnusableError, finding
from staffroom.risk.reasons import reasons
from staffroom.risk.study import Dataset, Split, cross_validation, has_enough_events, require_events, run_study
from staffroom.wording import Wording

PREDICTORS = [
    "usual_z", "usual_margin", "trend", "other_z", "missed_papers", "times_late", "times_truant", "spending_ratio",
    "subject",
]  # fmt: skip
_TRAITS = ["sex", "boarding", "residence"]
_MOST_TEST_PERIODS = 3
_NEAR_PASS = 0.1


def fit_school(features: pd.DataFrame) -> Iterator[Output]:
    features = features.astype(dict.fromkeys(["subject", *_TRAITS], "category"))  # or every fit hashes the text
    past, upcoming = features[features["failed"].notna()], features[features["is_next"]]
    y, pupils = past["failed"].to_numpy(float), pd.factorize(past["student_id"])[0]
    try:
        if past.empty:
            raise UnusableError("risk_no_history")
        require_events(y, pupils)
    except UnusableError as error:
        yield finding(*error.args)
        return
    if not (splits := _later_exams(past["occasion"].to_numpy(float), y)):
        splits = cross_validation(pupils, y, 5)
        yield finding("risk_no_later_exam")
    known = [name for name in PREDICTORS if past[name].nunique() > 1]
    study = run_study(
        Dataset(
            predictors=past[known],
            y=y,
            pupils=pupils,
            splits=splits,
            smooth="usual_z" if "usual_z" in known else None,
            traits=past[_TRAITS],
            papers=past.groupby(["occasion", "cohort", "subject"], observed=True).ngroup().to_numpy().astype(np.intp),
            simple_rules={"failed_last_time": past["failed_last"].astype(float), "last_score": past["last_share"]},
        )
    )
    yield from study.outputs
    if not upcoming.empty:
        risk = study.model.predict_proba(upcoming)[:, 1]
        scores = (
            upcoming[["student_id", "subject"]].astype(str).assign(probability=risk, flagged=risk > study.threshold)
        )
        fail_rates = pd.Series(y).groupby(past["subject"].array, observed=True).mean()
        hard_subjects = set(fail_rates.index[fail_rates > y.mean()])
        yield "scores", scores.assign(**_reasons(upcoming, study.model.contributions(upcoming), hard_subjects))


def _later_exams(occasions: Floats, y: Floats) -> list[Split]:
    """The later half of the exams, in up to three periods, each predicted from all exams before it."""
    distinct = np.unique(occasions)
    later = [start for start in distinct[len(distinct) // 2 :] if has_enough_events(y[occasions < start])]
    if not later or not has_enough_events(y[occasions >= later[0]]):
        return []
    periods = np.array_split(later, min(len(later), _MOST_TEST_PERIODS))
    return [(occasions < period[0], np.isin(occasions, period)) for period in periods]


def _reasons(pupils: pd.DataFrame, contributions: pd.DataFrame, hard_subjects: set[str]) -> dict[str, list[str]]:
    """A term is a reason only where its wording is true of the pupil."""
    parts = contributions.reindex(columns=PREDICTORS, fill_value=0.0).set_index(pupils.index)
    parts["usual_z"] += parts.pop("usual_margin")
    is_true = {
        "usual_z": (pupils["usual_z"] < 0) | (pupils["usual_margin"] < _NEAR_PASS),
        "trend": pupils["trend"] < -0.1,
        "other_z": pupils["other_z"] < 0,
        "missed_papers": pupils["missed_papers"] > 0,
        "times_late": pupils["times_late"] > 0,
        "times_truant": pupils["times_truant"] > 0,
        "spending_ratio": (pupils["spending_ratio"] - 1).abs() > 0.25,
        "subject": pupils["subject"].isin(hard_subjects),
    }
    parts = parts.assign(**{term: parts[term].where(holds.fillna(False), 0) for term, holds in is_true.items()})
    # Rounded as they are shown, so that few phrases need to be worded.
    shown = pupils.assign(usual_z=pupils["usual_share"], trend=-pupils["trend"].round(1), other_z=0, subject=0)
    figures = shown[parts.columns].astype(float).fillna(0).round(2)
    figures["usual_z"] = figures["usual_z"].where(pupils["usual_margin"] < _NEAR_PASS)
    return reasons(parts, figures, _phrase)


def _phrase(say: Wording, term: str, figure: float) -> str:
    """The usual share of the marks is blank where it is well above the pass."""
    return say("reason.below_year_group") if np.isnan(figure) else say(f"reason.{term}", figure=figure)
