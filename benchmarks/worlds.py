"""Simulated schools that keep or break the model's assumptions, built through `staffroom build`."""

import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import duckdb

from staffroom.demo.design import DEMO_SCHOOL, STANDARD_SCHOOL, SchoolDesign
from staffroom.demo.files import TRUTH, write_school
from staffroom.demo.simulate import simulate_school

# The model was developed on lower seeds.
FIRST_SEED = 2000


@dataclass(frozen=True)
class World:
    design: SchoolDesign
    has_past_lists: bool = True


def standard_but(**changes: Any) -> SchoolDesign:
    return replace(STANDARD_SCHOOL, **changes)


WORLDS = {
    "standard": World(STANDARD_SCHOOL),
    "this term's class lists only": World(STANDARD_SCHOOL, has_past_lists=False),
    "the demo school": World(DEMO_SCHOOL),
    "noisier pupils (SD 0.73)": World(standard_but(pupil_sd=0.73)),
    "hard streaming and favouritism": World(standard_but(streaming=0.9, favouritism=0.95)),
    "classes re-formed": World(standard_but(classes_reformed=True)),
    "teachers follow their class": World(standard_but(teachers_follow_classes=True)),
    "gains gone after a term": World(standard_but(persistence=0)),
    "teachers drift (0.025 a term)": World(standard_but(drift_sd=0.025)),
    "campus effects (SD 0.1)": World(standard_but(two_campuses=True, campus_subject_sd=0.1)),
    "a fifth at the full mark": World(standard_but(easy_papers=True)),
    "electives": World(standard_but(electives=True)),
    "teachers suit weak or strong pupils": World(standard_but(match_sd=0.04)),
    "a small school (12 classes)": World(standard_but(classes_per_grade=4)),
    "teachers alike": World(standard_but(teacher_sd=0)),
    "teachers alike, two campuses": World(standard_but(teacher_sd=0, two_campuses=True, campus_subject_sd=0.1)),
}


@contextmanager
def built(world: World, n_seeds: int, jobs: list[str]) -> Iterator[duckdb.DuckDBPyConnection]:
    """A warehouse with a school for each seed, and their true effects as the table `truth`."""
    with tempfile.TemporaryDirectory() as folder:
        data, warehouse = Path(folder, "data"), Path(folder, "warehouse.duckdb")
        for seed in range(FIRST_SEED, FIRST_SEED + n_seeds):
            school = simulate_school(world.design, seed)
            if not world.has_past_lists:
                del school.tables["enrolment"]
            write_school(school, data / str(seed))
        (data / "settings.toml").write_text(f"jobs = {jobs}")
        build = [sys.executable, "-m", "staffroom", "build", data, "--db", warehouse]
        subprocess.run(build, check=True, capture_output=True)
        with duckdb.connect(warehouse) as session:
            session.execute(
                "create temporary table truth as select parse_path(filename)[-3] as school_id, subject,"
                " teacher_id as candidate_id, effect::double as truth"
                " from read_csv(?, filename = true, all_varchar = true)",
                [str(data / "*" / TRUTH)],
            )
            yield session


def print_header(*headings: str) -> None:
    print_row(headings)
    print("|---" * len(headings) + "|")


def print_row(cells: Iterable[str | None]) -> None:
    print("|", " | ".join(cell or "–" for cell in cells), "|", flush=True)
