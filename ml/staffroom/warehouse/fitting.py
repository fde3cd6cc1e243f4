"""Running a fit inside a dbt Python model, one school at a time, so that no school's data moves another's results."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from itertools import pairwise
from pkgutil import resolve_name
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from staffroom.warehouse.processes import most_threads, workers
from staffroom.warehouse.sql import literal, packed_outputs

if TYPE_CHECKING:  # the workers import this module, and need no database
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

Output = tuple[str, pd.DataFrame]

_SCHOOLS_IN_BATCH = 8


def fit_each_school(
    session: DuckDBPyConnection,
    schools: DuckDBPyRelation,
    fit: str,
    features: Mapping[str, DuckDBPyRelation],
    schemas: Mapping[str, str],
) -> DuckDBPyRelation:
    """Every output gets a school_id. Little more than one batch of schools is held in memory.

    `fit` is `module:function`, which takes one school's rows of each feature table by name and yields `Output`s.
    It is imported and run in other processes, while dbt goes on with other models.
    """
    ids = [school for (school,) in schools.select("school_id").order("school_id").fetchall()]
    session.register("nothing_fitted", pack(session, [], schemas))
    session.execute("create or replace temporary table fitted as from nothing_fitted")
    for outputs in _fit_batches(fit, ids, features):
        pack(session, outputs, schemas).insert_into("fitted")
    return session.table("fitted")


def pack(session: DuckDBPyConnection, outputs: Iterable[Output], schemas: Mapping[str, str]) -> DuckDBPyRelation:
    """Outputs that have a school_id, as one relation."""
    with_school = {name: f"school_id varchar, {schema}" for name, schema in schemas.items()}
    return packed_outputs(session, _stacked(outputs), with_school)


def _fit_batches(fit: str, ids: list[str], features: Mapping[str, DuckDBPyRelation]) -> Iterator[list[Output]]:
    """Some schools are left with the workers, to keep them busy while a batch is stored and the next is fetched."""
    running: deque[Future[list[Output]]] = deque()
    try:
        for start in range(0, len(ids), _SCHOOLS_IN_BATCH):
            chosen = ids[start : start + _SCHOOLS_IN_BATCH]
            frames = {name: _by_school(rows, chosen) for name, rows in features.items()}
            for school in chosen:
                own = {name: by_school.pop(school) for name, by_school in frames.items()}
                running.append(workers(len(ids)).submit(_run, fit, school, own))
            n_left = 0 if chosen[-1] == ids[-1] else 2 * most_threads()
            yield [output for _ in range(len(running) - n_left) for output in running.popleft().result()]
    finally:
        for future in running:  # after an error
            future.cancel()


def _by_school(rows: DuckDBPyRelation, schools: list[str]) -> dict[str, pd.DataFrame]:
    """Sorted, and without the column school_id, as each text costs time on its way to a worker."""
    ids = [literal(school) for school in schools]
    # A range, unlike a list, lets DuckDB pass over whole blocks of other schools.
    among = rows.filter(f"school_id between {ids[0]} and {ids[-1]}")
    frame = among.select(f"list_position([{', '.join(ids)}], school_id) as school, * exclude (school_id)")
    table = frame.filter("school is not null").order("all").df()
    ends = np.searchsorted(table.pop("school").to_numpy(int), range(len(schools) + 1), side="right")
    return {school: table.iloc[start:end] for school, (start, end) in zip(schools, pairwise(ends), strict=True)}


def _run(fit: str, school: str, frames: Mapping[str, pd.DataFrame]) -> list[Output]:
    tables = _stacked(resolve_name(fit)(**frames))
    return [(output, table.assign(school_id=school)) for output, table in tables.items()]


def _stacked(outputs: Iterable[Output]) -> dict[str, pd.DataFrame]:
    parts = defaultdict(list)
    for output, frame in outputs:
        if len(frame):
            parts[output].append(frame)
    return {output: pd.concat(frames) for output, frames in parts.items()}
