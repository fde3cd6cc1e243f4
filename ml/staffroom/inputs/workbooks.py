"""The sheets of an xlsx or xls file, as text."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache, reduce
from pathlib import Path
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from staffroom.inputs import limits
from staffroom.inputs.problems import InputError
from staffroom.inputs.sheets import Sheet
from staffroom.wording import OWN_WORKBOOK

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""Files are told by their first bytes, as school systems give workbooks the wrong ending."""
_PROPERTIES = "docProps/core.xml"
_FAR_CELL = re.compile(rb"""r=["'](?:[A-Z]{3}\d|[A-Z]+\d{5})""")
_FILLED_CELL = re.compile(rb"""[<:]c [^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>(?!</)""")


def read_workbook(path: Path, first: Callable[[str], bool] = bool) -> Iterator[tuple[Sheet, bool]]:
    """Each sheet that has cells, and whether it is hidden. `first` picks by name the sheets to begin with."""
    limits.check_size("file_too_large", path.stat().st_size, limits.MAX_WORKBOOK_MEGABYTES)
    with _as_input_errors(), path.open("rb") as file:
        if file.read(4) == SIGNATURES[0]:
            _check_package(file)
        file.seek(0)
        with CalamineWorkbook.from_filelike(file) as book:
            for about in sorted(book.sheets_metadata, key=lambda one: not first(one.name)):
                cells = book.get_sheet_by_name(about.name, load_merged_cells=True)
                if cells.end:
                    yield _as_text(cells, cells.end), about.visible != SheetVisibleEnum.Visible


@contextmanager
def _as_input_errors() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise InputError("has_password") from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError("damaged_file") from error
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # it cannot be imported, and is no Exception
            raise InputError("damaged_file") from error
        raise


def _check_package(file: IO[bytes]) -> None:
    """calamine sets memory aside for the whole rectangle around a sheet's cells, and aborts if there is too little."""
    with zipfile.ZipFile(file) as package:
        parts = package.infolist()
        limits.check_size("workbook_too_large", sum(part.file_size for part in parts), limits.MAX_UNPACKED_MEGABYTES)
        if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
            raise InputError("not_a_table")
        if _PROPERTIES in package.namelist() and f">{OWN_WORKBOOK}<".encode() in package.read(_PROPERTIES):
            raise InputError("own_output")
        for part in parts:
            n_rows = n_columns = 0
            with package.open(part) as content:
                rest = b""
                while part.filename.endswith(".xml") and (chunk := content.read(1 << 22)):
                    text, rest = rest + chunk, chunk[-200:]
                    if (n_rows or len(chunk) == 1 << 22 or _FAR_CELL.search(text)) and (
                        cells := _FILLED_CELL.findall(text)
                    ):
                        n_rows = max(n_rows, *{int(row) for _, row in cells})
                        n_columns = max(n_columns, *map(_column_number, {letters for letters, _ in cells}))
                        limits.check_extent(n_rows, n_columns)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)


def _as_text(cells: CalamineSheet, last_cell: tuple[int, int]) -> Sheet:
    limits.check_extent(last_cell[0] + 1, last_cell[1] + 1)
    rows = [list(map(_text, row)) for row in cells.to_python(skip_empty_area=False)]
    # A cell that is merged downwards, such as a class or a county, speaks for each of its rows.
    spans = {}
    for (top, left), (bottom, right) in cells.merged_cell_ranges or []:
        if left <= last_cell[1]:
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
            spans.update({(at + 1, left): right for at in range(top, min(bottom + 1, len(rows))) if right > left})
    return Sheet(rows, cells.name, spans=spans)


@lru_cache(maxsize=1 << 16, typed=True)
def _text(cell: object) -> str:
    if isinstance(cell, float | int) and not isinstance(cell, bool):
        # Excel keeps 15 digits, so a longer id is damaged, and must look it.
        return f"{cell:.15g}" if abs(cell) < 1e15 else f"{cell:.14E}"
    return cell.isoformat(" ", "seconds") if isinstance(cell, datetime) else str(cell)
