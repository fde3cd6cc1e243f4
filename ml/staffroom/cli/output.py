"""A query's answer as a table on the screen, or as CSV, JSON or a workbook. Users' text stays text in each."""

import csv
import io
import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

import click

from staffroom.cli.workbook import Sheet, workbook
from staffroom.warehouse.sql import Row
from staffroom.wording import UserError, Wording

_LONGEST_STEM = 60


@dataclass(frozen=True)
class Column:
    heading: str
    show: Callable[[Row], str]
    is_number: bool = False
    wraps: bool = False


@dataclass(frozen=True)
class Answer:
    name: str
    """The stem of its default file name."""
    rows: list[Row]
    fields: list[str]
    """The mart's columns, which CSV and JSON hold in full."""
    columns: list[Column]
    """What the screen shows."""
    sheet_fields: list[str]
    lead: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def printable(text: str) -> str:
    """Without the control characters through which a name could drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def deliver(answer: Answer, say: Wording, form: str | None = None, output: Path | None = None) -> None:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    form = form or (suffix if suffix in ("csv", "json", "xlsx") else "table")
    if form == "xlsx":
        output = output or Path("reports", f"{file_stem(answer.name)}.xlsx")
    if output is None:
        if form != "table" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf_8", newline="")
        _TEXT_FORMS[form](answer, sys.stdout)
        return
    if form == "xlsx":
        content = workbook([sheet_of(answer, say("query.sheet"), say)], answer.lead + answer.notes, say)
    else:
        text = io.StringIO()
        _TEXT_FORMS[form](answer, text)
        # Excel needs the byte-order mark to show Chinese.
        content = text.getvalue().encode("utf_8_sig" if form == "csv" else "utf_8")
    write_file(output, content)
    click.echo(say("query.written", file=output))


def file_stem(name: str) -> str:
    """A name from the inputs as one part of a path, on any system."""
    return re.sub(r"[^\w()-]+", "_", name)[:_LONGEST_STEM]


def write_file(file: Path, content: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise UserError("query.cannot_write", file=file, reason=error.strerror) from error


def sheet_of(answer: Answer, name: str, say: Wording) -> Sheet:
    return Sheet(
        name,
        [say(f"heading.{column}") for column in answer.sheet_fields],
        [[say.value(column, row[column]) for column in answer.sheet_fields] for row in answer.rows],
    )


def _write_table(answer: Answer, file: TextIO) -> None:
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(file=file, width=None if file.isatty() else 160, highlight=False, markup=False, emoji=False)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    cells = [[Text(printable(column.show(row))) for column in answer.columns] for row in answer.rows]
    for at, column in enumerate(answer.columns):
        justify: Any = "right" if column.is_number else "left"
        # Given no width, rich measures every cell four times, which takes longer than the query.
        lines = [*column.heading.splitlines(), *(row[at].plain for row in cells)]
        width = None if column.wraps else max(map(cell_len, lines), default=0)
        table.add_column(column.heading, justify=justify, no_wrap=not column.wraps, overflow="fold", width=width)
    for row in cells:
        table.add_row(*row)
    for line in answer.lead:
        console.print(Text(printable(line)), soft_wrap=True)
    if cells:
        # A narrow window wraps the lines. Squeezing the columns instead would cut digits off.
        narrowest = console.measure(table, options=console.options.update_width(1000)).minimum
        console.width = max(console.width, narrowest + 12)
        console.line()
        console.print(table)
        console.line()
    for line in answer.notes:
        console.print(Text(printable(line)), style="dim", soft_wrap=True)


def _write_csv(answer: Answer, file: TextIO) -> None:
    def inert(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value

    writer = csv.writer(file)
    writer.writerow(answer.fields)
    writer.writerows([inert(value) for value in row.values()] for row in answer.rows)


def _write_json(answer: Answer, file: TextIO) -> None:
    file.write(json.dumps(answer.rows, ensure_ascii=False, indent=2) + "\n")


_TEXT_FORMS: dict[str, Callable[[Answer, TextIO], None]] = {
    "table": _write_table,
    "csv": _write_csv,
    "json": _write_json,
}
