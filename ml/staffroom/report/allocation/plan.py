"""Before and after the plan."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from staffroom.cli.allocation import STAGE_ORDER
from staffroom.report.allocation.region import Region
from staffroom.report.blocks import Block, Part, Picture, sentences
from staffroom.report.drawing import BACKING, BLUE, GREY, ORANGE, SKY, drawn, label_rows, legend_above, panels
from staffroom.report.marts import grouped
from staffroom.report.tables import COUNT, TEXT, THOUSANDTHS, off_page
from staffroom.warehouse.sql import Row

_MOMENTS = {"before": ORANGE, "after_moves": SKY, "after": BLUE}
_KIND_ORDER = "list_position(['teachers', 'above_degree', 'backbone', 'arts_pe'], kind)"
_MOST_ROWS = 12


def plan_part(region: Region) -> Part:
    say = region.say
    outcomes = region.rows("transfer_outcomes", order=f"{_KIND_ORDER}, county, {STAGE_ORDER}")
    if not outcomes:
        return Part(say("report.plan"), say("allocation.no_plan"), [])
    outcomes = [row | {"kind": row["kind"].replace("teachers", "all_teachers")} for row in outcomes]
    steps = region.rows("transfer_plan", order=f"county, {STAGE_ORDER}, is_hire, {_KIND_ORDER}, from_school, to_school")
    totals = _totals(outcomes)
    counties = [{"county": county, **_totals(rows)} for county, rows in grouped(outcomes, "county").items()]
    counties.sort(key=lambda row: -row["moves"] - row["hires"])
    figures = ("moves", "hires", "uneven_before", "uneven_after")
    shortfalls = {f"shortfall_{moment}": COUNT for moment in _MOMENTS}
    spreads = {f"cv_{moment}": THOUSANDTHS for moment in (*_MOMENTS, "limit")}
    of_county = region.scope.county is not None
    blocks: list[Block] = [
        Picture.of("plan", _before_and_after(outcomes, region), say),
        region.table("plan", counties, 0 if of_county else _MOST_ROWS, county=TEXT, **dict.fromkeys(figures, COUNT)),
        region.table(
            "steps", steps, 3 * _MOST_ROWS if of_county else 0, county=off_page(TEXT), stage=TEXT, kind=TEXT,
            teachers=COUNT, is_hire=TEXT, from_name=TEXT, to_name=TEXT, from_school=off_page(TEXT),
            to_school=off_page(TEXT),
        ),
        region.table("outcomes", outcomes, 0, county=TEXT, stage=TEXT, kind=TEXT, **shortfalls, **spreads),
    ]  # fmt: skip
    limits = [say("allocation.kinds"), say("report_limit.plan")]
    limits += [say("allocation.still_uneven")] if totals["uneven_after"] else []
    if unproven := {(row["county"], row["stage"]) for row in outcomes if not row["is_proven_best"]}:
        limits.append(say("allocation.unproven", n=len(unproven)))
    evened = [say("report.evened", **totals)] if totals["uneven_before"] or totals["uneven_after"] else []
    return Part(say("report.plan"), sentences([say("report.planned", **totals), *evened], say), blocks, limits)


def _totals(outcomes: list[Row]) -> Row:
    totals = {name: sum(row[name] for row in outcomes) for name in ("moves", "hires")}
    for moment in _MOMENTS:
        totals[f"shortfall_{moment}"] = sum(row[f"shortfall_{moment}"] or 0 for row in outcomes)
        totals[f"uneven_{moment}"] = sum((row[f"cv_{moment}"] or 0) > (row["cv_limit"] or np.inf) for row in outcomes)
        spreads = [row[f"cv_{moment}"] / row["cv_limit"] for row in outcomes if row[f"cv_{moment}"] and row["cv_limit"]]
        totals[f"highest_{moment}"] = max(spreads, default=0)
    return totals


@drawn
def _before_and_after(figure: Figure, outcomes: list[Row], region: Region) -> None:
    kinds = {region.scope.word(kind): _totals(rows) for kind, rows in grouped(outcomes, "kind").items()}
    both = panels(figure, 2, height=1.1 + 0.5 * len(kinds), sharey=True)
    _bars(both[0], kinds, "shortfall", "{x:,.0f}", region)
    both[0].xaxis.set_major_locator(MaxNLocator(5, integer=True))
    _bars(both[1], kinds, "highest", "{x:.0%}", region)
    both[1].axvline(1, color=GREY, linestyle="--", linewidth=1, zorder=0.9)
    legend_above(figure, both[0])


def _bars(axes: Axes, kinds: dict[str, Row], name: str, form: str, region: Region) -> None:
    places = np.array(label_rows(axes, list(kinds)))
    for shift, (moment, colour) in zip((-0.27, 0, 0.27), _MOMENTS.items(), strict=True):
        counts = [totals[f"{name}_{moment}"] for totals in kinds.values()]
        bars = axes.barh(places + shift, counts, 0.25, color=colour, label=region.say(f"report_label.{moment}"))
        axes.bar_label(bars, [form.format(x=count) for count in counts], padding=3, fontsize=7.5, bbox=BACKING)
    axes.set(title=region.say(f"report_label.{name}"), xlim=(0, 1.1 * max(1, axes.get_xlim()[1])))
    axes.xaxis.set_major_formatter(form)
