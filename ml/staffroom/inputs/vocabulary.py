"""What headers mean: the seeds' aliases, under the settings' own mappings."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping

from staffroom.inputs.headings import Heading
from staffroom.inputs.kinds import KINDS, Kind
from staffroom.inputs.seeds import seed_rows
from staffroom.inputs.settings import ColumnMap, Constant
from staffroom.inputs.text import header_name, plain

Source = int | tuple[int, ...] | str | None
"""Where a column's values come from: a position, the positions that add up to it, or one text for every row."""

_KEYS = {"student_id", "national_id", "candidate_no", "name", "class_id", "class_name", "school_id", "teacher_id"}


class Vocabulary:
    """Of two headers for one column, the name listed first wins."""

    def __init__(
        self, aliases: Iterable[tuple[str, str, str]], subjects: Iterable[tuple[str, str]], mapped: ColumnMap
    ) -> None:
        self._subjects = {plain(alias): key for alias, key in sorted(subjects, key=lambda row: (-len(row[0]), row))}
        words = (re.escape(name) for name, key in self._subjects.items() if len(name) > 1 and key != "total")
        whole_words = (rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in words)
        self._in_title = re.compile("|".join(whole_words) or "(?!)", re.IGNORECASE)
        self._mapped = {kind.name: mapped.get("any", {}) | mapped.get(kind.name, {}) for kind in KINDS}
        self._names = {kind.name: {plain(column): column for column in kind.columns} for kind in KINDS}
        for applies_to, column, names in aliases:
            for kind in KINDS:
                if applies_to in ("any", kind.name) and column in kind.columns:
                    for name in names.split("|"):
                        self._names[kind.name].setdefault(plain(name), column)
        named = [(name, column) for names in self._names.values() for name, column in names.items()]
        named += [
            (header_name(header), column)
            for columns in mapped.values()
            for column, source in columns.items()
            for header in _headers(source)
        ]
        self._known = {name for name, _ in named}
        self._keys = {name for name, column in named if column in _KEYS}

    @classmethod
    def from_seeds(cls, replacements: Mapping[str, str | None], mapped: ColumnMap) -> "Vocabulary":
        """`replacements` are the user's own seeds by name, as JSON."""

        def rows(seed: str) -> list[dict[str, str]]:
            return json.loads(own) if (own := replacements.get(seed)) else seed_rows(seed)

        subjects: dict[str, str] = {}
        for row in rows("subject_aliases"):
            for alias in filter(None, map(plain, (row["subject_key"], *row["aliases"].split("|")))):
                subjects.setdefault(alias, row["subject_key"])
        aliases = [(row["kind"], row["column_name"], row["aliases"]) for row in rows("column_aliases")]
        return cls(aliases, subjects.items(), mapped)

    def __repr__(self) -> str:
        """All that shapes a reading, so that a change to it is noticed."""
        return repr((self._subjects, self._mapped, self._names))

    def knows(self, cell: str) -> bool:
        name = header_name(cell)
        return name in self._known or name in self._subjects or name[:2] in self._subjects

    def names_key(self, cell: str) -> bool:
        return header_name(cell) in self._keys

    def mapped(self, kind: Kind, heading: Heading) -> dict[str, Source]:
        found: dict[str, Source] = {}
        for column, source in self._mapped[kind.name].items():
            if column not in kind.columns:
                continue
            if isinstance(source, Constant):
                found[column] = source.value
                continue
            places = tuple(at for header in _headers(source) if (at := place_of(header, heading)) is not None)
            if len(places) == len(_headers(source)):
                found[column] = places if len(places) > 1 else places[0]
        return found

    def sources(self, kind: Kind, heading: Heading) -> dict[str, Source]:
        found = self.mapped(kind, heading)
        taken = set(found.values())
        for name, column in self._names[kind.name].items():
            if name in heading.names and heading.names[name][0] not in taken:
                found.setdefault(column, heading.names[name][0])
        return found

    def subject_key(self, subject: str) -> str | None:
        return self._subjects.get(plain(subject))

    def split_subject(self, cell: str) -> tuple[str, str] | None:
        """`语文成绩` is 语文 and 成绩. The subject keeps its spelling."""
        text = plain(cell)
        for name in self._subjects:
            if text.startswith(name) and (len(name) > 1 or header_name(cell) == name):
                typed = re.match(r"[\s_.-]*".join(map(re.escape, name)), cell.strip(), re.IGNORECASE)
                return typed[0] if typed and name.isascii() else name, text[len(name) :]
        return None

    def joined_subjects(self, cell: str) -> list[str]:
        """The keys of 政治/历史 or 物或史成绩, and none for any other header."""
        text = re.sub("(?:成绩|分数|得分|原始分|赋分|教师|老师)$", "", header_name(cell))
        keys = [self._subjects.get(part, "total") for part in re.split(r"[/\\、或]", text)]
        return keys if keys[1:] and "total" not in keys else []

    def subjects_in(self, title: str) -> list[str]:
        return self._in_title.findall(unicodedata.normalize("NFKC", title))


def place_of(header: str, heading: Heading) -> int | None:
    """Where a header that the settings name stands. It may be named with or without its unit."""
    typed = list(map(plain, heading.cells))
    return typed.index(plain(header)) if plain(header) in typed else heading.names.get(plain(header), [None])[0]


def _headers(source: str | list[str] | Constant) -> list[str]:
    return [] if isinstance(source, Constant) else [source] if isinstance(source, str) else source
