"""Building warehouses as a user does, in a process of their own."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from staffroom.demo.design import SchoolDesign
from staffroom.demo.simulate import simulate_school
from staffroom.inputs.folder import FolderReading
from staffroom.inputs.vocabulary import Vocabulary

ROOT = Path(__file__).parents[1]
SMALL = SchoolDesign(classes_per_grade=6, class_size=14, n_subjects=4, n_terms=3, teacher_sd=0.25)
FIRST_TERM, SECOND_TERM, LAST_TERM = "2023-2024-1", "2023-2024-2", "2024-2025-1"


def small_school(seed=1, **changes):
    return simulate_school(replace(SMALL, **changes), seed).tables


def write_tables(folder, tables):
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        if isinstance(table, bytes):
            (folder / f"{name}.csv").write_bytes(table)
        else:
            table.to_csv(folder / f"{name}.csv", index=False)
    return folder


def run(program, *arguments, cwd=None, **environment):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("STAFFROOM_")}
    return subprocess.run(
        [Path(sys.executable).with_name(program), *arguments],
        cwd=cwd,
        env={**inherited, "STAFFROOM_LANG": "en", "PYTHONUTF8": "1", **{k: str(v) for k, v in environment.items()}},
        capture_output=True,
        encoding="utf_8",
    )


def dbt(data, warehouse, *arguments, **environment):
    """A bare dbt command at the root, with its scratch files kept out of the repository."""
    scratch = warehouse.with_name("dbt")
    return run(
        "dbt", *arguments, cwd=ROOT,
        STAFFROOM_DATA=data, STAFFROOM_DB=warehouse, DBT_TARGET_PATH=scratch, DBT_LOG_PATH=scratch, **environment,
    )  # fmt: skip


class Built:
    """A district in which each school is one case, since a build costs the same for one school or forty."""

    def __init__(self, data, warehouse):
        self.data, self.file = data, warehouse
        self.result = run("staffroom", "build", data, "--db", warehouse)
        assert self.result.returncode == 0, self.result.stdout + self.result.stderr

    @classmethod
    def of(cls, folder, schools, settings="", jobs=("replacement",)):
        for name, tables in schools.items():
            write_tables(folder / "data" / name, tables)
        (folder / "data" / "settings.toml").write_text(f"jobs = {list(jobs)}\n{settings}", encoding="utf_8")
        return cls(folder / "data", folder / "warehouse.duckdb")

    def table(self, name, school, where="true"):
        sql = f"select * exclude (school_id) from {name} where school_id = '{school}' and {where} order by all"
        return query(self.file, sql)

    def assert_same(self, name, school, other):
        expected = self.table(name, other)
        assert len(expected) > 0
        pd.testing.assert_frame_equal(self.table(name, school), expected, atol=2e-6, rtol=0)

    def rows_left_out(self, school):
        return self.table("data_issues", school, "n_rows > 0").groupby("kind")["n_rows"].sum().to_dict()

    def findings(self, school):
        return set(self.table("data_issues", school)["kind"])


def query(warehouse, sql):
    with duckdb.connect(warehouse, read_only=True) as session:
        return session.sql(sql).df()


def reference_data(name):
    folder = os.environ.get("STAFFROOM_REFERENCE_DATA")
    if not folder:
        pytest.skip("STAFFROOM_REFERENCE_DATA is not set")
    return Path(folder, name)


def read_folder(session, data, landing, settings):
    """As a build does, but in this process."""
    vocabulary = Vocabulary.from_seeds({}, settings.columns)
    return FolderReading(data, landing, vocabulary, settings, session.cursor, lambda _: ThreadPoolExecutor(2)).finish()
