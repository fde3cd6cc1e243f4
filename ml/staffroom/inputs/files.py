"""Reading one file, and saying what became of each of its tables."""

import glob
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import duckdb

from staffroom.inputs.blocks import split_blocks
from staffroom.inputs.landing import Landing
from staffroom.inputs.problems import InputError
from staffroom.inputs.reading import Reading, places
from staffroom.inputs.recognition import Context, check_reading, recognise, recognise_survey
from staffroom.inputs.settings import FileSettings, Settings
from staffroom.inputs.sheets import ParquetSheet, Sheet, TextSheet
from staffroom.inputs.text import is_number, plain
from staffroom.inputs.titles import read_notes
from staffroom.inputs.vocabulary import Vocabulary
from staffroom.inputs.workbooks import SIGNATURES, read_workbook

_NOTES = re.compile(r".{0,4}说明|备注|目录|封面|考试信息|readme|notes?|instructions|about")
_EXTRACT = re.compile(r".*(?:前[\d一二三四五十百]+名|光荣榜|进步|临界生|尖子生|获奖|缺考).*")
_OWN_COLUMNS = {
    "vs_current", "leaver_id", "expected_z", "quantity_score", "is_hire", "reasons_zh", "label_zh", "message_zh",
}  # fmt: skip
"""Of the commands' CSV files. A cover plan would otherwise pass for a 任课表."""
_FEWEST_MARKS_COMPARED = 200


@dataclass
class InputFile:
    """A row of raw_files: a file, or one sheet or block of it."""

    file: str
    folder: str
    """The school's sub-folder, or `default`."""
    sha256: str | None = None
    file_id: int = 0
    kind: str | None = None
    layout: str | None = None
    landing_key: int | None = None
    """The name of its landed rows. Unlike `file_id`, it does not change when other files come and go."""
    header_row: int = 0
    rows_read: int = 0
    columns_used: str | None = None
    columns_skipped: str | None = None
    column_names: list[str] = field(default_factory=list)
    column_headers: list[str] = field(default_factory=list)
    """The header of each of `column_names` as typed, with its unit."""
    subject_headers: list[str] = field(default_factory=list)
    """Of the columns that stand for one subject each."""
    told: list[list[str]] = field(default_factory=list)
    """Each column that has one value for all rows, and that value."""
    named_schools: list[str] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    """The keys of the settings' `files` that apply."""
    mapped: list[str] = field(default_factory=list)
    """The columns that the settings' `columns` gave."""
    marks_hash: str | None = None
    problem: str | None = None
    problem_row: int | None = None
    details: list[str] = field(default_factory=list)
    notes: list[list[str]] = field(default_factory=list)

    def refused(self, error: InputError) -> "InputFile":
        return replace(
            self, problem=error.kind, problem_row=error.row, details=error.details, landing_key=None, rows_read=0
        )


@dataclass(frozen=True)
class FileReader:
    session: duckdb.DuckDBPyConnection
    vocabulary: Vocabulary
    settings: Settings
    path: Path
    whole: InputFile
    n_lines: int
    landing: Path
    keys: Iterator[int]

    def read(self) -> list[InputFile]:
        try:
            with self.path.open("rb") as file:
                signature = file.read(4)
            survey = self.settings.survey
            if survey and survey.names_file(self.whole.file):
                return [self._read_survey(signature, survey.named_columns)]
            if signature not in SIGNATURES:
                return self._read_sheet(self._open(signature, set()), self.whole, {})
            return self._read_workbook()
        except InputError as error:
            return [self.whole.refused(error)]

    def _open(self, signature: bytes, headers: set[str]) -> Sheet:
        if signature == b"PAR1":
            return ParquetSheet(self.path, self.session)
        sheet = TextSheet(self.path, (lambda cell: plain(cell) in headers) if headers else self.vocabulary.knows)
        if not any(cell.strip() for row in sheet.start for cell in row):
            raise InputError("empty_file")
        if _OWN_COLUMNS.intersection(sheet.start[0]):
            raise InputError("own_output")
        return sheet

    def _read_survey(self, signature: bytes, named: list[str]) -> InputFile:
        if signature in SIGNATURES:
            sheets = [sheet for sheet, is_hidden in read_workbook(self.path) if not is_hidden]
        else:
            sheets = [self._open(signature, set(map(plain, named)))]
        if not sheets:
            raise InputError("empty_file")
        sheet = max(sheets, key=lambda one: recognise_survey(one, named)[0])
        reading = recognise_survey(sheet, named)[1]
        return self._land(sheet, reading, _described(self.whole, reading))

    def _read_workbook(self) -> list[InputFile]:
        entries: list[InputFile] = []
        noted: dict[str, str] = {}
        for sheet, is_hidden in read_workbook(self.path, first=_is_notes):
            entry = replace(self.whole, file=f"{self.whole.file} [{sheet.name}]")
            if is_hidden:
                entries.append(entry.refused(InputError("hidden_sheet")))
            elif _is_notes(sheet.name):
                noted = read_notes(map(" ".join, sheet.start), self.vocabulary) | noted
                entries.append(entry.refused(InputError("notes_sheet")))
            elif _EXTRACT.fullmatch(sheet.name) and any(one.kind == "scores" for one in entries):
                entries.append(entry.refused(InputError("extract_sheet")))
            else:
                entries += self._read_sheet(sheet, entry, noted)
        if len(entries) < 2:
            return [
                replace(entries[0], file=self.whole.file) if entries else self.whole.refused(InputError("empty_file"))
            ]
        # Beside a table, a sheet without one known header is no mislaid input.
        has_table = any(entry.kind for entry in entries)
        return [
            entry.refused(InputError("notes_sheet")) if has_table and entry.details == ["—", "—"] else entry
            for entry in entries
        ]

    def _read_sheet(self, sheet: Sheet, entry: InputFile, noted: dict[str, str]) -> list[InputFile]:
        entry = replace(entry, patterns=self.settings.patterns_for(self.whole.file, sheet.name))
        stated = [self.settings.files[pattern].model_dump(exclude_defaults=True) for pattern in entry.patterns]
        settings = FileSettings(**{name: value for one in stated for name, value in one.items()})
        path = PurePosixPath(self.whole.file)
        folders = [name for name in reversed(path.parts[:-1]) if name != entry.folder]
        context = Context(self.vocabulary, [path.stem, *folders], settings, noted)
        try:
            if settings.skip:
                raise InputError("skipped_by_settings")
            reading = recognise(sheet, context)
            may_have_blocks = reading.layout != "long" or (reading.told and sheet.is_small)
            blocks = split_blocks(sheet, reading, self.vocabulary) if may_have_blocks else [sheet]
            if len(blocks) == 1:
                return [self._read_table(sheet, reading, entry)]
            readings = [(block, recognise(block, context)) for block in blocks]
            return [
                self._read_table(block, one, replace(entry, file=f"{entry.file} #{block.numbers[one.heading.bottom]}"))
                for block, one in readings
                if block.rows[one.heading.bottom :]
            ] or [entry.refused(InputError("blank_template"))]
        except InputError as error:
            return [entry.refused(error)]

    def _read_table(self, sheet: Sheet, reading: Reading, entry: InputFile) -> InputFile:
        heading = reading.heading
        is_in_memory = type(sheet) is Sheet
        entry = replace(entry, mapped=list(self.vocabulary.mapped(reading.kind, heading)))
        try:
            if is_in_memory and not any(map(any, sheet.rows[heading.bottom :])):
                raise InputError("blank_template")
            try:
                row = sheet.numbers[heading.top] if is_in_memory else heading.top + 1
                name = f"{self.whole.file} [{sheet.name}]" if is_in_memory and sheet.name else self.whole.file
                check_reading(reading, row, name, self.vocabulary)
            except InputError as error:
                if error.kind == "facts_missing":  # what it is can still be shown
                    entry = _described(entry, reading)
                raise
            entry = replace(_described(entry, reading), marks_hash=_marks_hash(sheet, reading))
            return self._land(sheet, reading, entry)
        except InputError as error:
            return entry.refused(error)

    def _land(self, sheet: Sheet, reading: Reading, entry: InputFile) -> InputFile:
        key = next(self.keys)
        target = self.landing / reading.kind.name / f"{key}.parquet"
        n_rows = Landing(self.session, reading, target).land(sheet, self.n_lines)
        schools = []
        if "school_id" in reading.sources and reading.kind.name != "staffing":
            rows = self.session.read_parquet(glob.escape(str(target))).filter("fault is null and school_id is not null")
            schools = sorted(school for (school,) in rows.select("school_id").distinct().fetchall())
        return replace(entry, landing_key=key, rows_read=n_rows, named_schools=schools)


def _is_notes(sheet_name: str) -> bool:
    return bool(_NOTES.fullmatch(plain(sheet_name)))


def _described(entry: InputFile, reading: Reading) -> InputFile:
    cells = reading.heading.cells
    headers = {name: " + ".join(cells[at] for at in places(source)) for name, source in reading.sources.items()}
    told = {name: source for name, source in (reading.told | reading.sources).items() if isinstance(source, str)}
    headed = {name: header for name, header in headers.items() if name not in told}
    shared = {at for source in reading.sources.values() for at in places(source)}
    by_subject = [
        (cells[at], name)
        for own in reading.spread + reading.if_filled
        for name, source in own.items()
        for at in places(source)
        if at < len(cells) and at not in shared
    ]
    by_subject = list(dict.fromkeys(by_subject))
    used = [
        f"{header} = {name}" for header, name in [*((header, name) for name, header in headed.items()), *by_subject]
    ]
    notes = list(reading.notes)
    if reading.has(["candidate_no"]) and not reading.has(["student_id", "national_id", "name"]):
        notes.append(["only_candidate_numbers", headers["candidate_no"]])
    return replace(
        entry,
        kind=reading.kind.name,
        layout=reading.layout,
        header_row=reading.heading.bottom,
        column_names=[*headed, *(name for name in headers if name in told)],
        column_headers=[*headed.values(), *(name for name in headers if name in told)],
        subject_headers=[header for header, _ in by_subject],
        told=[list(pair) for pair in told.items()],
        columns_used=", ".join(used + [f'"{value}" = {name}' for name, value in told.items()]),
        columns_skipped=", ".join(cell for at, cell in enumerate(cells) if cell and at not in reading.positions),
        notes=notes,
    )


def _marks_hash(sheet: Sheet, reading: Reading) -> str | None:
    """Alike for two copies of a score sheet, in whatever order, if there are too many marks for that to be chance."""
    if reading.layout != "wide" or "exam_name" not in reading.told:
        return None
    columns = [sheet.column(at, reading.heading.bottom) for own in reading.spread for at in places(own["score"])]
    marks = sorted(sorted(filter(is_number, column)) for column in columns)
    if sum(map(len, marks)) < _FEWEST_MARKS_COMPARED:
        return None
    return hashlib.sha256(repr(marks).encode()).hexdigest()
