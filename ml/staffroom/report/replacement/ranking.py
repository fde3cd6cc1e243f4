"""The picker of a class and subject."""

from collections import Counter
from dataclasses import replace

from staffroom.cli.cells import person, signed
from staffroom.cli.output import sheet_of
from staffroom.cli.ranking import backtest_sentence, post_title, situation, verdict_sentence
from staffroom.report.blocks import Part, Picker, sentences
from staffroom.report.marts import Marts
from staffroom.report.replacement.overview import effect_limits
from staffroom.report.replacement.posts import Post, refutation
from staffroom.report.replacement.views import Choices, View, bar
from staffroom.report.tables import Table
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

_MOST_BARS = 10


def ranking_part(marts: Marts, posts: list[Post], opening: Post, choices: Choices, say: Wording) -> Part:
    namesakes = Counter(name for name, _ in {(post.row["class_name"], post.row["class_id"]) for post in posts})
    views = [_view(marts, post, namesakes[post.row["class_name"]] > 1, say) for post in posts]
    choices.add("ranking", ("class_name", "subject"), views, (opening.row["class_id"], opening.row["subject"]))
    everything = replace(opening.ranking, rows=[row for post in posts for row in post.ranking.rows])
    sheet = Table.in_workbook_only(sheet_of(everything, say("report_table.rankings"), say))
    return Part(say("report.ranking"), "", [Picker("ranking"), sheet], effect_limits(marts, posts, say))


def _view(marts: Marts, post: Post, has_namesake: bool, say: Wording) -> View:
    row, school, candidates = post.row, post.row["school_id"], post.ranking.rows
    baseline = row["baseline_z"] or 0
    bars = [_bar(person(one), baseline, one, "contribution") for one in candidates[:_MOST_BARS]]
    if candidates and candidates[0]["vs_incumbent"] is not None:
        of_incumbent = {"school_id": school, "subject": row["subject"], "teacher_id": row["incumbent_id"]}
        for own in marts.rows("teacher_effects", **of_incumbent):
            label = say("report_label.incumbent", name=person(own, "teacher"))
            bars.append({**_bar(label, baseline, own, "effect"), "isMuted": True})
    if row["baseline_z"] is None:
        marks = [{"at": 0, "label": say("report_label.average_teacher")}]
    else:
        marks = [{"at": baseline, "label": say("report_label.baseline_at", z=signed(baseline))}]
        if row["current_z"] is not None:
            now = say("report_label.now_at", z=signed(row["current_z"]))
            marks.append({"at": row["current_z"], "label": now, "isDashed": True})
    [teachers] = marts.rows("model_variances", school_id=school, component="teacher")
    findings = [verdict_sentence(candidates, teachers["teachers_differ"], say), *situation(row, say)]
    if len(candidates) > 1:
        if post.verdict != "tie" and candidates[0]["same_campus"] is False:
            findings[0] = sentences([findings[0], say("report.other_campus")], say)
        findings = [*refutation(marts, school, say), *findings, backtest_sentence(marts, school, say)]
    return View(
        keys=(row["class_id"], row["subject"]),
        labels=(row["class_name"] + (f" [{row['class_id']}]" if has_namesake else ""), row["subject"]),
        title=post_title(row, say),
        answer=findings[0],
        lead=findings[1:],
        source=post.ranking,
        bars=bars,
        axis=say("report_label.effect_axis" if row["baseline_z"] is None else "report_label.next_z"),
        marks=marks,
        links=[(row["subject"], one["candidate_id"]) for one in candidates],
        follows={
            "cover": (row["subject"], row["incumbent_id"]),
            "evidence": (row["subject"], candidates[0]["candidate_id"] if candidates else row["incumbent_id"]),
        },
    )


def _bar(label: str, baseline: float, row: Row, effect: str) -> dict[str, object]:
    low, high = (baseline + row[f"{effect}_{end}"] for end in ("low", "high"))
    return bar(label, baseline, baseline + row[effect], low=low, high=high)
