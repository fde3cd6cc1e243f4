"""Running the build's own cleaning in a temporary folder, so that `check` and `build` cannot disagree."""

import gc
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from staffroom.inputs.settings import CHECK_ONLY
from staffroom.warehouse.paths import BuildPaths
from staffroom.warehouse.sql import Row
from staffroom.wording import UserError, Wording

# With no usable school, a build stops before data_issues. These are the findings up to there.
_FOUND_BEFORE_THE_GATE = """(
    select school_id, severity, kind, file, file_row::varchar as first_rows, 0 as n_rows, {message}
    from staging.stg_problems
    union all
    select counts.school_id, severity, reason, file, array_to_string(first_rows, ', '), n_rows,
        format({message}, n_rows, coalesce(
            if({is_chinese} and reason = 'missing_value', of_columns[example], null), example, ''
        ))
    from staging.stg_row_counts as counts
    inner join raw.raw_files using (file_id)
    inner join seeds.issue_kinds as kinds on reason = kinds.kind
    cross join staging.stg_chinese_names
)"""


@dataclass(frozen=True)
class Trial:
    files: list[Row]
    issues: list[Row]
    aliases: list[Row]


def try_inputs(data: Path, say: Wording) -> Trial:
    with TemporaryDirectory(prefix="staffroom-") as scratch:
        paths = BuildPaths(data.absolute(), Path(scratch, "trial.duckdb"))
        output = _run_dbt(paths)
        try:
            with duckdb.connect(paths.database, read_only=True) as session:
                return _read_trial(session, say)
        except duckdb.Error as error:
            raise UserError("build.crashed", reason=output.strip() or error) from error


def _run_dbt(paths: BuildPaths) -> str:
    """In a process of its own, as dbt keeps its database open. A partial build is never published."""
    places = {"STAFFROOM_DATA": str(paths.data), "STAFFROOM_DB": str(paths.warehouse)}
    return subprocess.run(
        [sys.executable, "-m", __name__],
        env={**os.environ, **places, CHECK_ONLY: "1", "PYTHONUTF8": "1"},
        cwd=paths.warehouse.parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf_8",
        errors="replace",
    ).stdout


def _build_findings() -> None:
    gc.set_threshold(100_000)  # dbt makes millions of small objects, and sweeping them often costs seconds
    from staffroom.warehouse.runner import dbt_build

    options = ["--select", "+data_issues", "--resource-type", "model", "--resource-type", "seed"]
    options += ["--log-level", "error"]
    dbt_build(BuildPaths.from_environment(), options)


def _read_trial(session: duckdb.DuckDBPyConnection, say: Wording) -> Trial:
    def rows(query: str) -> list[Row]:
        result = session.sql(query)
        return [dict(zip(result.columns, row, strict=True)) for row in result.fetchall()]

    was_stopped = not rows("from duckdb_tables() where table_name = 'stg_schools'")
    before_the_gate = _FOUND_BEFORE_THE_GATE.format(message=say.column("message"), is_chinese=say.language == "zh")
    issues = before_the_gate if was_stopped else "main.data_issues"
    return Trial(
        files=rows("from staging.stg_files order by file_id"),
        issues=rows(f"""
            select school_id, severity, file, first_rows, {say.column("message")} as message
            from {issues}
            where kind not in ('job_off', 'job_idle', 'school_left_out')
            order by list_position(['error', 'warning', 'info'], severity), school_id, kind, message
        """),
        aliases=rows("from staging.stg_column_aliases order by seed_row"),
    )


if __name__ == "__main__":
    _build_findings()
