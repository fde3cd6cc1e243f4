"""What `staffroom replace` says about one class and subject."""

from staffroom.cli.cells import (
    classes_column,
    interval,
    number_column,
    percent,
    person,
    school_prefix,
    signed,
    text_column,
)
from staffroom.cli.output import Answer, Column
from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import Row
from staffroom.wording import UserError, Wording

_SHEET_FIELDS = [
    "class_name", "subject", "rank", "candidate_name", "candidate_id", "contribution", "contribution_low",
    "contribution_high", "baseline_z", "predicted_z", "current_z", "vs_current", "vs_incumbent", "vs_incumbent_low",
    "vs_incumbent_high", "p_best", "verdict", "n_classes", "current_load", "max_classes", "same_grade", "same_campus",
    "current_classes",
]  # fmt: skip


def ranking_answer(warehouse: Warehouse, post: Row, top: int | None, say: Wording) -> Answer:
    key = {column: post[column] for column in ("school_id", "class_id", "subject")}
    rows = warehouse.rows("replacement_rankings", order="rank, current_load, current_classes, candidate_id", **key)
    variances = warehouse.rows("model_variances", school_id=post["school_id"])
    if not variances:
        raise UserError("query.job_off", job="replacement")
    shown = [row for row in rows if top is None or row["rank"] <= top]
    notes = [say("ranking.prior")] if any(row["basis"] == "prior" for row in shown) else []
    if warehouse.rows("schools", school_id=post["school_id"])[0]["has_earlier_scores"] is False:
        notes.append(say("ranking.no_earlier_scores"))
    return Answer(
        name=f"{post['class_name']}-{post['subject']}",
        rows=shown,
        fields=warehouse.columns("replacement_rankings"),
        columns=_columns(say),
        sheet_fields=_SHEET_FIELDS,
        lead=[
            school_prefix(post) + post_title(post, say),
            *situation(post, say),
            verdict_sentence(rows, variances[0]["teachers_differ"], say),
            backtest_sentence(warehouse, post["school_id"], say),
        ],
        notes=[*notes, say("ranking.units"), say("ranking.advice")] if rows else [],
    )


def post_title(post: Row, say: Wording) -> str:
    title = f"{post['class_name']} {post['subject']} · {post['term']}"
    return title if post["incumbents"] is None else f"{title} · {say('ranking.incumbent', names=post['incumbents'])}"


def situation(post: Row, say: Wording) -> list[str]:
    if post["incumbents"] is None:
        lines = [say("ranking.no_incumbent")]
    else:
        lines = [say("ranking.placeholder")] if post["incumbent_is_placeholder"] else []
    if post["baseline_z"] is None:
        return [*lines, say("ranking.no_baseline")]
    figures = {"current": signed(post["current_z"], 3), "baseline": signed(post["baseline_z"], 3)}
    return [*lines, say("ranking.baseline", n=post["n_students"], **figures)]


def verdict_sentence(rows: list[Row], teachers_differ: bool, say: Wording) -> str:
    if len(rows) < 2:
        return say("verdict.one_candidate" if rows else "verdict.no_candidate")
    if all(row["basis"] == "prior" for row in rows):
        return say("verdict.no_evidence")
    if not teachers_differ:
        return say("verdict.teachers_alike")
    first = rows[0]
    return say(f"verdict.{first['verdict']}", name=person(first), chance=percent(first["p_best"]), n=len(rows))


def backtest_sentence(warehouse: Warehouse, school_id: str, say: Wording) -> str:
    for test in warehouse.rows("backtest_verdicts", school_id=school_id):
        # A slope is easier to read as what a lead of 0.10 turned into.
        figures = {name: signed(test[name] and test[name] / 10) for name in ("slope", "slope_low", "slope_high")}
        return say(f"backtest.{test['verdict']}", result=say("backtest.result", n=test["n"], **figures))
    return say("backtest.off")


def _columns(say: Wording) -> list[Column]:
    return [
        text_column("rank", say, is_number=True),
        Column(say("column.candidate"), lambda row: person(row) + ("*" if row["basis"] == "prior" else "")),
        number_column("contribution", say),
        Column(say("column.interval"), lambda row: interval(row["contribution_low"], row["contribution_high"])),
        *(number_column(name, say) for name in ("predicted_z", "vs_current", "vs_incumbent")),
        Column(say("column.p_best"), lambda row: percent(row["p_best"]), is_number=True),
        Column(say("column.current_load"), _load, is_number=True),
        classes_column(say),
    ]


def _load(row: Row) -> str:
    return str(row["current_load"]) + ("" if row["max_classes"] is None else f"/{row['max_classes']}")
