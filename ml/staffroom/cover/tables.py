"""The dbt model `cover_fit`: the plans for each teacher, were that teacher alone to leave."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from staffroom.cover.outcomes import plan_rows
from staffroom.cover.plans import advise
from staffroom.cover.school import MARTS, Row, School
from staffroom.cover.vacancy import Vacancy
from staffroom.warehouse.fitting import Output, fit_each_school

if TYPE_CHECKING:  # the workers import this module, and need no database
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

_PLANS = """leaver_id varchar, leaver_name varchar, plan varchar, is_recommended boolean, class_id varchar,
    class_name varchar, subject varchar, n_pupils integer, teacher_id varchar, teacher_name varchar, effect double,
    basis varchar, new_load integer, load_limit integer, is_overload boolean, same_grade boolean, same_campus boolean,
    binding_limit varchar, verdict varchar, change double, change_low double, change_high double,
    hire_change double, hire_change_low double, hire_change_high double"""


def cover_table(session: DuckDBPyConnection, schools: DuckDBPyRelation, **marts: DuckDBPyRelation) -> DuckDBPyRelation:
    needed = {name: marts[name].project(f"school_id, {columns}") for name, columns in MARTS.items()}
    return fit_each_school(session, schools, f"{__name__}:plan_school", needed, {"plans": _PLANS})


def plan_school(**marts: pd.DataFrame) -> Iterator[Output]:
    school = School({name: _rows(frame) for name, frame in marts.items()})
    on_staff = {teacher_id for teachers in school.staff.values() for teacher_id in teachers}
    vacancies = [Vacancy(school, [leaver]) for leaver in sorted(on_staff & school.posts_of.keys())]
    if vacancies:
        yield "plans", pd.DataFrame([row for advice in advise(vacancies) for row in plan_rows(advice)])


def _rows(frame: pd.DataFrame) -> list[Row]:
    names = list(frame.columns)
    columns = [np.where(frame[name].isna(), np.array(None), frame[name].to_numpy(object)).tolist() for name in names]
    return [dict(zip(names, values, strict=True)) for values in zip(*columns, strict=True)]
