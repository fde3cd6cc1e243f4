"""Choosing, of all the headers, kinds and layouts that a sheet allows, the one that explains it best."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from staffroom.inputs.headings import Heading, find_headings
from staffroom.inputs.kinds import KINDS, PUPIL, SURVEY
from staffroom.inputs.layouts.grids import complete_teaching, elective_groups, teaching_grid, turned_grid
from staffroom.inputs.layouts.subject_columns import names_several_subjects
from staffroom.inputs.layouts.wide_scores import one_subject_by_exam, one_subject_by_item, wide_scores
from staffroom.inputs.limits import check_extent
from staffroom.inputs.problems import InputError
from staffroom.inputs.reading import Reading, Table, places
from staffroom.inputs.settings import FileSettings
from staffroom.inputs.sheets import ROWS_SEARCHED, Sheet
from staffroom.inputs.text import plain
from staffroom.inputs.titles import Facts, read_facts
from staffroom.inputs.vocabulary import Vocabulary

_FACTS = {"term": "term (学期)", "exam": "exam (考试)", "subject": "subject (学科)"}
_ROWS_APART = 3
_OF_TEACHERS = ("teacher_id", "subject", "max_classes", "available", "degree", "title", "backbone", "training_hours")


def long_rows(table: Table) -> Iterator[Reading]:
    """A row of the sheet is a row of the kind."""
    for kind in KINDS:
        reading = table.read_as(kind)
        if kind.name == "teachers" and not reading.has(_OF_TEACHERS):
            continue  # any list has names
        if kind.name in ("enrolment", "students") and table.facts.is_about_teachers and not reading.has(PUPIL[:-1]):
            continue
        if reading.positions:
            yield reading


# Of two readings that fit equally well, the earlier one wins.
LAYOUTS = (
    elective_groups,
    long_rows,
    one_subject_by_item,
    one_subject_by_exam,
    wide_scores,
    teaching_grid,
    turned_grid,
)


@dataclass(frozen=True)
class Context:
    """What is known of a sheet from outside its cells."""

    vocabulary: Vocabulary
    names: list[str]
    """Of its file and then its folders."""
    settings: FileSettings
    noted: dict[str, str] = field(default_factory=dict)
    """What its workbook's 说明 sheet tells."""

    def facts(self, sheet: Sheet, heading: Heading) -> Facts:
        titles = [" ".join(dict.fromkeys(row)) for row in sheet.start[: heading.top]]
        facts = read_facts([sheet.name, *reversed(titles), *self.names], self.vocabulary)
        for name, value in self.noted.items():
            if name != "term" or value.startswith(facts.told.get("school_year", "")):
                facts.told.setdefault(name, value)
        if re.fullmatch(r"\d{1,3}" if "grade" in facts.told else r"[1-9][0-3]\d", sheet.name.strip()):
            facts.told.setdefault("class_name", sheet.name.strip())
        for name, value in self.settings.model_dump(exclude={"subjects", "skip"}, exclude_none=True).items():
            facts.told[column := "exam_name" if name == "exam" else name] = str(value)
            facts.disputed.pop(column, None)
        return facts


def recognise(sheet: Sheet, context: Context) -> Reading:
    """The best reading, which `check_reading` may still refuse."""
    vocabulary = context.vocabulary
    readings: list[tuple[Reading, Table]] = []
    for heading in find_headings(sheet.start, vocabulary.knows, vocabulary.names_key):
        # Rows of data name subjects too, and are not worth a try.
        usable = [one.heading.top for one, _ in readings if set(one.missing) <= _FACTS.keys()]
        if usable and heading.top > usable[0] + _ROWS_APART:
            break
        if usable and not sheet.is_small and not any(map(vocabulary.names_key, heading.cells)):
            continue  # as a grid's header, it would have all rows loaded, or refused as too many
        table = Table(sheet, heading, context.facts(sheet, heading), vocabulary, context.settings.subjects)
        readings += [(reading, table) for layout in LAYOUTS for reading in layout(table)]
    if not readings:
        raise InputError("unrecognised_file", "—", "—")
    best, table = max(readings, key=lambda pair: pair[0].fit)
    best.as_likely = [one for one, _ in readings if one.fit == best.fit and one.heading is best.heading]
    if best.kind.name == "teaching":
        complete_teaching(table, best)
    best.notes += [["several_subjects", header] for header in _of_several_subjects(table, best)]
    for column, value in best.told.items():
        if column in table.facts.disputed:
            best.notes.append(["titles_disagree", value, table.facts.disputed[column]])
    if best.kind.name in ("students", "enrolment") and best.layout == "long" and "exam_name" in table.facts.told:
        best.notes.append(["no_marks_found", table.facts.told["exam_name"]])
    return best


def _of_several_subjects(table: Table, reading: Reading) -> list[str]:
    """Such as 政治/历史. Which of them a cell is for cannot be told."""
    cells = [
        cell
        for at, label in enumerate(table.heading.labels)
        for cell in label
        if reading.layout in ("wide", "grid") and at not in reading.positions and any(table.column(at))
    ]
    if reading.kind.name == "teaching":
        cells += [cell for at in places(reading.sources.get("subject")) for cell in table.column(at)]
    return [cell for cell in dict.fromkeys(cells) if names_several_subjects(cell, table.vocabulary)]


def check_reading(reading: Reading, row: int, file: str, vocabulary: Vocabulary) -> None:
    """`row` is the number of the header's row."""
    missing = reading.missing
    # Classes beside names, with no subject, are likelier a list of pupils or form teachers than a damaged input.
    is_only_a_list = reading.kind.name == "teaching" and "subject" in missing
    is_only_a_list |= reading.kind.name == "enrolment" and not reading.has(["group_name"])
    if missing and set(missing) <= _FACTS.keys() and not is_only_a_list:
        example = "; ".join(f'{name} = "…"' for name in missing)
        raise InputError("facts_missing", ", ".join(_FACTS[name] for name in missing), file, example, row=row)
    if missing:
        # A pupil's id or three other columns, with one missing, are no chance. Passing over it would skew results.
        n_found = sum(map(reading.has, reading.kind.required))
        is_damaged = len(missing) == 1 and n_found >= (2 if reading.has(["student_id"]) else 3)
        kinds = " / ".join(one.kind.name for one in reading.as_likely)
        columns = " / ".join(", ".join(one.missing) for one in reading.as_likely)
        raise InputError("missing_column" if is_damaged else "unrecognised_file", kinds, columns, row=row)
    mapped = vocabulary.mapped(reading.kind, reading.heading)
    used = {at for name, source in reading.sources.items() if name not in mapped for at in places(source)}
    alike = [same[0] for same in reading.heading.names.values() if same[1:] and same[0] in used]
    if repeated := reading.repeated + alike:
        raise InputError("repeated_column", reading.heading.cells[repeated[0]], row=row)


def recognise_survey(sheet: Sheet, named: Iterable[str]) -> tuple[tuple[int, int], Reading]:
    """The first row that has most of the columns named in the settings, and then most cells, and those two counts."""
    wanted = set(map(plain, named))
    fits = [(len(wanted & set(map(plain, row))), sum(map(bool, row))) for row in sheet.start[:ROWS_SEARCHED]]
    top = fits.index(max(fits))
    cells = sheet.start[top]
    check_extent(1, len(cells), row=top + 1)
    heading = Heading(top, top + 1, [(cell.strip(),) for cell in cells])
    return fits[top], Reading(SURVEY, heading, "long", {f"c{at}": at for at in range(len(cells))})
