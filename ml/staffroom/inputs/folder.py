"""Reading every file of a data folder, and saying what became of each."""

import hashlib
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import duckdb
import numpy as np

from staffroom.inputs.files import FileReader, InputFile
from staffroom.inputs.limits import MAX_FILE_MEGABYTES, check_size
from staffroom.inputs.listing import ROOT_SCHOOL, TABLE_SUFFIXES, data_files, school_folder
from staffroom.inputs.problems import InputError
from staffroom.inputs.settings import SETTINGS_FILE, Settings
from staffroom.inputs.store import Store
from staffroom.inputs.vocabulary import Vocabulary

Connect = Callable[[], duckdb.DuckDBPyConnection]
"""Gives each file a connection of its own, whose transaction a bad file may abort."""


class FolderReading:
    """Starts at once, in the executor that `pool` gives for that number of files, and which ends with the last."""

    def __init__(
        self,
        data: Path,
        landing: Path,
        vocabulary: Vocabulary,
        settings: Settings,
        connect: Connect,
        pool: Callable[[int], Executor],
    ) -> None:
        store = Store(landing, [vocabulary, settings.files, settings.survey])
        self._reader = _Reader(data, store, vocabulary, settings, connect)
        paths = list(data_files(data))
        executor = pool(len(paths))
        self._files = [executor.submit(self._reader.read, path) for path in paths]
        executor.shutdown(wait=False)

    def finish(self) -> list[InputFile]:
        reader = self._reader
        entries: list[InputFile] = []
        try:
            for file in self._files:
                key, of_file = file.result()
                if key is not None:
                    reader.store.keep(key, of_file)
                entries += of_file
        finally:
            self.cancel()
        with reader.connect() as session:
            reader.store.sweep(session)
        entries = [*_without_copies(entries), *_unused_settings(entries, reader.settings)]
        return [replace(entry, file_id=number) for number, entry in enumerate(entries, start=1)]

    def cancel(self) -> None:
        for file in self._files:
            file.cancel()


@dataclass(frozen=True)
class _Reader:
    data: Path
    store: Store
    vocabulary: Vocabulary
    settings: Settings
    connect: Connect

    def read(self, path: Path) -> tuple[int | None, list[InputFile]]:
        """With the file's key in the store, unless the next build should try it again."""
        relative = path.relative_to(self.data)
        legible = Path(str(relative).encode(errors="replace").decode())
        file = InputFile(legible.as_posix(), school_folder(legible))
        try:
            if legible != relative:  # as when a zip file from Windows is unpacked elsewhere
                raise InputError("bad_file_name")
            if path.name.lower() == SETTINGS_FILE:
                raise InputError("misplaced_settings")
            if path.suffix.lower() not in TABLE_SUFFIXES:
                raise InputError("not_a_table")
            return self._recall_or_land(path, file)
        except InputError as error:
            return None, [file.refused(error)]
        except OSError as error:
            if error.filename != str(path):  # a full disk is no fault of the input
                raise
            return None, [file.refused(InputError("cannot_open", error.strerror))]

    def _recall_or_land(self, path: Path, file: InputFile) -> tuple[int, list[InputFile]]:
        before = path.stat()
        check_size("file_too_large", before.st_size, MAX_FILE_MEGABYTES)
        file.sha256, n_lines = _hash_and_count_lines(path)
        key = self.store.key(file)
        if entries := self.store.recall(key):
            return key, entries
        with self.connect() as session:
            entries = FileReader(
                session, self.vocabulary, self.settings, path, file, n_lines, self.store.folder, count(key)
            ).read()
        if (path.stat().st_mtime_ns, path.stat().st_size) != (before.st_mtime_ns, before.st_size):
            raise InputError("changed_while_read")
        return key, entries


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
