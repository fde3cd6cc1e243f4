"""Copying the marts into a new file, and renaming that over the warehouse."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import duckdb

from staffroom.warehouse.paths import BuildPaths
from staffroom.warehouse.processes import most_threads
from staffroom.warehouse.sql import identifier, literal
from staffroom.wording import UserError

_LOG_SET_ASIDE = "previous.wal"


def publish(session: duckdb.DuckDBPyConnection, paths: BuildPaths, marts: list[str]) -> None:
    finished = paths.private / "finished.duckdb"
    try:
        if finished.exists():  # a build was killed before the rename
            _put_log_back(finished, paths.warehouse)
        finished.with_name(_LOG_SET_ASIDE).unlink(missing_ok=True)
        remove_database(finished)
        # Older BI drivers cannot open a newer storage version.
        with _attached(session, finished, "finished", "storage_version 'v1.0.0'"):
            _copy_tables(session, marts)
            with previous_warehouse(session, paths) as tables:
                if tables is not None:
                    _keep_additions(session, tables)
    except (OSError, duckdb.Error) as error:
        raise UserError("build.cannot_write", file=paths.warehouse, reason=str(error).splitlines()[0]) from error
    _put_in_place(finished, paths.warehouse)


@contextmanager
def previous_warehouse(session: duckdb.DuckDBPyConnection, paths: BuildPaths) -> Iterator[list[str] | None]:
    """Attach a copy of the published file as `previous`, and yield the tables that its build wrote.

    A copy opens even while a BI tool holds the file for writing. Somebody else's file is refused.
    """
    if not paths.warehouse.exists() or paths.warehouse.stat().st_size == 0:
        yield None
        return
    remove_database(copy := paths.private / "previous.duckdb")
    try:
        shutil.copyfile(paths.warehouse, copy)
        if _wal(paths.warehouse).exists():
            shutil.copyfile(_wal(paths.warehouse), _wal(copy))
        try:
            _attach_previous(session, copy)
            [(tables,)] = session.execute("select published_tables from previous.main.build_info").fetchall()
        except (duckdb.Error, ValueError) as error:
            raise UserError("build.not_ours", file=paths.warehouse) from error
        _refuse_added_columns(session, tables, paths.warehouse)
        yield tables
    finally:
        session.execute("detach database if exists previous")
        remove_database(copy)


def _refuse_added_columns(session: duckdb.DuckDBPyConnection, marts: list[str], warehouse: Path) -> None:
    """They would be lost with their table. A mart's own columns all have comments."""
    uncommented = session.execute("""
        select table_name, column_name from duckdb_columns()
        where database_name = 'previous' and schema_name = 'main'
        qualify comment is null and count(comment) over (partition by table_name) > 0
        order by all
    """).fetchall()
    for table, column in uncommented:
        if table in marts:
            raise UserError("build.added_column", file=warehouse, table=table, column=column)


def _attach_previous(session: duckdb.DuckDBPyConnection, copy: Path) -> None:
    attach = f"attach {literal(copy)} as previous (type duckdb)"
    try:
        session.execute(attach)
    except duckdb.Error:
        # A log left over from an older file cannot be replayed, and holds nothing of this one.
        _wal(copy).unlink(missing_ok=True)
        session.execute(attach)


def _copy_tables(session: duckdb.DuckDBPyConnection, marts: list[str]) -> None:
    in_marts = "database_name = current_database() and schema_name = 'main' and comment <> ''"
    comments = session.execute(f"""
        select table_name, 'table', '', comment from duckdb_tables() where {in_marts}
        union all
        select table_name, 'column', '."' || column_name || '"', comment from duckdb_columns() where {in_marts}
    """).fetchall()
    names = {mart: f"main.{identifier(mart)}" for mart in marts}

    def copy(name: str) -> None:
        with session.cursor() as own:
            own.execute(f"create table finished.{name} as from {name} order by all")

    with ThreadPoolExecutor(most_threads()) as threads:  # DuckDB gives one thread to a table of this size
        list(threads.map(copy, names.values()))
    statements = [
        f"comment on {what} finished.{names[table]}{column} is {literal(text)}"
        for table, what, column, text in comments
        if table in names
    ]
    session.execute(";".join(statements))


def _keep_additions(session: duckdb.DuckDBPyConnection, old_marts: list[str]) -> None:
    """Carry over the tables, views and macros that users made in the published file."""
    for mart in old_marts:
        session.execute(f"drop table if exists previous.main.{identifier(mart)}")
    session.execute("copy from database previous to finished")


def _put_in_place(finished: Path, warehouse: Path) -> None:
    # A log beside the warehouse would be replayed into the new file. It goes aside first, and back on failure.
    set_aside = finished.with_name(_LOG_SET_ASIDE)
    try:
        if warehouse.exists():
            shutil.copymode(warehouse, finished)
        if _wal(warehouse).exists():
            _wal(warehouse).replace(set_aside)
        finished.replace(warehouse)
    except OSError as error:  # Windows does not replace an open file
        _put_log_back(finished, warehouse)
        raise UserError("build.file_in_use", file=warehouse, finished=finished) from error
    set_aside.unlink(missing_ok=True)


def _put_log_back(finished: Path, warehouse: Path) -> None:
    if (set_aside := finished.with_name(_LOG_SET_ASIDE)).exists() and not _wal(warehouse).exists():
        set_aside.replace(_wal(warehouse))


@contextmanager
def _attached(session: duckdb.DuckDBPyConnection, file: Path, name: str, options: str) -> Iterator[None]:
    session.execute(f"attach {literal(file)} as {name} ({options})")
    try:
        yield
        session.execute(f"checkpoint {name}")
    finally:
        session.execute(f"detach {name}")


def _wal(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def remove_database(database: Path) -> None:
    database.unlink(missing_ok=True)
    _wal(database).unlink(missing_ok=True)
