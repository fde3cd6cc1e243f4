"""Reading every file of a data folder, and saying what became of each."""

import glob
import hashlib
import os
import re
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path

import duckdb
import numpy as np

from staffroom.inputs.files import FileReader, InputFile
from staffroom.inputs.limits import MAX_FILE_MEGABYTES, check_size
from staffroom.inputs.problems import InputError
from staffroom.inputs.settings import SETTINGS_FILE, Settings
from staffroom.inputs.store import Store
from staffroom.inputs.titles import only_sorts_files
from staffroom.inputs.vocabulary import Vocabulary

ROOT_SCHOOL = "default"
_TABLES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".et", ".parquet"}
_SCHOOL_NAME = re.compile(r"(?:[中小]学|学校|[一二三四五六七八九十\d附][中小])$|school", re.IGNORECASE)
_OTHER_TABLES = {".xlsb", ".ods", ".numbers", ".zip", ".rar", ".7z", ".gz"}


def read_folder(
    session: duckdb.DuckDBPyConnection,
    data: Path,
    landing: Path,
    vocabulary: Vocabulary,
    seeds: Collection[str],
    settings: Settings,
) -> list[InputFile]:
    store = Store(landing, [vocabulary, settings.files, settings.survey])

    def read(path: Path) -> list[InputFile]:
        relative = path.relative_to(data)
        legible = Path(str(relative).encode(errors="replace").decode())
        file = InputFile(legible.as_posix(), _school_folder(legible))
        try:
            if legible != relative:  # as when a zip file from Windows is unpacked elsewhere
                raise InputError("bad_file_name")
            if path.name.lower() == SETTINGS_FILE:
                raise InputError("misplaced_settings")
            if path.suffix.lower() not in _TABLES:
                raise InputError("not_a_table")
            before = path.stat()
            check_size("file_too_large", before.st_size, MAX_FILE_MEGABYTES)
            file.sha256, n_lines = _hash_and_count_lines(path)
            key = store.key(file)
            if entries := store.recall(key):
                return entries
            with session.cursor() as own:  # its own transaction, which a bad file may abort
                entries = FileReader(own, vocabulary, settings, path, file, n_lines, landing, count(key)).read()
            if (path.stat().st_mtime_ns, path.stat().st_size) != (before.st_mtime_ns, before.st_size):
                raise InputError("changed_while_read")
        except InputError as error:
            return [file.refused(error)]
        except OSError as error:
            if error.filename != str(path):  # a full disk is no fault of the input
                raise
            return [file.refused(InputError("cannot_open", error.strerror))]
        store.keep(key, entries)
        return entries

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        entries = [entry for of_file in threads.map(read, _data_files(data, seeds)) for entry in of_file]
    store.sweep(session)
    entries = [*_without_copies(entries), *_unused_settings(entries, settings)]
    return [replace(entry, file_id=number) for number, entry in enumerate(entries, start=1)]


def _data_files(data: Path, seeds: Collection[str]) -> Iterator[Path]:
    """Hidden files, Office's lock files and anything under a name that starts with `_` are not inputs."""
    read_elsewhere = {SETTINGS_FILE, *(f"{seed}.csv" for seed in seeds)}
    # Unlike Path.rglob, this follows linked folders.
    for name in sorted(glob.glob("**/*", root_dir=data, recursive=True)):  # noqa: PTH207
        path = data / name
        is_set_aside = any(part.startswith(("_", "~$")) or part.endswith(".build") for part in Path(name).parts)
        is_table = path.suffix.lower() in _TABLES | _OTHER_TABLES or path.name.lower() == SETTINGS_FILE
        if is_table and not is_set_aside and not path.is_dir() and name.lower() not in read_elsewhere:
            yield path


def _school_folder(file: Path) -> str:
    """Under a folder such as 2023秋 or 成绩, only a name that sounds like a school's is one."""
    folders = file.parts[:-1]
    if folders and not only_sorts_files(folders[0]):
        return folders[0]
    return next(filter(_SCHOOL_NAME.search, folders), ROOT_SCHOOL)


def _hash_and_count_lines(path: Path) -> tuple[str, int]:
    digest, n_lines, chunk = hashlib.sha256(), 0, b""
    with path.open("rb") as file:
        for chunk in iter(lambda: file.read(1 << 20), b""):
            digest.update(chunk)
            # Quicker than bytes.count, and other threads run meanwhile.
            n_lines += int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord("\n")))
    return digest.hexdigest(), n_lines + (not chunk.endswith(b"\n"))


def _without_copies(entries: list[InputFile]) -> Iterator[InputFile]:
    """The same marks under another exam's name. Under the same name, SQL counts them once row by row."""
    first: dict[object, InputFile] = {}

    def exam(entry: InputFile) -> list[list[str]]:
        return sorted(pair for pair in entry.told if pair[0] in ("term", "exam_name"))

    for entry in entries:
        is_compared = entry.marks_hash and not entry.problem
        original = (
            first.setdefault((entry.folder, *entry.named_schools, entry.marks_hash), entry) if is_compared else entry
        )
        yield entry if exam(original) == exam(entry) else entry.refused(InputError("same_marks", original.file))


def _unused_settings(entries: list[InputFile], settings: Settings) -> Iterator[InputFile]:
    """A mistyped name in the settings would otherwise do nothing, unnoticed."""
    matched = {pattern for entry in entries for pattern in entry.patterns}
    found = {(kind, column) for entry in entries for kind in (entry.kind, "any") for column in entry.mapped}
    unused = [f'files."{pattern}"' for pattern in settings.files if pattern not in matched]
    unused += [
        f"columns.{kind}.{column}"
        for kind, columns in settings.columns.items()
        for column in columns
        if (kind, column) not in found
    ]
    if unused:
        yield InputFile(SETTINGS_FILE, ROOT_SCHOOL).refused(InputError("unused_setting", ", ".join(unused)))
