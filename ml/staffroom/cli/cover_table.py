"""How cover plans are laid out on the screen and in a workbook."""

from collections.abc import Callable
from typing import Any

from staffroom.cli.cells import interval, number_column, person, signed, text_column
from staffroom.cli.output import Column
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

SHEET_FIELDS = [
    "cover_plan", "cover_change", "cover_change_low", "cover_change_high", "class_name", "subject", "n_students",
    "cover_leaver", "cover_teacher", "contribution", "cover_load", "max_classes", "cover_remarks",
]  # fmt: skip


class WordedRow(dict[str, Any]):
    """A row of `cover_plans`. What people read is worked out on demand, so CSV and JSON keep the mart's columns."""

    def __init__(self, row: Row, say: Wording) -> None:
        super().__init__(row)
        self._say = say

    def __missing__(self, name: str) -> Any:
        match name:
            case "cover_plan":
                kind, _, number = self["plan"].partition("next_")
                return self._say(f"cover_plan.{kind or 'next'}", n=number) + (" √" if self["is_recommended"] else "")
            case "cover_leaver" | "cover_teacher":
                return person(self, name.removeprefix("cover_"))
            case "cover_remarks":
                return self._say.join(self._remarks())
        renamed = {"n_students": "n_pupils", "contribution": "effect", "cover_load": "new_load"}
        return self.get((renamed | {"max_classes": "load_limit"}).get(name, name.removeprefix("cover_")))

    def _remarks(self) -> list[str]:
        if self["binding_limit"]:
            return [self._say("cover_remark.left_out", limit=self._say(f"cover_remark.{self['binding_limit']}"))]
        applies = {
            "knock_on": self["is_knock_on"],
            "overload": self["is_overload"],
            "other_grade": not self["same_grade"],
            "other_campus": self["same_campus"] is False,
            "unknown_campus": self["same_campus"] is None,
        }
        return [self._say(f"cover_remark.{name}", name=self["cover_leaver"]) for name, so in applies.items() if so]


def columns(rows: list[Row], say: Wording) -> list[Column]:
    first_rows = {row["plan"]: row for row in reversed(rows)}

    def once(show: Callable[[Row], str]) -> Callable[[Row], str]:
        return lambda row: show(row) if row is first_rows[row["plan"]] else ""

    return [
        Column(say("heading.cover_plan"), once(lambda row: row["cover_plan"])),
        Column(say("column.cover_change"), once(lambda row: signed(row["change"])), is_number=True),
        Column(say("column.interval"), once(lambda row: interval(row["change_low"], row["change_high"]))),
        Column(say("heading.class_name"), lambda row: row["class_name"]),
        *([text_column("subject", say)] if len({row["subject"] for row in rows}) > 1 else []),
        text_column("n_students", say, is_number=True),
        Column(say("heading.cover_teacher"), _teacher),
        number_column("contribution", say),
        Column(say("column.cover_load"), _load, is_number=True),
        Column(say("heading.cover_remarks"), lambda row: row["cover_remarks"], wraps=True),
    ]


def _teacher(row: Row) -> str:
    return (person(row, "teacher") or "—") + ("*" if row["basis"] == "prior" else "")


def _load(row: Row) -> str:
    return "" if row["teacher_id"] is None else f"{row['new_load']}/{row['load_limit']}"
