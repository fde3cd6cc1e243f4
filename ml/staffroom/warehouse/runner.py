"""`dbt build` on the project, for a data folder and a warehouse anywhere."""

import os
from collections.abc import Callable
from contextlib import chdir, suppress
from dataclasses import dataclass
from datetime import datetime

import duckdb
from dbt.cli.main import dbtRunner, dbtRunnerResult
from dbt_common.events.base_types import EventMsg

from staffroom.warehouse.parsed_project import ParsedProject
from staffroom.warehouse.paths import BuildPaths, project_folder
from staffroom.warehouse.plugin import INPUT_GATE
from staffroom.warehouse.publish import previous_warehouse
from staffroom.warehouse.reader import is_locked
from staffroom.wording import UserError, Wording

Progress = Callable[[str, int, int], None]
"""Takes the step's name, its number, and the number of steps."""


@dataclass(frozen=True)
class BuildOutcome:
    is_published: bool
    summary: str


def run_build(paths: BuildPaths, say: Wording, progress: Progress) -> BuildOutcome:
    paths = BuildPaths(paths.data.absolute(), paths.warehouse.resolve())
    _check_target(paths)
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
    result = dbt_build(paths, ["--exclude-resource-type", "unit_test"], [listen])
    with suppress(OSError):  # a full disk
        (paths.private / "dbt.log").write_text("".join(log), encoding="utf_8", errors="replace")
    if isinstance(result.exception, KeyboardInterrupt):
        raise UserError("build.interrupted")
    if result.exception:
        is_busy = is_locked(result.exception) or say("build.busy", file=paths.warehouse) in str(result.exception)
        raise UserError("build.busy" if is_busy else "build.crashed", file=paths.warehouse, reason=result.exception)
    if faults:
        lines = [fault.strip().splitlines()[-1].strip() for fault in faults[:1]] + lines
        lines.append(say("build.log", file=paths.private / "dbt.log"))
    return BuildOutcome(result.success, "\n".join(lines))


def dbt_build(
    paths: BuildPaths, options: list[str], callbacks: list[Callable[[EventMsg], None]] | None = None
) -> dbtRunnerResult:
    """`paths` are absolute. dbt keeps the private database open until the process ends."""
    os.environ.update(STAFFROOM_DATA=str(paths.data), STAFFROOM_DB=str(paths.warehouse))
    project, parsed = str(project_folder()), ParsedProject(project_folder())
    manifest = parsed.load()
    arguments = ["build", "--project-dir", project, "--profiles-dir", project, "--no-write-json"]
    arguments += ["--target-path", str(paths.private / "target"), "--log-path", str(paths.private)]
    # dbt's own logs format thousands of debug lines only to drop them.
    arguments += ["--log-level", "none", "--log-level-file", "none", "--no-use-colors"]
    with chdir(os.curdir):  # dbt changes the working folder
        result = dbtRunner(manifest, callbacks=callbacks).invoke(arguments + options)
    if manifest is None and not result.exception:
        parsed.keep(paths.private / "target")
    return result


def _check_target(paths: BuildPaths) -> None:
    """Publishing would refuse such a target too, but only after the whole build."""
    if "?" in str(paths.warehouse):  # DuckDB takes it for the start of a URL's query
        raise UserError("build.question_mark", file=paths.warehouse)
    try:
        paths.make_private()
        with duckdb.connect() as session, previous_warehouse(session, paths, "checked"):
            pass
    except OSError as error:
        raise UserError("build.cannot_write", file=paths.warehouse, reason=error.strerror) from error
