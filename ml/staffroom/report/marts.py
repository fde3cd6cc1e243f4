"""Reading the marts for a report, which asks the commands' questions for every class and teacher."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import Row

GRADE_ORDER = "translate(grade, '一二三四五六七八九', '123456789') nulls last"
"""高一, 高二, 高三, which sort otherwise as text."""


class Marts(Warehouse):
    """Reads a school's part of a table once, and answers narrower questions from memory."""

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self._read: dict[tuple[str | None, ...], dict[tuple[str, ...], list[Row]]] = {}
        self._columns: dict[str, list[str]] = {}

    def rows(self, table: str, order: str = "all", **equal_to: str | None) -> list[Row]:
        school = equal_to.pop("school_id", None)
        wanted = {column: str(value) for column, value in equal_to.items() if value is not None}
        question = (table, order, school, *wanted)
        if question not in self._read:
            self._read[question] = defaultdict(list)
            for row in super().rows(table, order, school_id=school):
                self._read[question][tuple(str(row[column]) for column in wanted)].append(row)
        return list(self._read[question][tuple(wanted.values())])

    def columns(self, table: str) -> list[str]:
        if table not in self._columns:
            self._columns[table] = super().columns(table)
        return self._columns[table]


def column(rows: list[Row], name: str) -> list[float]:
    """For drawing: a null is not drawn."""
    return [float("nan") if row[name] is None else row[name] for row in rows]


def grouped(rows: list[Row], name: str) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[name]].append(row)
    return dict(groups)
