"""Copying a CSV file's recognised columns, as text, into a Parquet file that the raw models read."""

import glob
import mmap
import re
from contextlib import suppress
from pathlib import Path

import duckdb

from staffroom.inputs.header import Header
from staffroom.inputs.kinds import Kind
from staffroom.inputs.problems import InputError
from staffroom.warehouse.sql import identifier, literal

_SPARE_COLUMNS = 8
_LARGE_BYTES = 4 << 20


def land_nothing(session: duckdb.DuckDBPyConnection, kind: Kind, target: Path) -> None:
    """An empty file, so that an absent kind of input is a typed empty table."""
    query = f"select {_select_list(kind, {}, 0, 0)}, null::varchar as fault limit 0"
    session.execute(f"copy ({query}) to {literal(target)}")


def land(
    session: duckdb.DuckDBPyConnection, source: Path, encoding: str, header: Header, file_id: int, target: Path
) -> int:
    """Write the rows under the header in their order, and return their number."""
    if _can_be_read_in_place(source, encoding):
        # DuckDB's parallel reader takes neither mixed line ends nor line ends inside a cell.
        with suppress(duckdb.Error):
            return _copy(session, source, header, file_id, target, parallel=True)
    tidy = target.with_suffix(".csv")
    try:
        _write_tidy(source, encoding, header.delimiter, tidy)
        return _copy(session, tidy, header, file_id, target, parallel=False)
    except UnicodeError as error:
        raise InputError("mixed_encoding") from error
    except duckdb.InvalidInputException as error:
        # DuckDB's own message quotes the row, and so may name a pupil.
        line = re.search(r"Line: (\d+)", str(error))
        raise InputError("broken_csv", row=int(line[1]) if line else None) from None
    finally:
        tidy.unlink(missing_ok=True)


def _can_be_read_in_place(source: Path, encoding: str) -> bool:
    if encoding != "utf_8" or source.stat().st_size < _LARGE_BYTES:
        return False
    with source.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return re.search(rb"\n\r?\n", content) is None


def _write_tidy(source: Path, encoding: str, delimiter: str, tidy: Path) -> None:
    """UTF-8 with one kind of line end. DuckDB skips empty lines, so they get a cell and rows keep their numbers."""
    with source.open(encoding=encoding) as lines, tidy.open("w", encoding="utf_8", newline="\n") as out:
        out.writelines(f"{delimiter}\n" if line == "\n" else line for line in lines)


def _copy(
    session: duckdb.DuckDBPyConnection, source: Path, header: Header, file_id: int, target: Path, *, parallel: bool
) -> int:
    width = len(header.cells)
    types = {f"c{position}": "varchar" for position in range(width + _SPARE_COLUMNS)}
    first = min(header.positions.values())
    used = ", ".join(f"c{position}" for position in header.positions.values())
    spare = ", ".join(list(types)[width:])
    query = f"""
        select {_select_list(header.kind, header.positions, file_id, header.row)},
            case
                when coalesce(trim(c{first}), '') = '' and trim(concat({used})) = '' then 'blank_row'
                when c{first} = {literal(header.cells[first])} then 'repeated_header'
                when coalesce({spare}) is not null and trim(concat({spare})) <> '' then 'extra_cells'
            end as fault
        from read_csv(
            {literal(glob.escape(str(source)))}, auto_detect = false, header = false, skip = {header.row},
            delim = {literal(header.delimiter)}, quote = '"', escape = '"', columns = {types},
            null_padding = true, hive_partitioning = false, parallel = {parallel})
    """
    return int(session.execute(f"copy ({query}) to {literal(target)} (preserve_order true)").fetchall()[0][0])


def _select_list(kind: Kind, positions: dict[str, int], file_id: int, header_row: int) -> str:
    cells = {column: f"c{position}" for column, position in positions.items()}
    # A file that has only names for its classes or exams uses them as ids.
    for key, name in (("class_id", "class_name"), ("exam", "exam_name")):
        if name in cells:
            cells.setdefault(key, cells[name])
    columns = ", ".join(f"{cells.get(column, 'null')}::varchar as {identifier(column)}" for column in kind.columns)
    return f"{file_id}::integer as file_id, {header_row}::integer as header_row, {columns}"
