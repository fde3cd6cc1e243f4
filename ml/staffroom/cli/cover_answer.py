"""What `staffroom cover` says about a vacancy."""

from collections import defaultdict
from dataclasses import replace

from staffroom.cli.cells import person, school_prefix, short_classes
from staffroom.cli.cover_sentences import hire_sentence, recommendation
from staffroom.cli.cover_table import SHEET_FIELDS, WordedRow, columns
from staffroom.cli.output import Answer
from staffroom.cli.ranking import backtest_sentence
from staffroom.cover.outcomes import new_loads, plan_rows
from staffroom.cover.plans import Advice, advise, next_best
from staffroom.cover.school import Post
from staffroom.cover.vacancy import BARS, Vacancy
from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import Row
from staffroom.wording import UserError, Wording


def cover_answer(warehouse: Warehouse, school_id: str, vacancy: Vacancy, alternatives: int, say: Wording) -> Answer:
    [advice] = advise([vacancy])
    _require_pins_kept(advice)
    others = next_best(vacancy, advice.plans["best"], max(alternatives, 1))
    shown = {f"next_{n}": plan for n, plan in enumerate(others[:alternatives], start=1)}
    rows: list[Row] = [
        WordedRow({"school_id": school_id, **row}, say)
        for row in plan_rows(replace(advice, plans=advice.plans | shown))
    ]
    first = rows[0]
    leavers = [_name(vacancy, leaver) for leaver in vacancy.leavers]
    title = say("cover.leaving", names=say.join(leavers)) if leavers else say("cover.vacancy")
    size = say("cover.size", classes=len(vacancy.posts), pupils=sum(post.n_pupils for post in vacancy.posts))
    shortfall = _shortfall(advice, say)
    verdict = _verdict(advice, say) if others or shortfall else say("cover.only_choice")
    return Answer(
        name="-".join(["cover", *(vacancy.leavers or [first["class_name"]])][:4]),
        rows=rows,
        fields=list(first),
        columns=columns(rows, say),
        sheet_fields=SHEET_FIELDS,
        lead=[
            f"{school_prefix(first)}{title} · {say.join(vacancy.subjects)} · {size}",
            *shortfall,
            *([verdict, *recommendation(rows, say)] if advice.plans["best"] else []),
            hire_sentence(first, say),
            backtest_sentence(warehouse, school_id, say),
        ],
        notes=[*_notes(vacancy, rows, say), say("ranking.advice")],
    )


def _require_pins_kept(advice: Advice) -> None:
    vacancy, covered = advice.vacancy, {move.post for move in advice.plans["best"]}
    for post, id_ in vacancy.pins.items():
        if post not in covered:
            raise UserError(
                "cover.pin_load", name=_name(vacancy, id_), load=vacancy.loads[id_], limit=vacancy.limits[id_]
            )


def _verdict(advice: Advice, say: Wording) -> str:
    if advice.verdict != "tie":
        return say("cover.by_result", verdict=say(f"value.{advice.verdict}"))
    return say("cover.tie" if advice.vacancy.school.teachers_differ else "cover.teachers_alike")


def _shortfall(advice: Advice, say: Wording) -> list[str]:
    """Where no plan fits: the limit that binds, and what holds back each colleague."""
    vacancy, plan = advice.vacancy, next(iter(advice.plans.values()))
    covered, loads = {move.post for move in plan}, new_loads(vacancy, plan)
    left_out: dict[tuple[str, str, str], list[Post]] = defaultdict(list)
    for post in vacancy.posts:
        if post not in covered:
            held: dict[str, list[str]] = {bar: [] for bar in ("load", *BARS)}
            for id_ in vacancy.colleagues(post):
                bar = vacancy.bar(post, id_)
                held[bar or "load"].append(
                    _name(vacancy, id_) + ("" if bar else f" {loads[id_]}/{vacancy.limits[id_]}")
                )
            who = [
                say("cover.held", reason=say(f"cover_bar.{bar}"), names=say.join(names))
                for bar, names in held.items()
                if names
            ]
            left_out[post.subject, vacancy.binding_limit(post), "".join(who)].append(post)
    return [
        say("cover.no_fit", classes=short_classes(", ".join(post.class_name for post in posts)), subject=subject)
        + say(f"cover_limit.{limit}")
        + who
        for (subject, limit, who), posts in left_out.items()
    ]


def _notes(vacancy: Vacancy, rows: list[Row], say: Wording) -> list[str]:
    applies = {
        "units": True,
        "against_average": any(post.is_placeholder or not post.shares for post in vacancy.posts),
        "unlisted": any(not post.shares for post in vacancy.posts),
        "left_out": any(row["binding_limit"] for row in rows),
        "overload": any(row["is_overload"] for row in rows),
        "knock_on": any(row["is_knock_on"] for row in rows),
        "prior": any(row["basis"] == "prior" for row in rows),
        "timetable": True,
    }
    return [say("ranking.prior" if note == "prior" else f"cover_note.{note}") for note, so in applies.items() if so]


def _name(vacancy: Vacancy, teacher_id: str) -> str:
    found = [staff[teacher_id]._asdict() for staff in vacancy.school.staff.values() if teacher_id in staff]
    return person(found[0], "teacher") if found else teacher_id
