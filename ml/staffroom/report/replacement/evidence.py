"""The picker of a teacher: the classes behind an effect."""

from dataclasses import replace

from staffroom.cli.cells import person
from staffroom.cli.explanation import explanation_answer
from staffroom.cli.output import sheet_of
from staffroom.report.blocks import Block, Part, Picker
from staffroom.report.marts import Marts
from staffroom.report.replacement.views import Choices, View, bar
from staffroom.report.tables import COUNT, SIGNED, TEXT, Table
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

_MOST_BARS = 16


def evidence_part(marts: Marts, school: str, choices: Choices, say: Wording) -> Part | None:
    # By id, not by effect: this is no league table.
    effects = marts.rows("teacher_effects", order="subject, teacher_id", school_id=school)
    effects = [effect for effect in effects if effect["is_on_staff"]]
    if not effects:
        return None
    views = [_view(marts, effect, say) for effect in effects]
    choices.add("evidence", ("subject", "teacher_name"), views)

    lines = [
        {**line, "teacher_name": effect["teacher_name"]}
        for effect, view in zip(effects, views, strict=True)
        for line in view.source.rows
    ]
    sheet = sheet_of(replace(views[0].source, rows=lines), say("report_table.evidence"), say)
    named = replace(
        sheet,
        headings=[say("report_field.teacher_name"), say("report_field.teacher_id"), *sheet.headings],
        rows=[[line["teacher_name"], line["teacher_id"], *row] for line, row in zip(lines, sheet.rows, strict=True)],
    )
    blocks: list[Block] = [
        Picker("evidence"),
        Table.of(
            "effects", effects, say, most_shown=0, subject=TEXT, teacher_name=TEXT, teacher_id=TEXT, effect=SIGNED,
            effect_low=SIGNED, effect_high=SIGNED, n_classes=COUNT, n_students=COUNT, current_classes=TEXT,
        ),
        Table.in_workbook_only(named),
    ]  # fmt: skip
    return Part(say("report.evidence"), "", blocks)


def _view(marts: Marts, effect: Row, say: Wording) -> View:
    answer = explanation_answer(marts, [effect], say)
    classes = [row for row in answer.rows if row["kind"] == "class"]
    name = person(effect, "teacher")
    return View(
        keys=(effect["subject"], effect["teacher_id"]),
        labels=(effect["subject"], name),
        title=name,
        answer=answer.lead[-1],
        lead=[],
        source=answer,
        bars=[
            bar(f"{row['term']}  {row['class_name']}", row["expected_z"], row["actual_z"])
            for row in classes[-_MOST_BARS:]
        ],
        axis=say("report_label.class_z"),
    )
