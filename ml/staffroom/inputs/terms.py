"""The ways that a term is written: 2018-2019-1, 2018学年第一学期, 2018秋, Spring 2019."""

import re
import unicodedata
from typing import NamedTuple

from staffroom.inputs.text import to_number


class Term(NamedTuple):
    school_year: int
    """The calendar year in which the school year starts."""
    number: int


_YEAR = r"(?P<year>(?:19|20)\d\d)"
_NUMBER = r"(?:第|term|semester|[ts])? ?0?(?P<number>[1-4一二三四上下])(?:学期)?"
_SEASON = r"(?P<season>秋|春|autumn|fall|spring)季?(?:学期| term| semester)?"
_GAP = r"(?:学年度?|年度?)?[ ]*"
_FORMS = [
    re.compile(rf"{_YEAR} (?P<end>\d{{4}}|\d\d){_GAP}(?:{_NUMBER}|{_SEASON})"),
    re.compile(rf"{_YEAR}{_GAP}(?:{_NUMBER}|{_SEASON})"),
    re.compile(rf"{_SEASON} ?{_YEAR}"),
]


def parse_term(text: str) -> Term | None:
    spaced = re.sub(r"[\s\-‐–—~_/.()至]+", " ", unicodedata.normalize("NFKC", text).casefold()).strip()
    match = next((match for form in _FORMS if (match := form.fullmatch(spaced))), None)
    if match is None:
        return None
    parts = match.groupdict()
    year, end, number = int(parts["year"]), parts.get("end"), parts.get("number")
    if end and int(end) % 100 != (year + 1) % 100:
        return None
    names_school_year = bool(end) or "学年" in spaced
    if not number:
        is_spring = parts["season"] in ("春", "spring")
        return Term(year - (is_spring and not names_school_year), 2 if is_spring else 1)
    if number in "上下":
        # 2019年上学期 is the spring in some provinces and the autumn in others.
        return Term(year, 1 if number == "上" else 2) if names_school_year else None
    return Term(year, to_number(number))
