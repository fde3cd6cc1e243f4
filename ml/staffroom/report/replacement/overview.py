"""How often the data can pick a successor. It names nobody."""

from collections import Counter

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from staffroom.report.blocks import Block, Heading, KeyFigures, Part, Picture, Prose
from staffroom.report.drawing import BLUE, INK, SKY, drawn, label_rows, legend_above, panels
from staffroom.report.marts import Marts
from staffroom.report.replacement.posts import Post, refutation
from staffroom.report.tables import COUNT, TEXT, Table
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

_VERDICTS = {"clear": BLUE, "leaning": SKY, "tie": "#C4CBD4", "no_choice": "#EEF0F3"}


def overview_part(marts: Marts, posts: list[Post], backtest: Part, say: Wording) -> Part:
    counts = Counter((post.row["subject"], _verdict(post)) for post in posts)
    rows = [
        {"subject": subject, **{verdict: counts[subject, verdict] for verdict in _VERDICTS}}
        for subject in sorted({subject for subject, _ in counts})
    ]
    rows.sort(key=lambda row: (-row["clear"] - row["leaning"], -row["tie"]))
    totals = Counter(map(_verdict, posts))
    [teachers] = marts.rows("model_variances", school_id=posts[0].row["school_id"], component="teacher")
    blocks: list[Block] = [
        KeyFigures([(f"{totals[verdict]:,}", say(f"report_label.about_{verdict}")) for verdict in _VERDICTS]),
        Picture.of("verdicts", _verdicts(rows, say), say),
        Table.of("verdicts", rows, say, most_shown=0, subject=TEXT, **dict.fromkeys(_VERDICTS, COUNT)),
        Prose(say("report.spread", sd=teachers["sd"]) if teachers["teachers_differ"] else say("report.no_spread")),
        Heading(backtest.title),
        Prose(backtest.answer),
        *backtest.blocks,
    ]
    n_picked = totals["clear"] + totals["leaning"]
    finding = "picked" if totals["clear"] else "only_leaning" if n_picked else "none_picked"
    answer = say(f"report.{finding}", picked=n_picked, clear=totals["clear"], n=len(posts))
    [answer] = refutation(marts, teachers["school_id"], say) or [answer]
    return Part(say("report.replacement"), answer, blocks, [*effect_limits(marts, posts, say), *backtest.limits])


def effect_limits(marts: Marts, posts: list[Post], say: Wording) -> list[str]:
    [school] = marts.rows("schools", school_id=posts[0].row["school_id"])
    unsure = [say("ranking.no_earlier_scores")] if school["has_earlier_scores"] is False else []
    return [*unsure, say("report_limit.exams_only"), say("report_limit.unseen"), say("report_limit.same_for_all")]


def _verdict(post: Post) -> str:
    return str(post.verdict) if len(post.ranking.rows) > 1 else "no_choice"


@drawn
def _verdicts(figure: Figure, rows: list[Row], say: Wording) -> None:
    [axes] = panels(figure, height=0.95 + 0.21 * len(rows))
    places, start = label_rows(axes, [row["subject"] for row in rows]), [0] * len(rows)
    for verdict, colour in _VERDICTS.items():
        counts = [row[verdict] for row in rows]
        bars = axes.barh(places, counts, 0.7, start, color=colour, label=say(f"report_field.{verdict}"))
        ink = "white" if verdict == "clear" else INK
        axes.bar_label(bars, [str(count or "") for count in counts], label_type="center", color=ink, fontsize=7.5)
        start = [left + count for left, count in zip(start, counts, strict=True)]
    axes.set(xlabel=say("report_label.classes"), xlim=(0, max(start) * 1.01))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    legend_above(figure, axes)
