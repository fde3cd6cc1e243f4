"""What `staffroom check` says."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from staffroom.cli.check_trial import Trial
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

_MOST_ROWS_NAMED = 8


def report_lines(trial: Trial, data: Path, say: Wording) -> Iterator[str]:
    by_file = defaultdict(list)
    for issue in trial.issues:
        by_file[issue["file"]].append(issue)
    passed_over = []
    for file in trial.files:
        issues = by_file.pop(file["file"], [])
        if not file["kind"] and [issue["severity"] for issue in issues] == ["info"]:
            passed_over.append(f"{file['file']}{say('common.colon')}{issues[0]['message']}")
            continue
        yield from _describe(file, trial.aliases, say)
        yield from (*(f"  {_finding(issue, say)}" for issue in issues), "")
    yield from (*passed_over, "") if passed_over else ()
    places = defaultdict(list)
    for name, issues in by_file.items():
        for issue in issues:
            is_of_all = issue["school_id"] in (None, "default")
            places[name or say("check.folder" if is_of_all else "check.school", school=issue["school_id"])].append(
                issue
            )
    for place, issues in places.items():
        yield from (place, *(f"  {_finding(issue, say)}" for issue in issues), "")
    counts = Counter(issue["severity"] for issue in trial.issues)
    n_read = sum(1 for file in trial.files if not file["problem"])
    yield say("check.counts", read=n_read, all=len(trial.files), errors=counts["error"], warnings=counts["warning"])
    yield say("check.mend") if counts["error"] else say("check.ready", data=f'"{data}"' if " " in str(data) else data)


def _describe(file: Row, aliases: list[Row], say: Wording) -> Iterator[str]:
    def meaning(column: str) -> str:
        return _in_chinese(column, file["kind"], aliases) if say.language == "zh" else column

    if not file["kind"]:
        yield file["file"]
        return
    kind = say(f"input.{file['kind']}")
    yield say(
        f"check.{'refused' if file['problem'] else file['layout']}", file=file["file"], kind=kind, n=file["rows_read"]
    )
    told = dict(file["told"])
    columns = [
        header if file["kind"] == "survey" or header == meaning(column) else f"{header} → {meaning(column)}"
        for column, header in zip(file["column_names"], file["column_headers"], strict=True)
        if column not in told
    ]
    for line, items in (
        ("columns", columns),
        ("subjects", file["subject_headers"]),
        ("told", [f"{meaning(column)} = {value}" for column, value in told.items()]),
        ("skipped", [file["columns_skipped"]] * bool(file["columns_skipped"])),
    ):
        if items:
            yield "  " + say(f"check.{line}", items=say.join(items))


def _in_chinese(column: str, kind: str, aliases: list[Row]) -> str:
    rows = (row for row in aliases if row["column_name"] == column and row["kind"] in ("any", kind))
    names = (name for row in rows for name in row["aliases"].split("|") if re.match(r"[^\x00-\x7f]|\w分|\d", name))
    return next(names, column)


def _finding(issue: Row, say: Wording) -> str:
    numbers = issue["first_rows"].split(", ") if issue["first_rows"] else []
    shown = say.join(numbers[:_MOST_ROWS_NAMED] + ["…"] * (len(numbers) > _MOST_ROWS_NAMED))
    place = say("build.row", row=shown) if numbers else ""
    return f"{say.value('severity', issue['severity'])}{place}{say('common.colon')}{issue['message']}"
