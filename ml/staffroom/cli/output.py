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

from staffroom.warehouse.reader import Row
from staffroom.wording import UserError, Wording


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
        output = output or Path("reports", re.sub(r"[^\w()-]+", "_", answer.name) + ".xlsx")
    if output is None:
        if form != "table" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf_8", newline="")
        _TEXT_FORMS[form](answer, sys.stdout)
        return
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        if form == "xlsx":
            output.write_bytes(_workbook(answer, say))
        else:  # Excel needs the byte-order mark to show Chinese
            with output.open("w", encoding="utf_8_sig" if form == "csv" else "utf_8", newline="") as file:
                _TEXT_FORMS[form](answer, file)
    except OSError as error:
        raise UserError("query.cannot_write", file=output, reason=error.strerror) from error
    click.echo(say("query.written", file=output))


def _write_table(answer: Answer, file: TextIO) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(file=file, width=None if file.isatty() else 160, highlight=False)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    cells = [[Text(printable(column.show(row))) for column in answer.columns] for row in answer.rows]
    for column in answer.columns:
        justify: Any = "right" if column.is_number else "left"
        table.add_column(column.heading, justify=justify, no_wrap=not column.wraps, overflow="fold")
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


def _workbook(answer: Answer, say: Wording) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as book:
        table, notes = book.add_worksheet(say("query.sheet")), book.add_worksheet(say("query.notes_sheet"))
        decimals = book.add_format({"num_format": "0.000"})
        table.write_row(0, 0, [say(f"heading.{name}") for name in answer.sheet_fields], book.add_format({"bold": True}))
        for at, row in enumerate(answer.rows, start=1):
            for position, name in enumerate(answer.sheet_fields):
                value = say.value(name, row[name])
                table.write(at, position, value, decimals if isinstance(value, float) else None)
        table.autofilter(0, 0, len(answer.rows), len(answer.sheet_fields) - 1)
        table.freeze_panes(1, 0)
        table.autofit()
        notes.set_column(0, 0, 120, book.add_format({"text_wrap": True}))
        notes.write_column(0, 0, answer.lead + answer.notes)
    return content.getvalue()


_TEXT_FORMS: dict[str, Callable[[Answer, TextIO], None]] = {
    "table": _write_table,
    "csv": _write_csv,
    "json": _write_json,
}
