"""What a build says when it ends, through `dbt build` and `staffroom build` alike."""

from duckdb import DuckDBPyConnection

from staffroom.warehouse.paths import BuildPaths
from staffroom.wording import Wording

INPUT_GATE = "stg_schools"
"""The model that fails when the inputs leave no school to build."""
_MOST_LINES = 8
_RESULTS = {
    "build.schools": "main.schools",
    "build.posts": "main.class_baselines where n_candidates > 0",
    "build.pupils": "(select distinct school_id, student_id from main.risk_scores)",
    "build.survey_rows": "main.survey_risk_scores",
    "build.counties": "(select distinct county from main.allocation_balance)",
}


def published(session: DuckDBPyConnection, paths: BuildPaths, say: Wording) -> list[str]:
    [(files, read, used, reported, notes)] = session.execute("""
        select count(*), sum(rows_read), sum(rows_used), sum(rows_reported), (select count(*) from main.data_issues)
        from main.input_files
    """).fetchall()
    counts = {key: session.execute(f"select count(*) from {rows}").fetchall()[0][0] for key, rows in _RESULTS.items()}
    results = [say(key, n=n) for key, n in counts.items() if n]
    idle = f"select {say.column('message')} from main.data_issues where kind in ('job_off', 'job_idle') order by all"
    return [
        *_issues(
            session, say, "main.data_issues", "severity = 'error' and kind <> 'school_left_out'", "build.left_out"
        ),
        *_issues(session, say, "main.data_issues", "severity = 'warning'", "build.warning"),
        *(text for (text,) in session.execute(idle).fetchall()),
        say("build.rows", files=files, read=read, used=used, reported=reported, notes=notes),
        " ".join([say("build.published", file=paths.warehouse), *results]),
    ]


def stopped_by_inputs(session: DuckDBPyConnection, say: Wording) -> list[str]:
    problems = "(select *, file_row as row from staging.stg_problems)"
    return [
        *_issues(session, say, problems, "severity = 'error'", "build.error"),
        *_issues(session, say, problems, "severity = 'warning'", "build.warning"),
    ]


def not_published(paths: BuildPaths, say: Wording) -> str:
    return say("build.kept_last" if paths.warehouse.exists() else "build.nothing_yet", file=paths.warehouse)


def _issues(session: DuckDBPyConnection, say: Wording, table: str, condition: str, key: str) -> list[str]:
    """Of warnings, only the first of each kind."""
    issues = session.execute(f"""
        select school_id, file, row, {say.column("message")}, count(*) over alike - 1
        from {table}
        where {condition}
        window alike as (partition by kind, if(severity = 'warning', null, (school_id, file, message)))
        qualify row_number() over (alike order by school_id, file, message desc) = 1
        order by school_id, file nulls last, kind
    """).fetchall()
    shown = issues[:_MOST_LINES] if key == "build.warning" else issues
    lines = []
    for school, file, row, text, more in shown:
        place = f"{file}{say('build.row', row=row) if row else ''}{say('common.colon')}" if file else ""
        lines.append(say(key, school=school, text=place + text + (say("build.more_alike", n=more) if more else "")))
    if len(issues) > len(shown):
        lines.append(say("build.more_kinds", n=len(issues) - len(shown)))
    return lines
