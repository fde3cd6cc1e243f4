"""What earlier builds landed, so that a refresh reads only the files that changed."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

import duckdb

from staffroom.inputs.files import InputFile
from staffroom.inputs.kinds import KINDS, SURVEY
from staffroom.inputs.landing import land_nothing


class Store:
    """A file's record is written after its rows, so a build that is killed leaves nothing that is believed."""

    def __init__(self, folder: Path, shaped_by: Iterable[object]) -> None:
        self.folder = folder
        reader = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
        libraries = [version(name) for name in ("duckdb", "python-calamine", "charset-normalizer")]
        self._reader = _hash(reader, libraries, list(shaped_by))
        self._wanted: set[Path] = set()
        for name in ("records", *(kind.name for kind in (*KINDS, SURVEY))):
            (folder / name).mkdir(parents=True, exist_ok=True)

    def key(self, file: InputFile) -> int:
        """The file's tables take this and the numbers after it. Its name counts, as that may tell the exam."""
        return int(_hash(self._reader, file.file, file.sha256)[:15], 16)

    def recall(self, key: int) -> list[InputFile] | None:
        try:
            entries = [InputFile(**entry) for entry in json.loads(self._record(key).read_bytes())]
        except (OSError, ValueError):
            return None
        return entries if all(path.exists() for path in self._rows(entries)) else None

    def keep(self, key: int, entries: list[InputFile]) -> None:
        self._record(key).write_text(json.dumps(list(map(asdict, entries))), encoding="ascii")
        self._wanted |= {self._record(key), *self._rows(entries)}

    def sweep(self, session: duckdb.DuckDBPyConnection) -> None:
        """Remove all that no present file gave."""
        for kind in (*KINDS, SURVEY):
            empty = self.folder / kind.name / "0.parquet"
            land_nothing(session, kind, empty)
            self._wanted.add(empty)
        for path in set(self.folder.glob("*/*")) - self._wanted:
            path.unlink()

    def _record(self, key: int) -> Path:
        return self.folder / "records" / f"{key}.json"

    def _rows(self, entries: list[InputFile]) -> list[Path]:
        return [self.folder / str(one.kind) / f"{one.landing_key}.parquet" for one in entries if one.landing_key]


def _hash(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
