"""Several tables on one sheet, one under the other: a class or a grade each, under its own title or header."""

import re
from collections.abc import Iterator

from staffroom.inputs.class_names import is_whole_class_name
from staffroom.inputs.kinds import CLASS
from staffroom.inputs.reading import Reading, places
from staffroom.inputs.sheets import Sheet
from staffroom.inputs.text import is_number, plain
from staffroom.inputs.titles import read_title
from staffroom.inputs.vocabulary import Vocabulary

_TOLD_BY_TITLES = {"school_year", "half", "exam_name", "grade", "campus", "class_name", "group_name", "subject"}
_MOST_TITLES_KEPT = 40


def split_blocks(sheet: Sheet, reading: Reading, vocabulary: Vocabulary) -> list[Sheet]:
    """Each block gets the titles above it, of which the nearest counts first, and the nearest header."""
    heading, rows = reading.heading, sheet.rows
    titles, header = list(range(heading.top)), list(range(heading.top, heading.bottom))
    blocks: list[list[int]] = [titles + header]
    new_titles: list[int] = []
    waiting: list[int] = []
    for at, role in _roles(sheet, reading, vocabulary):
        if role == "title":
            new_titles.append(at)
        elif role == "header" and (new_titles or len(header) > 1 or rows[at] != rows[header[0]]):
            titles, header = titles + new_titles, list(range(at, min(at + heading.bottom - heading.top, len(rows))))
            blocks.append(titles[-_MOST_TITLES_KEPT:] + header)
            new_titles, waiting = [], []
        elif at in header:
            continue
        elif new_titles and role == "empty":
            waiting.append(at)
        else:
            if new_titles:
                titles = titles + new_titles
                blocks.append(titles[-_MOST_TITLES_KEPT:] + header)
                new_titles, waiting = [], []
            blocks[-1].append(at)
    if len(blocks) == 1:
        return [sheet]
    blocks[-1] += sorted(new_titles + waiting)
    return [Sheet([rows[at] for at in block], sheet.name, [at + 1 for at in block], sheet.spans) for block in blocks]


def _roles(sheet: Sheet, reading: Reading, vocabulary: Vocabulary) -> Iterator[tuple[int, str]]:
    heading = reading.heading
    top = sheet.rows[heading.top]
    keys = [at for source in reading.sources.values() for at in places(source)] + reading.positions
    key = next((at for at in keys if top[at].strip()), keys[0])
    is_wide = reading.layout == "wide"
    for at, row in enumerate(sheet.rows[heading.bottom :], start=heading.bottom):
        n_filled = len(row) - row.count("")
        if (row[key] and plain(row[key]) == plain(top[key])) or (is_wide and _heads_another_table(row, vocabulary)):
            yield at, "header"
        elif n_filled == 1 and reading.layout == "grid" and _heads_a_row(row, reading, vocabulary):
            yield at, "data"
        elif n_filled == 1 and _is_title("".join(row).strip(), vocabulary):
            yield at, "title"
        else:
            yield at, "data" if n_filled > 1 else "empty"


def _heads_another_table(row: list[str], vocabulary: Vocabulary) -> bool:
    """Such as the classes' averages under the marks, whose rows are no pupils."""
    return not any(map(is_number, row)) and any(map(vocabulary.names_key, row)) and sum(map(vocabulary.knows, row)) > 1


def _heads_a_row(row: list[str], reading: Reading, vocabulary: Vocabulary) -> bool:
    """A class or subject of a 任课表 whose teachers are all blank, or were merged with those above."""
    has_class = any(is_whole_class_name(row[at]) for name in CLASS for at in places(reading.sources.get(name)))
    return has_class or any(vocabulary.subject_key(row[at]) for at in places(reading.sources.get("subject")))


def _is_title(text: str, vocabulary: Vocabulary) -> bool:
    """高一鸣 is a pupil, and a bare number is one's id."""
    is_name = len(text) == 3 and text[-1] not in "班级组部"
    is_note = re.match(r"注|备注|说明|\d[、.]\D", text)
    return not (is_name or is_note or text.isdecimal()) and not _TOLD_BY_TITLES.isdisjoint(read_title(text, vocabulary))
