"""What `staffroom replace` says about one class and subject."""

from staffroom.cli.output import Answer, Column
from staffroom.warehouse.reader import Row, Warehouse
from staffroom.wording import Wording

_SHEET_FIELDS = [
    "class_name", "subject", "rank", "candidate_name", "candidate_id", "contribution", "contribution_low",
    "contribution_high", "baseline_z", "predicted_z", "current_z", "vs_current", "vs_incumbent", "vs_incumbent_low",
    "vs_incumbent_high", "p_best", "verdict", "n_classes", "current_load", "max_classes", "same_grade", "same_campus",
    "current_classes",
]  # fmt: skip


def ranking_answer(warehouse: Warehouse, post: Row, top: int | None, say: Wording) -> Answer:
    key = {column: post[column] for column in ("school_id", "class_id", "subject")}
    rows = warehouse.rows("replacement_rankings", order="rank, current_load, current_classes, candidate_id", **key)
    [teacher_variance] = warehouse.rows("model_variances", school_id=post["school_id"], component="teacher") or [{}]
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
        lead=[*_situation(post, say), _verdict(rows, bool(teacher_variance.get("teachers_differ")), say)],
        notes=[*notes, say("ranking.units"), say("ranking.advice")] if rows else [],
    )


def _situation(post: Row, say: Wording) -> list[str]:
    school = "" if post["school_id"] == "default" else f"{post['school_id']} · "
    title = f"{school}{post['class_name']} {post['subject']} · {post['term']}"
    if post["incumbents"] is None:
        lines = [title, say("ranking.no_incumbent")]
    else:
        lines = [f"{title} · {say('ranking.incumbent', names=post['incumbents'])}"]
        lines += [say("ranking.placeholder")] if post["incumbent_is_placeholder"] else []
    if post["baseline_z"] is None:
        return [*lines, say("ranking.no_baseline")]
    figures = {"current": _signed(post["current_z"], 3), "baseline": _signed(post["baseline_z"], 3)}
    return [*lines, say("ranking.baseline", n=post["n_students"], **figures)]


def _verdict(rows: list[Row], teachers_differ: bool, say: Wording) -> str:
    if len(rows) < 2:
        return say("verdict.one_candidate" if rows else "verdict.no_candidate")
    if all(row["basis"] == "prior" for row in rows):
        return say("verdict.no_evidence")
    if not teachers_differ:
        return say("verdict.teachers_alike")
    first = rows[0]
    return say(f"verdict.{first['verdict']}", name=_name(first), chance=_percent(first["p_best"]), n=len(rows))


def _columns(say: Wording) -> list[Column]:
    def number(name: str) -> Column:
        return Column(say(f"column.{name}"), lambda row: _signed(row[name]), is_number=True)

    return [
        Column(say("column.rank"), lambda row: str(row["rank"]), is_number=True),
        Column(say("column.candidate"), lambda row: _name(row) + ("*" if row["basis"] == "prior" else "")),
        number("contribution"),
        Column(
            say("column.interval"),
            lambda row: f"[{_signed(row['contribution_low'])}, {_signed(row['contribution_high'])}]",
        ),
        number("predicted_z"),
        number("vs_current"),
        number("vs_incumbent"),
        Column(say("column.p_best"), lambda row: _percent(row["p_best"]), is_number=True),
        Column(say("column.current_load"), _load, is_number=True),
        Column(say("column.current_classes"), lambda row: _classes(row["current_classes"]), wraps=True),
    ]


def _name(row: Row) -> str:
    return " ".join(filter(None, [row["candidate_name"], row["candidate_id"]]))


def _load(row: Row) -> str:
    return str(row["current_load"]) + ("" if row["max_classes"] is None else f"/{row['max_classes']}")


def _classes(names: str | None) -> str:
    """东-高三(01), 东-高三(02) becomes 东-高三(01)(02)."""
    text, last_stem = "", None
    for name in names.split(", ") if names else []:
        stem, bracket, number = name.partition("(")
        text += bracket + number if bracket and stem == last_stem else f" {name}"
        last_stem = stem
    return text.strip() or "—"


def _signed(value: float | None, digits: int = 2) -> str:
    return "—" if value is None else f"{value:+z.{digits}f}"


def _percent(share: float) -> str:
    return "<1%" if share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
