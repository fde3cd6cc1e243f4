"""What makes real exports awkward, added to a simulated school's clean tables."""

import numpy as np
import pandas as pd

from staffroom.demo.design import GRADES
from staffroom.demo.simulate import School

_SWIPES_PER_PUPIL = 40
_EVENTS = {"早上迟到": 0.35, "早退": 0.08, "校徽校服": 0.17, "请假离校": 0.1, "离校考勤": 0.3}


def add_quirks(school: School, seed: int | list[int]) -> School:
    rng = np.random.default_rng(seed).spawn(1)[0]
    tables = school.tables
    students = tables["students"].assign(left=np.where(rng.random(len(tables["students"])) < 0.01, "是", ""))
    last_term = str(tables["teaching"]["term"].max())
    changed = {
        "students": students,
        "scores": _with_composites(tables["scores"]),
        "teaching": _with_gaps(tables["teaching"]),
        "teachers": _with_leave_and_newcomer(tables["teachers"], rng),
        "attendance": _attendance(students, last_term, rng),
        "spending": _spending(students, last_term, rng),
    }
    return School({**tables, **changed}, school.truth)


def _with_composites(scores: pd.DataFrame) -> pd.DataFrame:
    """The first term also has an overall mark, which is no paper."""
    first_term = scores[(scores["term"] == scores["term"].min()) & (scores["score"] >= 0)]
    overall = first_term.groupby(["student_id", "term", "subject"], as_index=False).agg({"score": "mean"})
    composites: pd.DataFrame = overall.assign(exam="总评", score=overall["score"].round())
    return pd.concat([scores, composites], ignore_index=True)


def _with_gaps(teaching: pd.DataFrame) -> pd.DataFrame:
    """An old elective is listed under one name for a whole grade, and a few current ones under none."""
    teaching = teaching.copy()
    term, last_subject = teaching["term"], teaching["subject"] == teaching["subject"].iloc[-1]
    under_one_name = last_subject & (term == term.min()) & (teaching["grade"] == GRADES[1])
    for column in ("teacher_id", "teacher_name"):
        teaching.loc[under_one_name, column] = teaching.loc[under_one_name, column].iloc[0]
    unlisted: pd.Series[bool] = last_subject & (term == term.max()) & (teaching["grade"] == GRADES[1])
    return teaching[~unlisted | (unlisted.cumsum() > 2)]


def _with_leave_and_newcomer(teachers: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    newcomer = pd.DataFrame({"teacher_id": [f"T{len(teachers) + 1:03}"], "name": "新老师", "subject": "数学"})
    on_leave = np.append(rng.random(len(teachers)) < 0.03, False)
    return pd.concat([teachers, newcomer]).assign(max_classes=5, available=np.where(on_leave, "否", "是"))


def _attendance(students: pd.DataFrame, term: str, rng: np.random.Generator) -> pd.DataFrame:
    """Only the first campus has card readers."""
    logged = students[~students["class_name"].str.startswith("西")]
    pupils = logged.loc[logged.index.repeat(rng.negative_binomial(1, 0.25, len(logged)))]
    return pupils[["student_id", "class_id"]].assign(
        term=term,
        time=_times(term, len(pupils), rng),
        kind=rng.choice(list(_EVENTS), len(pupils), p=list(_EVENTS.values())),
    )


def _spending(students: pd.DataFrame, term: str, rng: np.random.Generator) -> pd.DataFrame:
    """Spending is negative, as on the cards. Boarders swipe more often, and a few rows are top-ups."""
    swipes = rng.poisson(_SWIPES_PER_PUPIL * np.where(students["boarder"] == "是", 1.5, 0.7))
    usual = np.repeat(rng.lognormal(2, 0.25, len(students)), swipes)
    amount = np.where(rng.random(len(usual)) < 0.02, 200, -(usual * rng.lognormal(0, 0.4, len(usual))).round(1))
    pupils = np.repeat(students["student_id"].to_numpy(), swipes)
    return pd.DataFrame({"student_id": pupils, "time": _times(term, len(usual), rng), "amount": amount})


def _times(term: str, n: int, rng: np.random.Generator) -> np.ndarray:
    start = np.datetime64(f"{term[:4]}-09-01T06:00" if term.endswith("1") else f"{term[5:9]}-02-20T06:00")
    minutes = rng.integers(0, 120, n) * 24 * 60 + rng.integers(0, 13 * 60, n)
    return np.asarray(np.char.replace((start + minutes.astype("timedelta64[m]")).astype(str), "T", " "))
