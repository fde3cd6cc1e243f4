import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from filelock import FileLock

from helpers import Built, dbt, query, run, small_school, write_tables
from staffroom.warehouse.freshness import Freshness
from staffroom.warehouse.paths import BuildPaths
from staffroom.warehouse.publish import publish
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import UserError


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("publishing") / "一中's [2024] files"
    return Built(write_tables(folder / "data", small_school()), folder / "main.v2 仓库.duckdb")


@contextmanager
def held_open(file, statement="select 1", read_only=False):
    """As by a BI tool. It is killed at the end, so what it wrote stays in the log."""
    code = f"import duckdb; c = duckdb.connect({str(file)!r}, {read_only}); c.execute({statement!r})"
    code += "; print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tool:
        assert tool.stdout.readline()
        yield
        tool.kill()


def read(file, sql):
    with duckdb.connect() as session:
        session.execute(f"attach $${file}$$ as w (read_only); use w")
        return session.sql(sql).df()


def test_a_bare_dbt_build_on_one_thread_gives_the_same_tables_and_a_partial_one_publishes_only_when_whole(
    built, tmp_path
):
    file = tmp_path / "bare.duckdb"
    assert dbt(built.data, file, "build", "--threads", "1", STAFFROOM_THREADS=1).returncode == 0
    for table in query(file, "show tables")["name"]:
        pd.testing.assert_frame_equal(query(file, f"from {table}"), read(built.file, f"from {table}"), check_exact=True)

    assert "同学" not in (tmp_path / "dbt/dbt.log").read_text(encoding="utf_8")  # the log at its most detailed

    published = file.stat().st_ino
    partial = dbt(built.data, file, "build", "--select", "class_baselines")
    assert (partial.returncode, file.stat().st_ino) == (0, published)
    assert "stale or not built (such as cover_fit" in partial.stdout

    with held_open(file, read_only=True):
        assert "Published" in dbt(built.data, file, "build", "--select", "class_baselines+").stdout
    assert file.stat().st_ino != published


def test_a_failed_build_names_the_cause_and_leaves_the_last_good_file(built, tmp_path):
    file = Path(shutil.copy(built.file, tmp_path / "kept.duckdb"))
    tables = small_school()
    data = write_tables(
        tmp_path / "data", {**tables, "teaching": tables["teaching"].drop(columns=["teacher_id", "teacher_name"])}
    )
    for result, cause in (
        (
            dbt(data, file, "build"),
            "teaching.csv, row 1: This looks like a file of teaching, but has no column for: teacher_id",
        ),
        (run("staffroom", "build", tmp_path / "mistyped", "--db", file), "run `staffroom demo`"),
    ):
        output = result.stdout + result.stderr
        assert result.returncode == 1
        assert cause in output
        assert "the last good warehouse" in output
        assert "Traceback" not in output
        assert file.read_bytes() == built.file.read_bytes()


@pytest.mark.parametrize("stage", ["reading files", "in dbt"])
def test_a_second_build_at_the_same_time_is_told_to_wait(built, stage):
    paths = BuildPaths(built.data, built.file)
    with held_open(paths.database) if stage == "in dbt" else FileLock(paths.lock):
        result = run("staffroom", "build", built.data, "--db", built.file)
    assert (result.returncode, "Another build" in result.stderr) == (1, True)


def test_old_drivers_can_open_the_file(built):
    assert (
        read(built.file, "select tags['storage_version'] as v from duckdb_databases() where database_name = 'w'")[
            "v"
        ].item()
        == "v1.0.0+"
    )


@pytest.fixture
def publish_number(tmp_path):
    paths = BuildPaths(tmp_path, tmp_path / "w.duckdb")
    paths.make_private()

    def publish_it(number):
        with duckdb.connect() as session:
            session.execute(f"create table build_info as select ['build_info'] as published_tables, {number} as n")
            publish(session, paths, ["build_info"])
        return paths.warehouse

    return publish_it


def test_what_users_added_is_kept_even_while_their_tool_holds_the_file(publish_number):
    file = publish_number(1)
    with held_open(file, "create table notes as select 'mine' as note; create view latest as select n from build_info"):
        assert file.with_suffix(".duckdb.wal").exists()
        publish_number(2)
    assert not file.with_suffix(".duckdb.wal").exists()
    assert query(file, "from notes, latest").to_dict("records") == [{"note": "mine", "n": 2}]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_log_left_from_an_older_file_is_not_replayed(publish_number, is_damaged):
    file = publish_number(1)
    log = file.with_suffix(".duckdb.wal")
    with held_open(file, "update build_info set n = -1; create table notes as select 1"):
        old = log.read_bytes()
    publish_number(2)
    log.write_bytes(old[::-1] if is_damaged else old)
    assert query(publish_number(3), "from build_info")["n"].tolist() == [3]
    assert not log.exists()


def test_a_query_names_the_writer_that_blocks_it(publish_number):
    with held_open(file := publish_number(1)), pytest.raises(UserError, match="locked"):
        Warehouse(file)


def test_a_column_that_users_added_to_a_mart_is_not_lost(built, tmp_path):
    file = shutil.copy(built.file, tmp_path / "kept.duckdb")
    duckdb.connect(file).execute("alter table schools add column remark varchar default 'mine'").close()
    result = run("staffroom", "build", built.data, "--db", file)
    assert (result.returncode, "remark was added to schools" in result.stderr) == (1, True)
    assert query(file, "from schools")["remark"].item() == "mine"


@pytest.mark.parametrize("event", ["shutil.copyfile", "os.rename"])
def test_a_build_killed_while_it_publishes_leaves_the_last_file_and_what_users_added(publish_number, event):
    file = publish_number(1)
    with held_open(file, "create table notes as select 'mine' as note"):
        pass
    code = f"""
import duckdb, os, pathlib, sys
from staffroom.warehouse.publish import BuildPaths, publish
session = duckdb.connect()
session.execute("create table build_info as select ['build_info'] as published_tables, 2 as n")
sys.addaudithook(lambda event, of: event == {event!r} and str(of[0]).endswith(".duckdb") and os._exit(9))
publish(session, BuildPaths(None, pathlib.Path({str(file)!r})), ["build_info"])
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert query(file, "select n from build_info")["n"].item() == 1
    assert query(publish_number(3), "select note, n from notes, build_info").values.tolist() == [["mine", 3]]


@pytest.mark.parametrize("is_database", [True, False])
def test_somebody_elses_file_is_not_overwritten(publish_number, tmp_path, is_database):
    file = tmp_path / "w.duckdb"
    if is_database:
        duckdb.connect(file).execute("create table theirs as select 1").close()
    else:
        file.write_text("a,b\n1,2\n")
    before = file.read_bytes()
    with pytest.raises(UserError, match="not_ours"):
        publish_number(1)
    assert file.read_bytes() == before


def test_where_the_file_cannot_be_replaced_the_finished_one_is_kept(publish_number, monkeypatch):
    file = publish_number(1)

    def refuse(*_):
        raise PermissionError  # as Windows does with an open file

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(UserError, match="file_in_use") as refusal:
        publish_number(2)
    assert [query(path, "from build_info")["n"].item() for path in (file, refusal.value.values["finished"])] == [1, 2]


def test_a_killed_run_leaves_all_that_it_touched_stale(tmp_path):
    def freshness():
        return Freshness(tmp_path / "fresh.json", {"raw": [], "seed": [], "mart": ["raw", "seed"]})

    freshness().update(rebuilt=["raw", "seed", "mart"])
    freshness().update(spoiled=["raw"])
    freshness().update(rebuilt=["mart"])
    assert freshness().stale == ["mart", "raw"]
