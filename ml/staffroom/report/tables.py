"""One table for both the page and the workbook: text in the first, and numbers in the second."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from staffroom.cli.cells import percent, signed
from staffroom.cli.workbook import Sheet
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording


@dataclass(frozen=True)
class Style:
    show: Callable[[Any], str]
    excel: str | None = None
    """The number format. Text has none."""
    is_on_page: bool = True


TEXT = Style(str)
COUNT = Style("{:,.0f}".format, "#,##0")
TENTHS = Style("{:z,.1f}".format, "#,##0.0")
HUNDREDTHS = Style("{:z,.2f}".format, "#,##0.00")
THOUSANDTHS = Style("{:z.3f}".format, "0.000")
SIGNED = Style(signed, "+0.00;-0.00;0.00")
PERCENT = Style(lambda share: percent(share) if share else "0%", "0%")
P_VALUE = Style(lambda p: "<0.001" if p < 0.001 else f"{p:.3f}", "0.000")


def off_page(style: Style) -> Style:
    """For a column that only the workbook has room for."""
    return replace(style, is_on_page=False)


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    styles: list[Style]
    most_shown: int | None = None
    """On the page. The workbook has all rows."""

    @classmethod
    def of(cls, key: str, rows: list[Row], say: Wording, most_shown: int | None = None, **columns: Style) -> "Table":
        return cls.under("report_field.", key, rows, say, most_shown, columns)

    @classmethod
    def under(
        cls, headings: str, key: str, rows: list[Row], say: Wording, most_shown: int | None, columns: dict[str, Style]
    ) -> "Table":
        """`headings` is what the keys of its headings start with."""
        sheet = Sheet(
            say(f"report_table.{key}"),
            [say(headings + name) for name in columns],
            [[say.value("", row[name]) for name in columns] for row in rows],
            [style.excel for style in columns.values()],
        )
        return cls(sheet, list(columns.values()), most_shown)

    @classmethod
    def in_workbook_only(cls, sheet: Sheet) -> "Table":
        return cls(sheet, [], most_shown=0)

    @property
    def columns(self) -> list[tuple[str, Style]]:
        return [pair for pair in zip(self.sheet.headings, self.styles, strict=True) if pair[1].is_on_page]

    @property
    def cells(self) -> list[list[str]]:
        return [
            [
                "—" if value is None else style.show(value)
                for style, value in zip(self.styles, row, strict=True)
                if style.is_on_page
            ]
            for row in self.sheet.rows[: self.most_shown]
        ]
