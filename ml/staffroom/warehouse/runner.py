"""`dbt build` on the project, for a data folder and a warehouse anywhere."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable
from contextlib import chdir, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

import duckdb

from staffroom.inputs.intake import reading_ahead
from staffroom.warehouse.claim import claim
from staffroom.warehouse.paths import BuildPaths, project_folder
from staffroom.warehouse.publish import previous_warehouse
from staffroom.warehouse.reader import is_locked
from staffroom.warehouse.summary import INPUT_GATE
from staffroom.wording import UserError, Wording

if TYPE_CHECKING:
    from dbt.cli.main import dbtRunnerResult
    from dbt_common.events.base_types import EventMsg

Progress = Callable[[str, int, int], None]
"""Takes the step's name, its number, and the number of steps."""


@dataclass(frozen=True)
class BuildOutcome:
    is_published: bool
    summary: str


def run_build(paths: BuildPaths, say: Wording, progress: Progress) -> BuildOutcome:
    paths = BuildPaths(paths.data.absolute(), paths.warehouse.resolve())
    os.environ.update(STAFFROOM_LANG=say.language)
    lines: list[str] = []
    faults: list[str] = []
    log: list[str] = []

    def listen(event: EventMsg) -> None:
        data = event.data
        if event.info.level != "debug":
            log.append(f"{datetime.now().astimezone():%X.%f} {event.info.msg}\n")  # type: ignore[attr-defined]
        if event.info.name == "JinjaLogInfo":  # the summary, from the project's last hook
            lines.append(data.msg)
        elif event.info.name == "LogStartLine":
            progress(data.node_info.node_name, data.index, data.total)
        elif event.info.name == "RunResultError" and data.node_info.resource_type != "operation":
            faults.extend([data.msg] if data.node_info.node_name != INPUT_GATE else [])

    # Unit tests test the code on fixed rows, not the user's data.
    try:
        _take_target(paths)
        result = dbt_build(paths, ["--exclude-resource-type", "unit_test"], [listen])
    except OSError as error:
        raise UserError("build.cannot_write", file=paths.warehouse, reason=error.strerror) from error
    with suppress(OSError):  # a full disk
        (paths.private / "dbt.log").write_text("".join(log), encoding="utf_8", errors="replace")
    if isinstance(result.exception, KeyboardInterrupt):
        raise UserError("build.interrupted")
    if result.exception:
        problem = "build.busy" if is_locked(result.exception) else "build.crashed"
        raise UserError(problem, file=paths.warehouse, reason=result.exception)
    if faults:
        lines = [fault.strip().splitlines()[-1].strip() for fault in faults[:1]] + lines
        lines.append(say("build.log", file=paths.private / "dbt.log"))
    return BuildOutcome(result.success, "\n".join(lines))


def dbt_build(
    paths: BuildPaths, options: list[str], callbacks: list[Callable[[EventMsg], None]] | None = None
) -> dbtRunnerResult:
    """`paths` are absolute, and no other build has them. dbt keeps the private database open until the process ends."""
    os.environ.update(STAFFROOM_DATA=str(paths.data), STAFFROOM_DB=str(paths.warehouse))
    project = str(project_folder())
    arguments = ["build", "--project-dir", project, "--profiles-dir", project, "--no-write-json"]
    arguments += ["--target-path", str(paths.private / "target"), "--log-path", str(paths.private)]
    # dbt's own logs format thousands of debug lines only to drop them.
    arguments += ["--log-level", "none", "--log-level-file", "none", "--no-use-colors"]
    with reading_ahead(paths), chdir(os.curdir):  # dbt changes the working folder
        # These take seconds to import, while the workers read the files on another core.
        from dbt.cli.main import dbtRunner

        from staffroom.warehouse.parsed_project import ParsedProject

        parsed = ParsedProject(project_folder())
        manifest = parsed.load()
        result = dbtRunner(manifest, callbacks=callbacks).invoke(arguments + options)
    if manifest is None and not result.exception:
        parsed.keep(paths.private / "target")
    return result


def _take_target(paths: BuildPaths) -> None:
    """Publishing would refuse such a target too, but only after the whole build."""
    if "?" in str(paths.warehouse):  # DuckDB takes it for the start of a URL's query
        raise UserError("build.question_mark", file=paths.warehouse)
    is_new = not paths.private.exists()
    claim(paths)
    try:
        with duckdb.connect() as session, previous_warehouse(session, paths):
            pass
    except UserError:
        if is_new:
            shutil.rmtree(paths.private, ignore_errors=True)
        raise
    (paths.private / "dbt.log").unlink(missing_ok=True)  # or a killed build would leave an older one's log
