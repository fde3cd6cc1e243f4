"""The picker of a leaver: a plan for all of that teacher's classes."""

from dataclasses import replace

from staffroom.cli.cells import person
from staffroom.cli.cover_sentences import hire_sentence, recommendation
from staffroom.cli.cover_table import SHEET_FIELDS, WordedRow, columns
from staffroom.cli.output import Answer, sheet_of
from staffroom.report.blocks import Part, Picker, sentences
from staffroom.report.marts import Marts, grouped
from staffroom.report.replacement.posts import refutation
from staffroom.report.replacement.views import Choices, View, bar
from staffroom.report.tables import Table
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording


def cover_part(marts: Marts, school: str, choices: Choices, say: Wording) -> Part | None:
    order = "leaver_id, is_recommended desc, plan, class_name, subject"
    rows: list[Row] = [WordedRow(row, say) for row in marts.rows("cover_plans", order=order, school_id=school)]
    if not rows:
        return None
    views = [
        _view(subject, plans, refutation(marts, school, say), say)
        for plans in grouped(rows, "leaver_id").values()
        for subject in grouped(plans, "subject")
    ]
    views.sort(key=lambda view: view.keys)
    choices.add("cover", ("subject", "leaver"), views)
    sheet = sheet_of(replace(views[0].source, rows=rows), say("report_table.cover"), say)
    limits = [say("cover_note.timetable"), say("report_limit.one_leaver")]
    return Part(say("report.cover"), "", [Picker("cover"), Table.in_workbook_only(sheet)], limits)


def _view(subject: str, rows: list[Row], warning: list[str], say: Wording) -> View:
    first, name = rows[0], person(rows[0], "leaver")
    plans = [plan[0] for plan in grouped(rows, "plan").values()]
    recommended, expected = recommendation(rows, say)
    reasons = dict.fromkeys(row["binding_limit"] for row in rows if row["is_recommended"] and row["binding_limit"])
    no_fit = (
        [say("report.no_fit", reasons=say.join([say(f"cover_remark.{one}") for one in reasons]))] if reasons else []
    )
    has_takers = any(row["teacher_id"] for row in rows)
    if not has_takers:  # each plan is then the same hire
        rows, plans = [row for row in rows if row["is_recommended"]], []
    applies = {
        "cover_note.units": True,
        "cover_note.left_out": any(row["binding_limit"] for row in rows),
        "cover_note.overload": any(row["is_overload"] for row in rows),
        "ranking.prior": any(row["basis"] == "prior" for row in rows),
    }
    notes = [say(note) for note, so in applies.items() if so]
    bars = [bar(plan["cover_plan"], 0, plan["change"], **_ends(plan, "change")) for plan in plans]
    outsider = bar(say("report_label.hire"), 0, first["hire_change"], **_ends(first, "hire_change"))
    doubt = [say("cover.tie")] if first["plan"] == "practical" and has_takers else []
    return View(
        keys=(subject, first["leaver_id"]),
        labels=(subject, name),
        title=say("report.if_leaves", name=name),
        answer=sentences([*warning, *no_fit, *doubt, recommended], say),
        lead=[expected, hire_sentence(first, say)] if has_takers else [expected],
        source=Answer(name, rows, [], columns(rows, say), SHEET_FIELDS, notes=notes),
        bars=[*bars, {**outsider, "isMuted": True}],
        axis=say("report_label.change_axis"),
        marks=[{"at": 0, "label": say("report_label.no_change")}],
    )


def _ends(row: Row, name: str) -> dict[str, float]:
    return {end: row[f"{name}_{end}"] for end in ("low", "high")}
