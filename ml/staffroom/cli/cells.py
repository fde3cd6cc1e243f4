"""How figures, people and classes are written on the screen."""

from staffroom.cli.output import Column
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording


def person(row: Row, role: str = "candidate") -> str:
    """With the id, since many names are alike. An id that was made from the name stands alone."""
    name, id_ = row[f"{role}_name"], row[f"{role}_id"]
    return " ".join(filter(None, [None if name and name in str(id_) else name, id_]))


def school_prefix(row: Row) -> str:
    return "" if row["school_id"] == "default" else f"{row['school_id']} · "


def number_column(name: str, say: Wording, digits: int = 2) -> Column:
    return Column(say(f"column.{name}"), lambda row: signed(row[name], digits), is_number=True)


def text_column(name: str, say: Wording, *, is_number: bool = False) -> Column:
    return Column(say(f"column.{name}"), lambda row: "" if row[name] is None else str(row[name]), is_number)


def classes_column(say: Wording) -> Column:
    return Column(say("column.current_classes"), lambda row: short_classes(row["current_classes"]), wraps=True)


def interval(low: float, high: float) -> str:
    return f"[{signed(low)}, {signed(high)}]"


def short_classes(names: str | None) -> str:
    """东-高三(01), 东-高三(02) becomes 东-高三(01)(02)."""
    text, last_stem = "", None
    for name in names.split(", ") if names else []:
        stem, bracket, number = name.partition("(")
        text += bracket + number if bracket and stem == last_stem else f" {name}"
        last_stem = stem
    return text.strip() or "—"


def signed(value: float | None, digits: int = 2) -> str:
    return "—" if value is None else f"{value:+z.{digits}f}"


def percent(share: float) -> str:
    return "<1%" if share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
