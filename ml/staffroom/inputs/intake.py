"""A build's reading of its inputs, in other processes, where it can go on while dbt starts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import duckdb

from staffroom.inputs.files import InputFile
from staffroom.inputs.folder import FolderReading
from staffroom.inputs.settings import Settings, read_settings
from staffroom.inputs.vocabulary import Vocabulary
from staffroom.warehouse.memory import memory_limit
from staffroom.warehouse.paths import BuildPaths
from staffroom.warehouse.processes import most_threads, readers, warm_up

Contents = dict[str, str | None]
"""The settings and the user's own seeds by name, as JSON."""

_ahead: dict[BuildPaths, tuple[Contents, FolderReading]] = {}


@contextmanager
def reading_ahead(paths: BuildPaths) -> Iterator[None]:
    """Within this, `read_inputs` takes up a reading that has begun. No other build may have the folder."""
    contents = {entry.name: entry.content for entry in read_settings(paths.data)}
    reading = _start(paths, contents)
    _ahead[paths] = contents, reading
    try:
        yield
    finally:
        _ahead.pop(paths, None)
        reading.cancel()


def read_inputs(paths: BuildPaths, contents: Contents) -> list[InputFile]:
    if paths in _ahead:
        begun_with, reading = _ahead.pop(paths)
        files = reading.finish()
        if begun_with == contents:  # else they were edited meanwhile
            return files
    return _start(paths, contents).finish()


def _start(paths: BuildPaths, contents: Contents) -> FolderReading:
    settings = Settings.model_validate_json(contents["settings"] or "{}")
    reading = FolderReading(
        paths.data.absolute(),
        paths.landing.absolute(),
        Vocabulary.from_seeds(contents, settings.columns),
        settings,
        partial(_connect, paths.private.absolute()),
        readers,
    )
    warm_up(settings.jobs)
    return reading


def _connect(scratch: Path) -> duckdb.DuckDBPyConnection:
    return _database(scratch).cursor().execute("set enable_progress_bar = false")


@cache
def _database(scratch: Path) -> duckdb.DuckDBPyConnection:
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "memory_limit": memory_limit(),
            "preserve_insertion_order": False,
            "temp_directory": str(scratch / f"reading.{os.getpid()}.tmp"),
            "threads": most_threads(),
        }
    )
