"""A survey: a probability for every row, out-of-fold where the outcome is known."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from staffroom.risk.outputs import Output, UnusableError, finding
from staffroom.risk.reasons import reasons
from staffroom.risk.study import Dataset, Study, cross_validation, require_events, run_study
from staffroom.risk.survey_table import Survey, giveaways
from staffroom.wording import Wording

_COMPARED = ("sex", "boarding", "residence")


def fit_survey(survey: Survey) -> Iterator[Output]:
    """The rows are indexed by file_id and file_row."""
    outcome, y = survey.outcome()
    known = ~np.isnan(y)
    id_column = _id_column(survey)
    places = survey.cells.index.to_frame(index=False)
    ids = survey.read(id_column, "id") if id_column else pd.Series(None, survey.cells.index, dtype=object)
    if (n_repeats := ids[known].dropna().duplicated().sum()) > 0:
        yield finding("survey_ids_repeat", n_repeats)
    # A row that was pasted twice must not be on both sides of a fold.
    as_typed = pd.util.hash_pandas_object(survey.cells, index=False).astype(str)
    pupils = pd.factorize(ids.fillna(as_typed)[known], sort=True)[0]
    require_events(y[known], pupils)
    predictors = survey.predictors([outcome, *filter(None, [id_column])], known)
    if leaks := giveaways(predictors[known], y[known]):
        raise UnusableError("survey_giveaway", ", ".join(leaks), outcome)
    _require_answers(predictors, known)
    roles = {str(header): _private_role(survey, str(header), values) for header, values in predictors.items()}
    splits = cross_validation(pupils, y[known], 10 if known.sum() < 5000 else 5)
    study = run_study(
        Dataset(
            predictors=predictors[known],
            y=y[known],
            pupils=pupils,
            splits=splits,
            smooth=_smooth_column(survey, predictors),
            traits=predictors.loc[known, [name for name, role in roles.items() if role in _COMPARED]].map(_shown),
        )
    )
    yield from study.outputs
    risk, contributions = _predict(study, predictors, known, [unseen for _, unseen in splits])
    sayable = contributions[[name for name, role in roles.items() if role is None]]
    yield (
        "scores",
        places.assign(
            student_id=np.where(ids.isna(), "#" + places["file_row"].astype(str), ids),
            failed=pd.array(y).astype("boolean"),
            probability=risk,
            flagged=risk > study.threshold,
            **_reasons(predictors, sayable),
        ),
    )


def _id_column(survey: Survey) -> str | None:
    if survey.settings.id:
        return survey.column(survey.settings.id)
    return next((str(header) for header in survey.cells if survey.has_role("id", [str(header)])), None)


def _smooth_column(survey: Survey, predictors: pd.DataFrame) -> str | None:
    smooth = survey.column(survey.settings.smooth) if survey.settings.smooth else None
    if smooth and (smooth not in predictors or predictors[smooth].dtype != float):
        raise UnusableError("survey_smooth_not_numeric", smooth)
    return smooth


def _require_answers(predictors: pd.DataFrame, known: np.ndarray) -> None:
    """A second file with other headers would get forecasts from blanks alone."""
    usually_blank = predictors[known].isna().mean()
    for _, rows in predictors[~known].groupby("file_id"):
        is_absent = rows.isna().all() & (usually_blank ** len(rows) < 0.001)
        if len(rows) >= 5 and is_absent.any():
            raise UnusableError("survey_answers_absent", ", ".join(rows.columns[is_absent]))


def _private_role(survey: Survey, header: str, values: pd.Series) -> str | None:
    answers = [] if values.dtype == float else [str(level) for level in values.cat.categories]
    for role in (*_COMPARED, "private"):
        if survey.has_role(role, [header]) or survey.has_role(f"{role}_value", answers):
            return role
    is_listed = any(header == one or header.startswith(f"{one}(") for one in survey.columns(survey.settings.private))
    return "private" if is_listed else None


def _predict(
    study: Study, predictors: pd.DataFrame, known: np.ndarray, folds: list[np.ndarray]
) -> tuple[np.ndarray, pd.DataFrame]:
    risk, parts = np.empty(len(known)), np.empty(predictors.shape)
    positions = [np.flatnonzero(~known), *(np.flatnonzero(known)[fold] for fold in folds)]
    for model, rows in zip([study.model, *study.trial.fits], positions, strict=True):
        risk[rows] = model.predict_proba(predictors.iloc[rows])[:, 1]
        parts[rows] = model.contributions(predictors.iloc[rows])
    return risk, pd.DataFrame(parts, columns=predictors.columns)


def _reasons(predictors: pd.DataFrame, contributions: pd.DataFrame) -> dict[str, list[str]]:
    usual = predictors.select_dtypes(float).loc[:, lambda numbers: numbers.nunique() > 2].median()
    # Without the number and the punctuation that 问卷星 puts around a question.
    questions = {name: re.sub(r"^\d+[、.．]\s*(?=\D)|[:：?？\s]+(?=$|\()", "", str(name)) for name in predictors}

    def phrase(say: Wording, term: str, value: object) -> str:
        if (answer := _shown(value)) is None:
            return say("reason.unanswered", question=questions[term])
        key = "reason.number" if term in usual else "reason.answer"
        return say(key, question=questions[term], answer=answer, usual=_shown(usual.get(term)))

    return reasons(contributions, predictors, phrase)


def _shown(answer: object) -> str | None:
    if isinstance(answer, float):
        return None if np.isnan(answer) else f"{answer:.6g}"
    return None if answer is None else str(answer)
