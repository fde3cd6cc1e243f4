"""Both stages for one school. The arguments are its rows of the dbt models of those names."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from staffroom.replacement.arrays import cell_design, pupil_sums
from staffroom.replacement.baseline import N_PATTERNS, PREDICTORS, CellMeans, average_cells, fit_pupil_slopes
from staffroom.replacement.comparison import chance_of_being_best, compare_teachers
from staffroom.replacement.contribution import USUAL_FACTOR, Contributions
from staffroom.replacement.posterior import PRIOR_SD, TeacherPosterior
from staffroom.warehouse.fitting import Output

_TEACHER = ["subject", "teacher_id"]


@dataclass(frozen=True)
class _Stages:
    slopes: pd.DataFrame
    """Of class means, by subject and pattern."""
    means: CellMeans
    contributions: Contributions | None
    """None where no cell is credited to anyone."""


def fit_school(
    cells: pd.DataFrame,
    cell_statistics: pd.DataFrame,
    cell_teachers: pd.DataFrame,
    teacher_subjects: pd.DataFrame,
    candidate_pools: pd.DataFrame,
) -> Iterator[Output]:
    teachers = teacher_subjects.reset_index(drop=True)
    stages = _fit_stages(cells, cell_statistics, cell_teachers, teachers, _subjects(cells, teachers))
    yield "slopes", stages.slopes
    if fit := stages.contributions:
        posterior, variances, differ = fit.posterior(), fit.variances, fit.teachers_differ()
        teachers["at_fitted_variances"] = fit.at_fitted_variances
        of_classes, of_campuses = fit.lasting_effects()
        yield "cell_effects", cells[["cell_id"]].assign(class_effect=of_classes, campus_effect=of_campuses)
        yield "parts", _parts(cells, teachers, stages.means, fit)
    else:
        variances, differ = {"teacher": PRIOR_SD**2}, False
        spread = variances["teacher"] * np.eye(len(teachers))
        posterior = TeacherPosterior(np.ones(1), np.zeros((1, len(teachers))), spread[None])
        teachers["at_fitted_variances"] = 0.0
    components = pd.DataFrame({"component": list(variances), "variance": list(variances.values())})
    yield "variances", components.assign(teachers_differ=differ, repeat_factor=fit.repeat_factor if fit else 1)
    yield from _compare_subjects(teachers, candidate_pools, posterior)


def fit_splits(
    split_cells: pd.DataFrame,
    cells: pd.DataFrame,
    fold_statistics: pd.DataFrame,
    cell_teachers: pd.DataFrame,
    teacher_subjects: pd.DataFrame,
) -> Iterator[Output]:
    """The same fit again for each split, without its held-out cells, and without its pupils in any other cell."""
    subjects = _subjects(cells, teacher_subjects)
    for split, seen in split_cells[~split_cells["is_held_out"]].groupby("split"):
        statistics = fold_statistics[
            fold_statistics["cell_id"].isin(seen["cell_id"]) & (fold_statistics["fold"] != split)
        ]
        own_cells, credits = (table[table["cell_id"].isin(statistics["cell_id"])] for table in (cells, cell_teachers))
        teachers = credits[_TEACHER].drop_duplicates()
        stages = _fit_stages(own_cells, statistics, credits, teachers, subjects)
        if stages.contributions:
            yield "slopes", stages.slopes.assign(split=str(split))
            yield "estimates", teachers.assign(split=str(split), estimate=stages.contributions.at_fitted_variances)


def _subjects(cells: pd.DataFrame, teachers: pd.DataFrame) -> pd.Index:
    names: list[str] = sorted({*cells["subject"], *teachers["subject"]})
    return pd.Index(names)


def _fit_stages(
    cells: pd.DataFrame, statistics: pd.DataFrame, credits: pd.DataFrame, teachers: pd.DataFrame, subjects: pd.Index
) -> _Stages:
    sums = pupil_sums(cells, statistics, subjects)
    among_classmates = fit_pupil_slopes(sums, len(subjects))
    means = average_cells(sums, among_classmates)
    fit = None if credits.empty else Contributions(means, cell_design(cells, credits, teachers))
    slopes = among_classmates.slopes * (fit.class_factors if fit else USUAL_FACTOR)
    keys = pd.MultiIndex.from_product([subjects, range(N_PATTERNS)], names=["subject", "pattern"])
    return _Stages(pd.DataFrame(slopes.reshape(-1, len(PREDICTORS)), keys, list(PREDICTORS)).reset_index(), means, fit)


def _parts(cells: pd.DataFrame, teachers: pd.DataFrame, means: CellMeans, fit: Contributions) -> pd.DataFrame:
    teacher, cell, expected, weight = fit.evidence()
    return (
        teachers[_TEACHER]
        .take(teacher)
        .assign(
            cell_id=cells["cell_id"].to_numpy()[cell],
            n_students=means.n_pupils[cell],
            has_earlier_scores=~means.lacks_history[cell],
            from_scores_z=means.explained[cell] @ fit.class_factors,
            expected_z=expected,
            actual_z=means.outcome[cell],
            weight=weight,
        )
    )


def _compare_subjects(
    teachers: pd.DataFrame, candidate_pools: pd.DataFrame, posterior: TeacherPosterior
) -> Iterator[Output]:
    names = ("teacher_id", "n_classes", "is_on_staff", "tie_break")
    ids, n_classes, is_on_staff, tie_break = (teachers[name].to_numpy() for name in names)
    pools = defaultdict(list)
    for pool in candidate_pools.to_dict("records"):
        pools[pool["subject"]].append(pool)
    effects, covariances, chances = np.empty(len(teachers)), [], []
    for subject, rows in teachers.groupby("subject").indices.items():
        members = np.asarray(rows)
        comparison = compare_teachers(
            posterior,
            members,
            has_evidence=n_classes[members] > 0,
            is_on_staff=is_on_staff[members].astype(bool),
            tie_break=tie_break[members].astype(np.intp),
        )
        effects[members] = comparison.effects
        pairs = zip(product(ids[members], repeat=2), comparison.covariance.ravel().tolist(), strict=True)
        covariances += [(subject, one, other, covariance) for (one, other), covariance in pairs]
        position = {teacher: at for at, teacher in enumerate(ids[members])}
        for pool in pools[subject]:
            candidates = np.array([position[teacher] for teacher in pool["candidate_ids"]])
            chances.append((pool["pool_id"], chance_of_being_best(comparison, candidates).tolist()))
    yield "effects", teachers[[*_TEACHER, "at_fitted_variances"]].assign(effect=effects)
    yield "covariances", pd.DataFrame(covariances, columns=[*_TEACHER, "other_teacher_id", "covariance"])
    yield "chances", pd.DataFrame(chances, columns=["pool_id", "p_best"])
