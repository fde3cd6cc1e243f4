"""What `staffroom explain` says: the sum that gives a teacher's effect."""

from staffroom.cli.cells import interval, number_column, person, school_prefix, signed, text_column
from staffroom.cli.output import Answer, Column
from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

_FIGURES = ("from_scores_z", "expected_z", "actual_z")


def explanation_answer(warehouse: Warehouse, effects: list[Row], say: Wording) -> Answer:
    teacher = effects[0]
    of_teacher = {"school_id": teacher["school_id"], "teacher_id": teacher["teacher_id"]}
    rows, totals = [], []
    for effect in effects:
        parts = warehouse.rows("teacher_effect_parts", order="line", subject=effect["subject"], **of_teacher)
        rows += parts
        totals.append(
            say(
                "explain.total" if parts else "explain.prior",
                subject=effect["subject"],
                effect=signed(effect["effect"], 3),
                interval=interval(effect["effect_low"], effect["effect_high"]),
                classes=effect["n_classes"],
                pupils=effect["n_students"],
            )
        )

    def class_name(row: Row) -> str:
        if row["kind"] == "adjustment":
            return say("value.adjustment")
        return str(row["class_name"]) + ("" if row["has_earlier_scores"] else "*")

    notes = [say("explain.sum"), say("explain.expected"), say("explain.adjustment")] if rows else []
    notes += [say("explain.no_history")] if any(row["has_earlier_scores"] is False for row in rows) else []
    return Answer(
        name=person(teacher, "teacher"),
        rows=rows,
        fields=warehouse.columns("teacher_effect_parts"),
        columns=[
            text_column("subject", say),
            text_column("term", say),
            Column(say("heading.class_name"), class_name),
            text_column("n_students", say, is_number=True),
            *(number_column(name, say, 3) for name in _FIGURES),
            Column(say("heading.weight"), lambda row: signed(row["weight"], 3).removeprefix("+"), is_number=True),
            number_column("part", say, 4),
        ],
        sheet_fields=[
            "subject",
            "kind",
            "term",
            "class_name",
            "n_students",
            "has_earlier_scores",
            *_FIGURES,
            "weight",
            "part",
        ],
        lead=[school_prefix(teacher) + person(teacher, "teacher"), *totals],
        notes=[*notes, say("ranking.advice")],
    )
