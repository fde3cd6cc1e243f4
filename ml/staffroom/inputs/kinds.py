"""The kinds of input file and their columns, by English name. Other names are in the seed `column_aliases`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    name: str
    required: tuple[tuple[str, ...], ...]
    """Each entry needs one of its columns."""
    optional: tuple[str, ...] = ()

    @property
    def columns(self) -> tuple[str, ...]:
        return ("school_id", *(column for choices in self.required for column in choices), *self.optional)


_PUPIL = ("student_id",)
_CLASS = ("class_id", "class_name")

# Any kind of file may carry these for its readers, so they do not tell kinds apart.
DESCRIPTIVE = {"school_id", "name", "teacher_name", "sex", "grade", "campus", "school_year"}

# Where a header fits two kinds equally well, the earlier one wins.
KINDS = (
    Kind("enrolment", (("term",), _PUPIL, _CLASS), ("school_year", "subject", "grade", "campus", "name", "sex")),
    Kind(
        "students",
        (_PUPIL, _CLASS),
        ("grade", "campus", "name", "sex", "boarder", "residence", "left", "list_term"),
    ),
    Kind("teachers", (("teacher_id",),), ("name", "subject", "max_classes", "available")),
    Kind(
        "teaching",
        (("term",), _CLASS, ("subject",), ("teacher_id",)),
        ("school_year", "grade", "campus", "teacher_name", "from_date", "to_date", "share"),
    ),
    Kind(
        "scores",
        (_PUPIL, ("term",), ("exam", "exam_name"), ("subject",), ("score", "z_score")),
        ("school_year", "exam_kind", "exam_date", "full_mark", "paper", "sheet_id", *_CLASS, "grade", "campus"),
    ),
    Kind("attendance", (_PUPIL, ("time",), ("kind", "kind_code")), ("term", "school_year", *_CLASS)),
    Kind("spending", (_PUPIL, ("time",), ("amount",)), ("term", "school_year", *_CLASS)),
    Kind("exam_types", (("kind_code",), ("kind_name",))),
    Kind("attendance_types", (("kind_code",), ("kind_name",)), ("device_name",)),
)
