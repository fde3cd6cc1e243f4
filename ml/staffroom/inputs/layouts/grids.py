"""Who teaches what, and who is in which elective group, with a column for each subject."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from staffroom.inputs.class_names import is_whole_class_name, split_classes
from staffroom.inputs.kinds import BY_NAME, CLASS, PUPIL
from staffroom.inputs.layouts.subject_columns import NO_MARK, SubjectColumn, read_label
from staffroom.inputs.layouts.teacher_cells import HAN, name_once_merged, split_teachers, without_lesson_counts
from staffroom.inputs.layouts.wide_scores import wide_scores
from staffroom.inputs.reading import Reading, Table, places
from staffroom.inputs.sheets import Rows, fill_down
from staffroom.inputs.text import plain
from staffroom.inputs.vocabulary import Source, place_of

_NO_SUBJECT = re.compile(
    "主任|组长|负责|导师|辅导|教室|地点|楼|类|层次|组合|选科|课时|节|合计|联系|性质|说明|科别|日期|tutor|form|room|note|head"
)
_NAME = re.compile(rf"(?:{HAN}{{2,4}}(?:[(（].*[)）])?[\W_]*){{1,3}}|[A-Z][a-z]+\.? [A-Z].*")
_GROUP_NAME = re.compile(r".*班|\D{2,}\d+")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)?%?")
_FIGURE_AND_NO_ID = re.compile(r"\d\d?|\d+[.,]\d+%?")
_DITTO = ("同上", "〃", "″", "同")


def teaching_grid(table: Table) -> Iterator[Reading]:
    """A row for each class, with the teachers' names in the cells."""
    reading = table.read_as(BY_NAME["teaching"], "grid")
    first_cells = [row[:2] for row in table.sheet.start[table.heading.bottom :][:1]]
    unheaded = [at for row in first_cells for at, cell in enumerate(row) if is_whole_class_name(cell)]
    unheaded += [at for at, cell in enumerate(table.heading.cells[:2]) if "班级" in cell and "科" in cell]
    if unheaded and not reading.has(CLASS):  # the corner cell is often empty, or split by a diagonal
        reading.sources["class_name"] = unheaded[0]
        reading.told.pop("class_name", None)
    if not reading.has(CLASS) or reading.has(["subject"]) or table.read_as(BY_NAME["students"]).has(PUPIL):
        return
    for column in ("teacher_id", "teacher_name"):
        reading.sources.pop(column, None)
    columns = [column for column in _text_columns(table, reading) if column.is_teacher]
    named = {place_of(header, table.heading) for header in table.subjects}
    known = [column for column in columns if (column.at in named if named else column.is_known)]
    if not (known := [column for column in known if any(table.column(column.at))]):
        return
    others = [
        column
        for column in columns
        if not (named or column.is_known or NO_MARK.search(name := plain(column.subject)) or _NO_SUBJECT.search(name))
        and column.at > known[0].at
        and _is_mostly(table, column.at, _NAME)
    ]
    if others:
        reading.notes.append(["subject_guessed", ", ".join(column.subject for column in others)])
    reading.told.pop("subject", None)
    _share_classes(table, reading, {column.at: {"subject": column.subject} for column in sorted(known + others)})
    for at in (at for name in ("grade", "campus", "term") for at in places(reading.sources.get(name))):
        fill_down(reading.rows or [], at)
    yield reading


def turned_grid(table: Table) -> Iterator[Reading]:
    """A row for each subject, and a column for each class."""
    reading = table.read_as(BY_NAME["teaching"], "grid")
    classes = {
        at: cell
        for at, cell in enumerate(table.heading.cells)
        if is_whole_class_name(cell) or (table.facts.is_about_teachers and cell.isdecimal())
    }
    if len(classes) < 2 or 0 in classes:
        return
    [at, *_] = *places(reading.sources.get("subject")), min(classes) - 1
    has_names = all(not _is_mostly(table, place, _FIGURE) for place in classes)
    if has_names and any(map(table.vocabulary.subject_key, table.column(at))):
        reading.sources = {name: source for name, source in reading.sources.items() if name not in CLASS}
        reading.sources["subject"] = at
        reading.told.pop("class_name", None)
        _share_classes(table, reading, {place: {"class_name": name} for place, name in classes.items()})
        for row in reading.rows or []:
            row[:] = [""] * len(row) if _NO_SUBJECT.search(row[at]) else row
        yield reading


def complete_teaching(table: Table, reading: Reading) -> None:
    """In a list without ids, too, a cell may name several. A list for a school year holds in both its terms."""
    is_for_a_year = reading.missing == ["term"] and "school_year" in reading.told | reading.sources
    if reading.missing and not is_for_a_year:
        return
    if reading.layout == "long":
        _split_cells(table, reading)
    if reading.rows:
        _drop_lesson_counts(reading, reading.rows)
        _note_unmerged_cells(reading, reading.rows)
    if is_for_a_year:
        terms: list[dict[str, Source]] = [{"term": term, "whole_year": "1"} for term in "12"]
        reading.spread = [own | term for term in terms for own in reading.spread or [{}]]
        reading.if_filled = [own | term for term in terms for own in reading.if_filled]


def elective_groups(table: Table) -> Iterator[Reading]:
    """A row for each pupil, with the group under each subject, or with one subject and its group."""
    reading = table.read_as(BY_NAME["enrolment"], "groups")
    if not reading.has(PUPIL):
        return
    if (
        reading.has(["group_name"])
        and reading.has(["class_id", "class_name"])
        and "subject" in reading.sources | reading.told
    ):
        reading.layout = "long"
        reading.if_filled = [{"group_name": reading.sources["group_name"]}]
    elif not reading.has(["subject"]):
        reading.if_filled = [
            {"group_name": column.at, "subject": column.subject}
            for column in _text_columns(table, reading)
            if column.is_known and (column.is_group or (not column.words and _is_mostly(table, column.at, _GROUP_NAME)))
        ]
    if reading.if_filled and not any(wide_scores(table)):
        reading.spread = [{"group_name": None, "subject": None}] * reading.has(["class_id", "class_name"])
        yield reading


def _is_mostly(table: Table, at: int, pattern: re.Pattern[str]) -> bool:
    cells = [cell for cell in table.column(at) if cell.strip("-/—无")]
    return 2 * sum(bool(pattern.fullmatch(cell[:40])) for cell in cells) > len(cells)


def _text_columns(table: Table, reading: Reading) -> Iterator[SubjectColumn]:
    """Numbers under a subject are class averages or lessons a week. Only in a 任课表 may they be ids."""
    figure = _FIGURE_AND_NO_ID if table.facts.is_about_teachers else _FIGURE
    for at, label in enumerate(table.heading.labels):
        column = read_label(at, label, table.vocabulary)
        if column is None or not (column.is_known or reading.layout == "grid"):
            continue
        if column.is_group or (at not in reading.positions and not _is_mostly(table, at, figure)):
            yield column


def _share_classes(table: Table, reading: Reading, columns: dict[int, dict[str, Source]]) -> None:
    """Each further teacher in a cell moves to a new column."""
    reading.rows = [list(row) for row in table.sheet.rows[table.heading.bottom :]]
    _spell_out_repeats(table, reading.rows, list(columns))
    width = len(table.sheet.rows[0])
    for at, own in columns.items():
        teachers = [split_teachers(row[at]) or [""] for row in reading.rows]
        n_more = max(map(len, teachers), default=1) - 1
        for row, (first, *more) in zip(reading.rows, teachers, strict=True):
            row[at] = first
            row += more + [""] * (n_more - len(more))
        reading.spread.append({"teacher_name": at, **own})
        reading.if_filled += [{"teacher_name": width + place, **own} for place in range(n_more)]
        width += n_more


def _split_cells(table: Table, reading: Reading) -> None:
    """Each further pair of a teacher and a class in one row moves to new columns."""
    splitters: dict[str, Callable[[str], list[str]]] = {}
    if not reading.has(["teacher_id"]):
        splitters["teacher_name"] = split_teachers
    if not reading.has(["class_id"]) and table.sheet.is_small:
        splitters["class_name"] = split_classes
    columns = {name: at for name in splitters for at in places(reading.sources.get(name))}
    if not columns:
        return
    reading.rows = [list(row) for row in table.sheet.rows[table.heading.bottom :]]
    _spell_out_repeats(table, reading.rows, list(columns.values()))
    pairs = [list(product(*(splitters[name](row[at]) or [""] for name, at in columns.items()))) for row in reading.rows]
    width, n_more = len(table.sheet.rows[0]), len(columns) * (max(map(len, pairs), default=1) - 1)
    for row, (first, *more) in zip(reading.rows, pairs, strict=True):
        for at, cell in zip(columns.values(), first, strict=True):
            row[at] = cell
        row += [cell for pair in more for cell in pair] + [""] * (n_more - len(columns) * len(more))
    reading.spread.append(dict(columns))
    for start in range(width, width + n_more, len(columns)):
        reading.if_filled.append({name: at for at, name in enumerate(columns, start)})


def _spell_out_repeats(table: Table, rows: Rows, columns: list[int]) -> None:
    """One teacher may stand in a cell that is merged across several, or be repeated by 同上."""
    for nth, (number, row) in enumerate(zip(table.sheet.numbers[table.heading.bottom :], rows, strict=True)):
        for at in columns:
            if row[at].strip() in _DITTO:
                row[at] = rows[nth - 1][at] if nth else ""
            if last := table.sheet.spans.get((number, at)):
                for other in columns:
                    row[other] = row[at] if at < other <= last else row[other]


def _teacher_places(parts: list[dict[str, Source]]) -> list[int]:
    return [at for own in parts for at in places(own.get("teacher_name"))]


def _drop_lesson_counts(reading: Reading, rows: Rows) -> None:
    columns = _teacher_places(reading.spread + reading.if_filled)
    if names := without_lesson_counts({row[at] for row in rows for at in columns}):
        reading.notes.append(["lesson_counts", min(names), names[min(names)]])
        for row, at in product(rows, columns):
            row[at] = names.get(row[at], row[at])


def _note_unmerged_cells(reading: Reading, rows: Rows) -> None:
    """A gap may also be a class without that subject, so filling it could credit the wrong person."""
    columns = _teacher_places(reading.spread)
    if classes := [at for name in CLASS for at in places(reading.sources.get(name))]:
        lines = [[row[at] for row in rows if any(row[place] for place in classes)] for at in columns]
    else:
        lines = [[row[at] for at in columns] for row in rows]
    lines = [line for line in lines if any(line)]
    names = list(filter(None, map(name_once_merged, lines)))
    if 2 * len(names) > len(lines):
        reading.notes.append(["teachers_unmerged", names[0]])
