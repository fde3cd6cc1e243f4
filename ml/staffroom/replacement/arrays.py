"""From one school's rows of the feature tables to the arrays that the two stages take."""

import numpy as np
import pandas as pd
from scipy import sparse

from staffroom.replacement.baseline import PREDICTORS, PupilSums
from staffroom.replacement.blocks import Codes
from staffroom.replacement.contribution import CellDesign


def pupil_sums(cells: pd.DataFrame, table: pd.DataFrame, subjects: pd.Index) -> PupilSums:
    variables = (*PREDICTORS, "outcome")
    cell = pd.Index(cells["cell_id"]).get_indexer(pd.Index(table["cell_id"]))
    first, second = np.triu_indices(len(variables))
    products = np.empty((len(table), len(variables), len(variables)))
    names = [f"sum_{variables[one]}_{variables[other]}" for one, other in zip(first, second, strict=True)]
    products[:, first, second] = products[:, second, first] = table[names].to_numpy(float)
    return PupilSums(
        cell=cell,
        subject=subjects.get_indexer(pd.Index(cells["subject"]))[cell],
        pattern=table["pattern"].to_numpy(np.intp),
        n=table["n_pupils"].to_numpy(float),
        means=table[[f"mean_{name}" for name in variables]].to_numpy(float),
        products=products,
    )


def cell_design(cells: pd.DataFrame, credits: pd.DataFrame, teacher_subjects: pd.DataFrame) -> CellDesign:
    def levels(*columns: str) -> Codes:
        return np.asarray(cells.groupby(list(columns)).ngroup(), dtype=np.intp)

    key = ["teacher_id", "subject"]
    rows = pd.Index(cells["cell_id"]).get_indexer(pd.Index(credits["cell_id"]))
    teachers = pd.MultiIndex.from_frame(teacher_subjects[key])
    columns = teachers.get_indexer(pd.MultiIndex.from_frame(credits[key]))

    def by_cell_and_teacher(values: "pd.Series[float]") -> sparse.csr_array:
        matrix = sparse.csr_array((values.to_numpy(float), (rows, columns)), (len(cells), len(teachers)))
        matrix.eliminate_zeros()
        return matrix

    return CellDesign(
        teachers=by_cell_and_teacher(credits["share"]),
        repeats=by_cell_and_teacher(credits["share"] * credits["is_repeat"]),
        class_year=levels("school_year", "class_id"),
        class_term=levels("term_order", "class_id"),
        class_subject=levels("school_year", "class_id", "subject"),
        class_subject_term=levels("term_order", "class_id", "subject"),
        comparison_group=levels("term_order", "subject", "comparison_group"),
        campus_subject=levels("campus", "subject") if cells["campus"].nunique() > 1 else None,
        age_in_years=np.asarray(cells["school_year"].max() - cells["school_year"], dtype=np.intp),
        part_of_term=cells["part_of_term"].to_numpy(float),
    )
