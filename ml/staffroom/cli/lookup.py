"""From a school, class, subject or teacher as someone types it to the rows of the marts."""

from difflib import get_close_matches

from staffroom.cli.cells import person, short_classes
from staffroom.inputs.class_names import ClassName, parse_class_name, parse_grade
from staffroom.inputs.text import plain
from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import Row
from staffroom.wording import UserError

_MOST_LISTED = 8
_CLASSES = "(select distinct school_id, class_id, class_name, grade, campus from class_baselines)"


def find_post(warehouse: Warehouse, class_name: str, subject: str, school: str | None) -> Row:
    school = find_school(warehouse, school)
    classes = warehouse.rows(_CLASSES, order="class_name, school_id", school_id=school)
    if not classes:
        raise _nothing_ranked(warehouse, school)
    found = find_class(class_name, classes)
    posts = warehouse.rows("class_baselines", school_id=found["school_id"], class_id=found["class_id"])
    names = subject_names(warehouse, subject, found["school_id"])
    for post in posts:
        if post["subject"] in names:
            return post
    subjects = [post["subject"] for post in posts]
    raise UserError("query.unknown_subject", name=subject, owner=found["class_name"], near=subjects)


def find_teacher(warehouse: Warehouse, typed: str, subject: str | None, school: str | None) -> list[Row]:
    """One teacher's rows of teacher_effects, by id or by a name that only one teacher has."""
    school = find_school(warehouse, school)
    rows = warehouse.rows("teacher_effects", order="school_id, subject, teacher_id", school_id=school)
    if not rows:
        raise _nothing_ranked(warehouse, school)
    matches = [row for row in rows if row["teacher_id"] == typed] or [
        row
        for row in rows
        if plain(typed) in map(plain, [row["teacher_id"], row["teacher_name"] or "", person(row, "teacher")])
    ]
    if not matches:
        raise UserError(
            "query.unknown_teacher", name=typed, near=_nearest(typed, [person(row, "teacher") for row in rows])
        )
    if subject is not None:
        names = subject_names(warehouse, subject, school)
        if not (of_subject := [row for row in matches if row["subject"] in names]):
            raise UserError(
                "query.unknown_subject", owner=typed, name=subject, near=sorted({row["subject"] for row in matches})
            )
        matches = of_subject
    _require_one_school(typed, matches)
    if len({row["teacher_id"] for row in matches}) > 1:
        listed = [
            f"{person(row, 'teacher')} ({row['subject']} {short_classes(row['current_classes'])})" for row in matches
        ]
        raise UserError("query.several_teachers", name=typed, near=listed)
    return matches


def find_school(warehouse: Warehouse, typed: str | None) -> str | None:
    if typed is None:
        return None
    built = [row["school_id"] for row in warehouse.rows("schools")]
    left_out = [row["school_id"] for row in warehouse.rows("data_issues", severity="error") if row["school_id"]]
    schools = list(dict.fromkeys(built + left_out))
    matches = [typed] if typed in schools else [school for school in schools if plain(school) == plain(typed)]
    if len(matches) != 1:
        raise UserError("query.unknown_school", name=typed, near=_nearest(typed, schools))
    return str(matches[0])


def find_class(typed: str, classes: list[Row]) -> Row:
    """By name or id, else by what the name says: 高三5班 is 高三(05)."""
    wanted = parse_class_name(typed)
    described = [(row, _describe(row)) for row in classes]
    matches = (
        [row for row in classes if plain(typed) == plain(row["class_name"])]
        or [row for row in classes if plain(typed) == plain(row["class_id"])]
        or [row for row, name in described if wanted.number is not None and name == wanted]
        or [row for row, name in described if any(wanted) and _fits(wanted, name)]
    )
    if len(matches) == 1:
        return matches[0]
    _require_one_school(typed, matches)
    if matches:
        listed = [f"{row['class_name']} [{row['class_id']}]" for row in matches[:_MOST_LISTED]]
        raise UserError("query.several_classes", name=typed, near=listed)
    same_grade = [row for row, name in described if wanted.level and name.level == wanted.level]
    raise UserError(
        "query.unknown_class", name=typed, near=_nearest(typed, [row["class_name"] for row in same_grade or classes])
    )


def _nothing_ranked(warehouse: Warehouse, school: str | None) -> UserError:
    if school is not None and not warehouse.rows("schools", school_id=school):
        return UserError("query.left_out", name=school)
    return UserError("query.nothing_ranked")


def _require_one_school(typed: str, matches: list[Row]) -> None:
    schools = list(dict.fromkeys(row["school_id"] for row in matches))
    if len(schools) > 1:
        raise UserError("query.several_schools", name=typed, near=schools[:_MOST_LISTED])


def subject_names(warehouse: Warehouse, typed: str, school: str | None) -> set[str]:
    return {
        row["subject"]
        for row in warehouse.rows("subjects", school_id=school)
        if plain(typed) in map(plain, [row["subject"], *(row["aliases"] or "").split("|")])
    }


def _describe(row: Row) -> ClassName:
    name, grade = parse_class_name(row["class_name"]), parse_grade(row["grade"] or "")
    return name._replace(level=grade.level or name.level, campus=row["campus"])


def _fits(wanted: ClassName, name: ClassName) -> bool:
    return all(part is None or plain(str(part)) == plain(str(own)) for part, own in zip(wanted, name, strict=True))


def _nearest(typed: str, names: list[str]) -> list[str]:
    return sorted(get_close_matches(typed, set(names), n=_MOST_LISTED, cutoff=0))
