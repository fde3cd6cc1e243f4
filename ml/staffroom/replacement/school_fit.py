"""Both stages for one school, from the feature tables to the fit's output tables."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from staffroom.replacement.baseline import (
    N_PATTERNS,
    PREDICTORS,
    PupilSlopes,
    PupilSums,
    average_cells,
    fit_pupil_slopes,
)
from staffroom.replacement.blocks import Codes
from staffroom.replacement.comparison import chance_of_being_best, compare_teachers
from staffroom.replacement.contribution import CellDesign, Contributions, fit_contributions, without_evidence

Output = tuple[str, pd.DataFrame]


@dataclass(frozen=True)
class SchoolFeatures:
    """One school's rows of the dbt models of these names."""

    cells: pd.DataFrame
    cell_statistics: pd.DataFrame
    cell_teachers: pd.DataFrame
    teacher_subjects: pd.DataFrame
    candidate_pools: pd.DataFrame


def fit_school(features: SchoolFeatures) -> Iterator[Output]:
    cells, teachers = features.cells, features.teacher_subjects
    subjects = pd.Index(sorted({*cells["subject"], *teachers["subject"], *features.candidate_pools["subject"]}))
    sums = _pupil_sums(features, subjects)
    slopes = fit_pupil_slopes(sums, len(subjects))
    if teachers["n_classes"].any():
        fit = fit_contributions(average_cells(sums, slopes), _cell_design(features))
    else:
        fit = without_evidence(len(teachers), len(cells))
    yield "cell_effects", cells[["cell_id"]].assign(class_effect=fit.class_effects, campus_effect=fit.campus_effects)
    yield "slopes", _slopes_table(subjects, slopes, fit)
    variances = pd.DataFrame({"component": list(fit.variances), "variance": list(fit.variances.values())})
    yield "variances", variances.assign(teachers_differ=fit.teachers_differ)
    yield from _compare_subjects(features, fit)


def _pupil_sums(features: SchoolFeatures, subjects: pd.Index) -> PupilSums:
    table, variables = features.cell_statistics, (*PREDICTORS, "outcome")
    cell = pd.Index(features.cells["cell_id"]).get_indexer(pd.Index(table["cell_id"]))
    first, second = np.triu_indices(len(variables))
    products = np.empty((len(table), len(variables), len(variables)))
    names = [f"sum_{variables[one]}_{variables[other]}" for one, other in zip(first, second, strict=True)]
    products[:, first, second] = products[:, second, first] = table[names].to_numpy(float)
    return PupilSums(
        cell=cell,
        subject=subjects.get_indexer(pd.Index(features.cells["subject"]))[cell],
        pattern=table["pattern"].to_numpy(np.intp),
        n=table["n_pupils"].to_numpy(float),
        means=table[[f"mean_{name}" for name in variables]].to_numpy(float),
        products=products,
    )


def _cell_design(features: SchoolFeatures) -> CellDesign:
    cells, credits = features.cells, features.cell_teachers

    def levels(*columns: str) -> Codes:
        return np.asarray(cells.groupby(list(columns)).ngroup(), dtype=np.intp)

    key = ["teacher_id", "subject"]
    rows = pd.Index(cells["cell_id"]).get_indexer(pd.Index(credits["cell_id"]))
    teachers = pd.MultiIndex.from_frame(features.teacher_subjects[key])
    columns = teachers.get_indexer(pd.MultiIndex.from_frame(credits[key]))
    return CellDesign(
        teachers=sparse.csr_array((credits["share"].to_numpy(float), (rows, columns)), (len(cells), len(teachers))),
        class_year=levels("school_year", "class_id"),
        class_term=levels("term_order", "class_id"),
        class_subject=levels("school_year", "class_id", "subject"),
        class_subject_term=levels("term_order", "class_id", "subject"),
        comparison_group=levels("term_order", "subject", "comparison_group"),
        campus_subject=levels("campus", "subject") if cells["campus"].nunique() > 1 else None,
        age_in_terms=cells["age_in_terms"].to_numpy(float),
        part_of_term=cells["part_of_term"].to_numpy(float),
    )


def _slopes_table(subjects: pd.Index, slopes: PupilSlopes, fit: Contributions) -> pd.DataFrame:
    keys = pd.MultiIndex.from_product([subjects, range(N_PATTERNS)], names=["subject", "pattern"])
    of_class_means = (slopes.slopes * fit.class_factors).reshape(-1, len(PREDICTORS))
    return pd.DataFrame(of_class_means, keys, list(PREDICTORS)).reset_index()


def _compare_subjects(features: SchoolFeatures, fit: Contributions) -> Iterator[Output]:
    teachers = features.teacher_subjects.reset_index(drop=True)
    pools = dict(iter(features.candidate_pools.groupby("subject")))
    for subject, members in teachers.groupby("subject"):
        comparison = compare_teachers(
            fit.teachers,
            members.index.to_numpy(),
            has_evidence=members["n_classes"].to_numpy() > 0,
            is_on_staff=members["is_on_staff"].to_numpy(bool),
            tie_break=members["tie_break"].to_numpy(np.intp),
        )
        ids = members["teacher_id"].to_numpy()
        yield "effects", members[["subject", "teacher_id"]].assign(effect=comparison.effects)
        pairs = {"teacher_id": ids.repeat(len(ids)), "other_teacher_id": np.tile(ids, len(ids))}
        yield "covariances", pd.DataFrame({"subject": subject, **pairs, "covariance": comparison.covariance.ravel()})
        if subject in pools:
            position = {teacher: at for at, teacher in enumerate(ids)}
            chances = [
                chance_of_being_best(comparison, np.array([position[teacher] for teacher in pool])).tolist()
                for pool in pools[subject]["candidate_ids"]
            ]
            yield "chances", pools[subject][["pool_id"]].assign(p_best=pd.Series(chances, pools[subject].index))
