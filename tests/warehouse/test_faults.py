"""One warehouse through a run of accidents, each of which must leave the last good file."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pandas as pd
import pytest

from helpers import ROOT, query, run, small_school, write_tables
from staffroom.warehouse.memory import memory_limit
from staffroom.warehouse.paths import BuildPaths

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")

WATCH_NETWORK = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print("NETWORK", event, arguments, flush=True)
sys.addaudithook(watch)
"""
FILL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000, 1_500_000))"
KILL_IN_LANDING = """
def kill(event, arguments):
    if event == "open" and "records" in str(arguments[0]) and arguments[1] == "w":
        os.kill(os.getpid(), 9)
sys.addaudithook(kill)
"""
KILL_IN_STEP = """
import threading
from staffroom.warehouse import runner
run_build = runner.run_build
def kill_in(step, *_):
    if step == {step!r}:
        threading.Timer({seconds}, os.kill, (os.getpid(), 9)).start()
runner.run_build = lambda paths, say, _: run_build(paths, say, kill_in)
"""
KILLS = {
    "with a file's rows landed, but not its record": KILL_IN_LANDING,
    "in SQL": KILL_IN_STEP.format(step="stg_score_headings", seconds=0.03),
    "in a fit": KILL_IN_STEP.format(step="replacement_fit", seconds=0.2),
}


def start(paths, prelude=""):
    program = f"{WATCH_NETWORK}\n{prelude}\nfrom staffroom.cli.app import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", program, "build", paths.data, "--db", paths.warehouse, "--lang", "en"],
        env={**os.environ, "PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf_8",
    )


def hashes(folder):
    files = (file for file in folder.rglob("*.csv"))
    return {file.relative_to(folder).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def test_a_killed_build_and_a_full_disk_lose_nothing_and_the_next_build_leaves_nothing_stale(demo, tmp_path):
    paths = BuildPaths(tmp_path / "data", tmp_path / "warehouse.duckdb")
    shutil.copy(demo.file, paths.warehouse)
    shutil.copytree(BuildPaths(demo.folder, demo.file).private, paths.private)
    right, wrong = small_school(), small_school(seed=2)
    for school, tables in {"right": right, "corrected": {**right, "scores": wrong["scores"]}, "removed": wrong}.items():
        write_tables(paths.data / school, tables)
    (paths.data / "settings.toml").write_text('jobs = ["replacement"]')

    for moment, kill in KILLS.items():
        with start(paths, kill) as killed:
            said = killed.communicate(timeout=300)[0]  # a worker that lived on would hold the pipe
        assert killed.returncode == -9, f"{moment}: {said}"
        assert paths.warehouse.read_bytes() == demo.file.read_bytes(), moment

    (paths.private / "dbt.log").write_bytes(b"\n" * 1_500_000)  # so that the log cannot grow either
    with start(paths, FILL_DISK) as cramped:
        said = cramped.communicate()[0]
    assert (cramped.returncode, "disk" in said, "Traceback" in said) == (1, True, False), said
    assert paths.warehouse.read_bytes() == demo.file.read_bytes()

    shutil.rmtree(paths.data / "removed")
    write_tables(paths.data / "corrected", right)
    paths.database.write_bytes(paths.database.read_bytes()[:20_000])  # as a power cut might leave it
    before = hashes(paths.data)
    with start(paths) as mended:
        said = mended.communicate()[0]
    assert (mended.returncode, "NETWORK" in said) == (0, False), said
    effects = query(paths.warehouse, "from teacher_effects order by all").set_index("school_id")
    assert set(effects.index) == {"right", "corrected"}
    pd.testing.assert_frame_equal(*(effects.loc[school].reset_index(drop=True) for school in ("right", "corrected")))
    assert query(paths.warehouse, "from risk_scores").empty
    [info] = query(paths.warehouse, "from build_info").to_dict("records")
    assert json.loads(info["input_hashes"]) == hashes(paths.data) == before
    assert (info["version"], json.loads(info["settings"])["jobs"]) == (version("staffroom"), ["replacement"])


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a clone")
def test_git_ignores_data_warehouses_and_reports():
    made = ["data/scores.csv", "warehouse.duckdb", "warehouse.duckdb.build/x", "reports/demo/a.html", "reports/a.csv"]
    ignored = subprocess.run(["git", "check-ignore", *made], cwd=ROOT, capture_output=True, encoding="utf_8")
    assert ignored.stdout.split() == made


def test_a_path_that_duckdb_cannot_write_is_refused_before_the_build(tmp_path):
    refused = run("staffroom", "build", tmp_path, "--db", tmp_path / "why?.duckdb")
    assert (refused.returncode, "a path with ?" in refused.stderr, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize(
    ("n_rows", "threads", "limit"), [(0, 1, "0.90GB"), (75e6, 2, "1.50GB"), (3e8, 2, "2.00GB"), (75e6, 8, "3.60GB")]
)
def test_the_memory_limit_grows_with_the_rows_unless_it_is_set(monkeypatch, n_rows, threads, limit):
    monkeypatch.delenv("STAFFROOM_MEMORY", raising=False)
    monkeypatch.setenv("STAFFROOM_THREADS", str(threads))
    assert memory_limit(n_rows) == limit
    monkeypatch.setenv("STAFFROOM_MEMORY", "5GB")
    assert memory_limit(n_rows) == "5GB"
