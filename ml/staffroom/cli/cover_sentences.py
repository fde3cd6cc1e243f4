"""The sentences on a cover plan that `staffroom cover` and the report share. They need no optimiser."""

from collections import defaultdict

from staffroom.cli.cells import interval, person, short_classes, signed
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording


def recommendation(rows: list[Row], say: Wording) -> tuple[str, str]:
    """Who takes which classes, and the change to expect."""
    chosen = [row for row in rows if row["is_recommended"]]
    classes = defaultdict(list)
    for row in chosen:
        classes[person(row, "teacher") or say("cover.a_hire")].append(row["class_name"])
    takers = [say("cover.takes", name=name, classes=short_classes(", ".join(own))) for name, own in classes.items()]
    return (
        say("cover.recommended", takers=say("cover.between_takers").join(takers)),
        say("cover.expected", **_figures(chosen[0], "change")),
    )


def hire_sentence(row: Row, say: Wording) -> str:
    return say("cover.hire", **_figures(row, "hire_change"))


def _figures(row: Row, name: str) -> dict[str, str]:
    return {"change": signed(row[name]), "interval": interval(row[f"{name}_low"], row[f"{name}_high"])}
