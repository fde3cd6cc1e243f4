"""Tables as an Excel workbook that prints on A4. Users' text stays text."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from staffroom.wording import OWN_WORKBOOK, Wording

_A4 = 9
_WIDEST_COLUMN = 420
"""In pixels."""


@dataclass(frozen=True)
class Sheet:
    name: str
    headings: list[str]
    rows: list[list[Any]]
    number_formats: Sequence[str | None] = ()
    """Excel's, by column. Without one, a fraction shows three decimals."""


def workbook(sheets: list[Sheet], notes: list[str], say: Wording, notice: str = "") -> bytes:
    """`notice` stands above each table, and so on each printed page."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(content, {"in_memory": True, "nan_inf_to_errors": True, **as_text}) as book:
        book.set_properties({"category": OWN_WORKBOOK})
        for sheet in sheets:
            _add_sheet(book, sheet, notice)
        page = _add_page(book, say("query.notes_sheet"))
        page.set_column(0, 0, 120, book.add_format({"text_wrap": True}))
        page.write_column(0, 0, notes)
    return content.getvalue()


def _add_page(book: Any, name: str) -> Any:
    page = book.add_worksheet(name)
    page.set_paper(_A4)
    page.fit_to_pages(1, 0)
    return page


def _add_sheet(book: Any, sheet: Sheet, notice: str) -> None:
    page = _add_page(book, sheet.name)
    top = 1 if notice else 0
    page.write_row(top, 0, sheet.headings, book.add_format({"bold": True, "bg_color": "#E8EEF4"}))
    decimals, wrapped = book.add_format({"num_format": "0.000"}), book.add_format({"text_wrap": True})
    own = {at: book.add_format({"num_format": code}) for at, code in enumerate(sheet.number_formats) if code}
    for line, row in enumerate(sheet.rows, start=top + 1):
        for at, value in enumerate(row):
            is_long = isinstance(value, str) and len(value) > 30
            usual = decimals if isinstance(value, float) else None
            page.write(line, at, value, wrapped if is_long else own.get(at, usual))
    page.autofilter(top, 0, top + len(sheet.rows), len(sheet.headings) - 1)
    page.freeze_panes(top + 1, 0)
    page.repeat_rows(0, top)
    if len(sheet.headings) > 6:
        page.set_landscape()
    for at, column in enumerate(zip(sheet.headings, *sheet.rows, strict=True)):
        page.set_column_pixels(at, at, min(_WIDEST_COLUMN, 30 + 7 * max(map(_width, set(column)))))
    if notice:
        page.write(0, 0, notice, book.add_format({"bold": True, "font_color": "#9A3B00"}))


def _width(value: object) -> int:
    """In digits. A Chinese character takes two, which XlsxWriter's autofit does not allow for."""
    return 6 if isinstance(value, float) else len(str(value).encode("gb18030", "replace"))
