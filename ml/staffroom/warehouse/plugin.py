"""The dbt-duckdb plugin. It gives the project's hooks the functions that track a build and publish it."""

import json
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from staffroom.warehouse import summary
from staffroom.warehouse.claim import claim
from staffroom.warehouse.freshness import Freshness
from staffroom.warehouse.memory import limit_memory, memory_limit
from staffroom.warehouse.paths import BuildPaths
from staffroom.warehouse.processes import most_threads
from staffroom.warehouse.publish import publish
from staffroom.wording import UserError, Wording

_FAILED = ("error", "fail", "runtime error")


class Plugin(BasePlugin):
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        self._paths = BuildPaths.from_environment()
        try:
            claim(self._paths)
        except UserError as error:
            raise DbtRuntimeError(error.message(Wording())) from error
        config.update(threads=most_threads(), memory_limit=memory_limit())

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        self._session = conn.cursor()
        with suppress(duckdb.CatalogException):  # for a partial build, which may not read the files again
            [(n_rows,)] = self._session.execute("select coalesce(sum(rows_read), 0) from raw.raw_files").fetchall()
            limit_memory(self._session, n_rows)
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
        if summary.INPUT_GATE in _names(failed):
            return summary.stopped_by_inputs(self._session, say)
        if failed:
            return [say("build.failed", steps=say.join(_names(failed)))]
        if command != "build":
            return [say("build.untested", command=command)]
        if stale:
            return [say("build.stale", n=len(stale), tables=say.join(_names(stale)[:3]))]
        return []


def _names(nodes: list[str]) -> list[str]:
    return [node.split(".")[2] for node in nodes]


def _outcome(lines: list[str], *, publishing_failed: bool = False) -> str:
    return json.dumps({"summary": "\n".join(lines), "publishing_failed": publishing_failed})
