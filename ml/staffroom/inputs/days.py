"""The ways that a date is written."""

import re
import unicodedata
from collections.abc import Collection
from datetime import date, datetime, timedelta

from dateutil import parser

from staffroom.inputs.problems import InputError

_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(\d{4})(\d\d)(\d\d)(?:\d{6})?")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_EXCEL_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d+)?")
_EXCEL_EPOCH = date(1899, 12, 30)


def parse_days(spellings: Collection[str], date_order: str | None = None) -> dict[str, date | None]:
    """The dates of one file. One date such as 25/10/2018 settles whether its days or its months come first."""
    texts = {spelling: unicodedata.normalize("NFKC", spelling).strip() for spelling in spellings}
    day_first = date_order == "day_first" if date_order else _is_day_first(texts.values())
    return {spelling: _parse_day(text, day_first) for spelling, text in texts.items()}


def _is_day_first(texts: Collection[str]) -> bool:
    pairs = {text: (int(match[1]), int(match[2])) for text in texts if (match := _YEAR_LAST.fullmatch(text))}
    day_first = any(first > 12 for first, _ in pairs.values())
    month_first = any(second > 12 for _, second in pairs.values())
    in_doubt = sorted(text for text, (first, second) in pairs.items() if first != second)
    if in_doubt and day_first == month_first:
        raise InputError("ambiguous_dates", in_doubt[0])
    return day_first


def _parse_day(text: str, day_first: bool) -> date | None:
    try:
        if match := _YEAR_FIRST.fullmatch(text):
            return date(*(int(part) for part in match.groups() if part))
        if match := _YEAR_LAST.fullmatch(text):
            first, second, year = map(int, match.groups())
            return date(year, second, first) if day_first else date(year, first, second)
        if match := _EXCEL_SERIAL.fullmatch(text):
            return _EXCEL_EPOCH + timedelta(days=int(match[1]))
        if re.search(r"[A-Za-z]{3}", text) and re.search(r"\d{4}", text):
            # Two defaults, so that a date with no day is not given one.
            one, other = (parser.parse(text, default=datetime(2000, part, part)).date() for part in (1, 2))
            return one if one == other else None
    except (ValueError, OverflowError):
        return None
    return None
