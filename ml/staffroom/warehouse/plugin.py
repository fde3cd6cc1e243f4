"""The dbt-duckdb plugin. It gives the project's hooks the functions that track a build and publish it."""

import json
import os
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from staffroom.warehouse import summary
from staffroom.warehouse.freshness import Freshness
from staffroom.warehouse.paths import BuildPaths
from staffroom.warehouse.processes import most_threads
from staffroom.warehouse.publish import publish, remove_database
from staffroom.warehouse.reader import is_locked
from staffroom.wording import UserError, Wording

INPUT_GATE = "stg_schools"
"""The model that fails when the inputs leave no school to build."""
_GIGABYTES_A_THREAD = 0.45
_SHARE_OF_INPUTS = 0.25
_MOST_GIGABYTES_FOR_INPUTS = 2.0
_FAILED = ("error", "fail", "runtime error")


class Plugin(BasePlugin):
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        self._paths = BuildPaths.from_environment()
        self._paths.make_private()
        _claim(self._paths)
        if not self._paths.database.exists():
            self._paths.freshness.unlink(missing_ok=True)
        config["threads"] = threads = most_threads()
        gigabytes = default_gigabytes(self._paths.data, threads)
        config["memory_limit"] = os.environ.get("STAFFROOM_MEMORY", f"{gigabytes:.2f}GB")

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        self._session = conn.cursor()
        conn.create_function("staffroom_version", lambda: version("staffroom"), [], "varchar")
        conn.create_function("staffroom_begin", self._begin, side_effects=True)
        conn.create_function("staffroom_finish", self._finish, side_effects=True)

    def _begin(self, argument: str) -> str:
        run = json.loads(argument)
        Freshness(self._paths.freshness, run["parents"]).update(spoiled=run["selected"])
        return ""

    def _finish(self, argument: str) -> str:
        run, say = json.loads(argument), Wording()
        failed = [node for node, status in run["statuses"].items() if status in _FAILED]
        freshness = Freshness(self._paths.freshness, run["parents"])
        freshness.update(
            rebuilt=[node for node, status in run["statuses"].items() if status == "success" and not run["is_trial"]],
            spoiled=[model for test in failed for model in run["tested"].get(test, [])],
        )
        if run["command"] == "test":
            return _outcome([])
        if reasons := self._reasons_to_hold(run["command"], failed, freshness.stale, say):
            return _outcome([*reasons, summary.not_published(self._paths, say)])
        try:
            [(marts,)] = self._session.execute("select published_tables from main.build_info").fetchall()
            publish(self._session, self._paths, marts)
        except UserError as error:
            return _outcome([error.message(say), summary.not_published(self._paths, say)], publishing_failed=True)
        return _outcome(summary.published(self._session, self._paths, say))

    def _reasons_to_hold(self, command: str, failed: list[str], stale: list[str], say: Wording) -> list[str]:
        if INPUT_GATE in _names(failed):
            return summary.stopped_by_inputs(self._session, say)
        if failed:
            return [say("build.failed", steps=say.join(_names(failed)))]
        if command != "build":
            return [say("build.untested", command=command)]
        if stale:
            return [say("build.stale", n=len(stale), tables=say.join(_names(stale)[:3]))]
        return []


def default_gigabytes(data: Path, threads: int) -> float:
    """A city's models, which run side by side, need more than DuckDB can put on disk."""
    inputs = 0
    with suppress(OSError):  # reading the folder reports it
        inputs = sum(file.stat().st_size for file in data.rglob("*") if file.is_file())
    return max(max(threads, 2) * _GIGABYTES_A_THREAD, min(inputs / 1e9 * _SHARE_OF_INPUTS, _MOST_GIGABYTES_FOR_INPUTS))


def _claim(paths: BuildPaths) -> None:
    """Refuse a private database that another build holds. One that a crash or a full disk has damaged starts afresh."""
    if not paths.database.exists():
        return
    try:
        duckdb.connect(paths.database).close()
    except duckdb.ConnectionException:  # this process has it open
        return
    except duckdb.Error as error:
        if is_locked(error):
            raise DbtRuntimeError(Wording()("build.busy", file=paths.warehouse)) from error
        remove_database(paths.database)


def _names(nodes: list[str]) -> list[str]:
    return [node.split(".")[2] for node in nodes]


def _outcome(lines: list[str], *, publishing_failed: bool = False) -> str:
    return json.dumps({"summary": "\n".join(lines), "publishing_failed": publishing_failed})
