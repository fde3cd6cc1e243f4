"""The plans for each teacher of one school, were that teacher alone to leave."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from staffroom.cover.outcomes import plan_rows
from staffroom.cover.plans import advise
from staffroom.cover.school import School
from staffroom.cover.vacancy import Vacancy
from staffroom.warehouse.fitting import Output
from staffroom.warehouse.sql import Row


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
