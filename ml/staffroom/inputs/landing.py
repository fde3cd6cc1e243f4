"""Copying a table's recognised columns, as text, into a Parquet file that the raw models read."""

import csv
import glob
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from staffroom.inputs.kinds import PUPIL, SURVEY, Kind
from staffroom.inputs.problems import InputError
from staffroom.inputs.reading import Reading, places
from staffroom.inputs.sheets import ParquetSheet, Sheet, TextSheet
from staffroom.inputs.vocabulary import Source
from staffroom.warehouse.sql import identifier, literal

_SUMMARY = (
    r"(?i)(?:.*班级?|.*年级|全.|本.|各科|[学单]科|总)?"
    r"(?:平均[分值]?|平均成绩|均分|最[高低]分?|(?:不?[及合]格|优[秀良生]|良好|[低高]分|得分|上线|达标|参考)率"
    r"|.{0,4}人数|标准差|满分值?|中位数|众数|极差|难度|区分度)(?:[(（].*[)）])?[:：]?"
    r"|班平|级平|校平|[班级校]均|总分|(?:[一二]本|本科|特控|重点|分数|及格|优秀)线|(?:任课|科任)(?:教师|老师)"
    r"|(?:备注|说明|注|[制填]表人?|审核人?|notes?)[:：].*"
    r"|(?:class|grade)?(?:average|mean|highest|lowest)"
)
_NO_CLASS = r"|周?(?:课时|节数)数?|.{0,4}组长"
_TOTAL = r"|.*[合小总]计[:：]?|total"
_ID_STAND_INS = {"class_id": "class_name", "exam": "exam_name", "school_id": "school_name"}
_BREAK = re.compile("[\r\n]")
_PLACE_STEP = 1 << 32
"""The rows that one row of a sheet gives differ by this in `file_row`. The macro `sheet_row` undoes it."""
PAPER_COLUMNS = ("exam", "exam_name", "exam_kind", "exam_date", "subject", "paper", "full_mark")
"""A score's land as one text, as Parquet takes as long for each column. raw_score_headings splits it again."""
PAPER_SEPARATOR = "\x1f\x1e"


@dataclass(frozen=True)
class Landing:
    session: duckdb.DuckDBPyConnection
    reading: Reading
    target: Path

    def land(self, sheet: Sheet, n_lines: int = 0) -> int:
        """Write the rows under the header in their order, and return their number."""
        reading = self.reading
        scratch = self.target.with_suffix(".csv")
        try:
            if not (reading.spread or reading.if_filled):
                if isinstance(sheet, ParquetSheet):
                    return self._copy_parquet(sheet)
                if isinstance(sheet, TextSheet):
                    return self._stream(sheet, n_lines, scratch)
            rows = sheet.rows[reading.heading.bottom :] if reading.rows is None else reading.rows
            return self._copy_rows(zip(sheet.numbers[reading.heading.bottom :], rows, strict=True), scratch)
        finally:
            scratch.unlink(missing_ok=True)

    @property
    def _width(self) -> int:
        return len(self.reading.heading.cells)

    def _copy_parquet(self, sheet: ParquetSheet) -> int:
        try:
            return self._copy(sheet.query, self._width)
        except duckdb.InvalidInputException as error:
            raise InputError("damaged_file") from error

    def _stream(self, sheet: TextSheet, n_lines: int, scratch: Path) -> int:
        """DuckDB is quick, but drops empty lines, and all that follows an unclosed quote. So its count is checked."""
        skip = self.reading.heading.bottom

        def copy(source: Path, n_lines: int) -> int | None:
            with suppress(duckdb.Error):
                n_rows = self._copy(_read_csv(source, self._width + 1, sheet.delimiter, skip), self._width)
                return n_rows if n_rows == n_lines - skip else None
            return None

        n_rows = copy(sheet.path, n_lines) if sheet.encoding == "utf_8" else None
        if n_rows is None:
            n_rows = copy(scratch, _write_as_utf8(sheet, scratch))
        if n_rows is None:
            numbered = ((number, row) for number, row in enumerate(sheet.each_row(), start=1) if number > skip)
            n_rows = self._copy_rows(numbered, scratch)
        return n_rows

    def _copy_rows(self, rows: Iterable[tuple[int, list[str]]], scratch: Path) -> int:
        width = max(self._width, *(at + 1 for at in self.reading.positions))
        with scratch.open("w", encoding="utf_8", errors="replace", newline="") as out:
            writer = csv.writer(out)
            for number, cells in rows:
                line = [*cells[:width], *[""] * (width - len(cells)), "".join(cells[width:]), str(number)]
                writer.writerow(
                    [" ".join(cell.splitlines()) for cell in line] if _BREAK.search("".join(line)) else line
                )
        return self._copy(_read_csv(scratch, width + 2, ",", 0), width, f"c{width + 1}::bigint")

    def _copy(self, rows: str, width: int, number: str | None = None) -> int:
        query = _select(self.reading, f"(select *, {_fault(self.reading, width)} as fault from ({rows}))", number)
        options = "preserve_order true, compression lz4, write_bloom_filter false"
        return int(self.session.execute(f"copy ({query}) to {literal(self.target)} ({options})").fetchall()[0][0])


def land_nothing(session: duckdb.DuckDBPyConnection, kind: Kind, target: Path) -> None:
    """An empty file with all the kind's columns. The others have only those that they fill, which is quicker."""
    columns = [*kind.columns, "fault"]
    if kind.name == "scores":
        columns = [*(column for column in columns if column not in PAPER_COLUMNS), "paper_cells"]
    texts = ", ".join(f"null::varchar as {identifier(column)}" for column in columns)
    cells = ", null::varchar[] as cells" if kind is SURVEY else ""
    query = f"select null::bigint as own_row, {texts}{cells} limit 0"
    session.execute(f"copy ({query}) to {literal(target)}")


def _write_as_utf8(sheet: TextSheet, scratch: Path) -> int:
    """The same lines, none of them empty, and their number."""
    n_lines, text = 0, "\n"
    try:
        with sheet.path.open(encoding=sheet.encoding) as source, scratch.open("w", encoding="utf_8", newline="") as out:
            for text in iter(lambda: source.read(1 << 22) + source.readline(), ""):
                n_lines += text.count("\n")
                has_empty_line = "\n\n" in text or text[0] == "\n"
                out.write(re.sub(r"(?m)^\n", sheet.delimiter + "\n", text) if has_empty_line else text)
    except UnicodeError as error:
        raise InputError("mixed_encoding") from error
    return n_lines + (not text.endswith("\n"))


def _read_csv(source: Path, width: int, delimiter: str, skip: int) -> str:
    types = {f"c{position}": "varchar" for position in range(width)}
    return f"""from read_csv(
        {literal(glob.escape(str(source)))}, auto_detect = false, header = false, skip = {skip},
        delim = {literal(delimiter)}, quote = '"', escape = '"', columns = {types},
        null_padding = true, hive_partitioning = false, compression = 'none')"""


def _fault(reading: Reading, width: int) -> str:
    first = min(reading.positions)
    header = literal("".join(reading.heading.labels[first][-1:]))
    used = ", ".join(f"c{position}" for position in reading.positions)
    return f"""case
        when c{first} = {header} and {header} <> '' then 'repeated_header'
        when {_is_summary(reading)} then 'summary_row'
        when coalesce(trim(c{first}), '') = '' and trim(concat({used})) = '' then 'blank_row'
        when trim(c{width}) <> '' then 'extra_cells'
    end"""


def _is_summary(reading: Reading) -> str:
    """Logs by id have no totals, and are too long to search for them. A survey's answers may be any words."""
    is_log = reading.has(["student_id"]) and reading.has(["subject", "time"]) and not reading.has(["name"])
    if is_log or reading.kind is SURVEY:
        return "false"
    keys = (*PUPIL, "class_name", "class_id", "grade", "school_id", "school_name", "county", "teacher_id")
    labels = sorted({0, *(at for column in keys for at in places(reading.sources.get(column)))})
    # The model stg_staffing knows more forms of a bureau's totals.
    words = _SUMMARY if reading.kind.name == "staffing" else _SUMMARY + _TOTAL
    words += _NO_CLASS * (reading.layout == "grid")
    tests = (f"regexp_full_match(translate(c{at}, ' \u3000', ''), {literal(words)})" for at in labels)
    pupil = _value(reading.sources.get("student_id"))
    has_numeric_id = f"left({pupil}, 1) between '0' and '9' and right({pupil}, 1) <= '9'"
    return f"case when {has_numeric_id} then false else {' or '.join(tests)} end"


def _select(reading: Reading, rows: str, number: str | None) -> str:
    shared: dict[str, Source] = {**reading.told, **reading.sources}
    parts = [shared | own for own in reading.spread + reading.if_filled] or [shared]
    columns = {"fault": "fault"}
    for column in reading.kind.columns:
        # A file that has only names for its classes, exams or schools uses them as ids.
        values = [_value(part.get(column, part.get(_ID_STAND_INS.get(column, "")))) for part in parts]
        if set(values) != {"null"}:
            columns[column] = f"({values[0] if len(set(values)) == 1 else _by_place(values)})::varchar"
    if reading.kind.name == "scores":
        cells = (columns.pop(column, "null") for column in PAPER_COLUMNS)
        columns["paper_cells"] = f"concat({f', {literal(PAPER_SEPARATOR)}, '.join(cells)})"
    if reading.kind is SURVEY:
        columns["cells"] = f"[{', '.join(map(_value, shared.values()))}]"
    if reading.spread or reading.if_filled:
        exists = ["true"] * len(reading.spread)
        exists += [f"trim({_value(next(iter(own.values())))}, ' -/—无') <> ''" for own in reading.if_filled]
        rows = f"""(select *, unnest(range({len(parts)})) as place from {rows})
            where if(fault is null, {_by_place(exists)}, place = 0)"""
        number = f"{number} + place * {_PLACE_STEP}"
    if number:
        columns["own_row"] = number
    return f"select {', '.join(f'{value} as {identifier(name)}' for name, value in columns.items())} from {rows}"


def _by_place(values: list[str]) -> str:
    return f"case place {' '.join(f'when {place} then {value}' for place, value in enumerate(values))} end"


def _value(source: Source) -> str:
    if isinstance(source, tuple):
        return _sum(source)
    return "null" if source is None else f"c{source}" if isinstance(source, int) else literal(source)


def _sum(positions: tuple[int, ...]) -> str:
    """A part that is negative or no number stands for the whole sum, so that it is reported."""
    parts = [f"nullif(trim(c{at}), '')" for at in positions]
    numbers = [
        f"try_cast(replace(regexp_replace({part}, ',(\\d{{3}})', '\\1', 'g'), ',', '.') as double)" for part in parts
    ]
    faulty = (f"if({number} >= 0, null, {part})" for part, number in zip(parts, numbers, strict=True))
    return f"coalesce({', '.join(faulty)}, round({' + '.join(numbers)}, 9)::varchar)"
