"""Who teaches which class in a simulated school, and how good each teacher really is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from staffroom.demo.design import GRADES, SchoolDesign

_SENIORITY_AND_EFFECT = 0.4


@dataclass(frozen=True)
class Staff:
    subject: NDArray[np.intp]
    effects: NDArray[np.float64]
    """By term and teacher."""
    matches: NDArray[np.float64]
    timetable: NDArray[np.intp]
    """The teacher by school year, grade, class number and subject."""


def campus_of_class(design: SchoolDesign) -> NDArray[np.intp]:
    n = design.classes_per_grade
    return (design.two_campuses & (np.arange(n) >= n - n // 3)).astype(np.intp)


def correlated(rng: np.random.Generator, values: NDArray[np.float64], correlation: float) -> NDArray[np.float64]:
    return np.asarray(correlation * values + np.sqrt(1 - correlation**2) * rng.normal(size=values.shape))


def hire_staff(rng: np.random.Generator, design: SchoolDesign) -> Staff:
    n_years = (design.n_terms + 1) // 2
    timetable = np.empty((n_years, len(GRADES), design.classes_per_grade, design.n_subjects), dtype=np.intp)
    campuses = campus_of_class(design)
    subjects: list[int] = []
    seniorities = []
    for subject in range(design.n_subjects):
        for campus in np.unique(campuses):
            numbers = np.flatnonzero(campuses == campus)
            loads = _loads(rng, len(GRADES) * len(numbers))
            seniority = rng.normal(size=len(loads))
            for year in range(n_years):
                if year and design.teachers_follow_classes:
                    dealt = np.roll(timetable[year - 1][:, numbers, subject], 1, axis=0)
                else:
                    dealt = len(subjects) + _deal(rng, design, loads, seniority)
                timetable[year][:, numbers, subject] = dealt
            subjects += [subject] * len(loads)
            seniorities.append(seniority)
    latest = design.teacher_sd * correlated(rng, np.concatenate(seniorities), _SENIORITY_AND_EFFECT)
    steps_back = design.drift_sd * rng.normal(size=(design.n_terms, len(subjects)))
    steps_back[0] = 0
    matches = design.match_sd * rng.spawn(1)[0].normal(size=len(subjects))
    return Staff(np.array(subjects), (latest + steps_back.cumsum(axis=0))[::-1], matches, timetable)


def _loads(rng: np.random.Generator, n_classes: int) -> list[int]:
    """Two to four classes each."""
    loads = []
    while n_classes > 4:
        loads.append(int(rng.integers(2, min(4, n_classes - 2) + 1)))
        n_classes -= loads[-1]
    return [*loads, n_classes]


def _deal(
    rng: np.random.Generator, design: SchoolDesign, loads: list[int], seniority: NDArray[np.float64]
) -> NDArray[np.intp]:
    """One year's teachers by grade and class. Low class numbers are the strong classes."""
    order = rng.permutation(len(loads))
    slots = np.repeat(order, np.array(loads)[order])
    if not design.teachers_keep_to_a_grade:
        slots = rng.permutation(slots)
    by_grade = slots.reshape(len(GRADES), -1)
    favour = correlated(rng, seniority[by_grade], design.favouritism)
    return np.take_along_axis(by_grade, np.argsort(-favour, axis=1), axis=1)
