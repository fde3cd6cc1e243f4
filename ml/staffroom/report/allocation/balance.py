"""The coefficient of variation (差异系数) against its limit."""

import numpy as np
from matplotlib.figure import Figure

from staffroom.cli.allocation import STAGE_ORDER
from staffroom.report.allocation.region import Region
from staffroom.report.blocks import Block, Part, Picture
from staffroom.report.drawing import BLUE, INK, VERMILION, drawn, label_rows, legend_above, panels
from staffroom.report.marts import column, grouped
from staffroom.report.tables import COUNT, PERCENT, TEXT, THOUSANDTHS, off_page
from staffroom.warehouse.sql import Row

_MOST_ROWS = 10


def balance_part(region: Region) -> Part:
    say, where = region.say, region.scope.where()
    sql = f"""
        select balance.*, driver, share
        from (from allocation_balance where {where} and cv is not null) as balance
        left join (
            select county, stage, indicator, unit_name as driver, share
            from allocation_balance_drivers where {where} and rank = 1
        ) using (county, stage, indicator)
    """
    rows = region.select(sql, f"{STAGE_ORDER}, sort_order, county")
    if not rows:
        return Part(say("report.balance"), say("report.no_balance"), [])
    tested = [row for row in rows if row["is_official"] and row["cv_limit"] is not None]
    over = [row for row in tested if row["meets"] is False]
    if over:
        most_often = max(grouped(over, "label").values(), key=len)[0]["label"]
        counties = {"uneven": len(grouped(over, "county")), "counties": len(grouped(tested, "county"))}
        key = "report.uneven_county" if region.scope.county else "report.uneven_counties"
        answer = say(key, over=len(over), n=len(tested), label=most_often, **counties)
    else:
        answer = say("report.even" if tested else "report.balance_untested", n=len(tested))
    highest = sorted(rows, key=lambda row: (not row["is_official"], (row["cv_limit"] or 0) - row["cv"]))
    blocks: list[Block] = [
        Picture.of("balance", _against_limits(rows, region), say),
        region.table(
            "balance", highest, _MOST_ROWS, county=TEXT, stage=TEXT, label=TEXT, cv=THOUSANDTHS, cv_limit=THOUSANDTHS,
            driver=TEXT, share=PERCENT, is_official=off_page(TEXT), meets=off_page(TEXT), n_missing=off_page(COUNT),
        ),
    ]  # fmt: skip
    n_partial = sum(row["n_missing"] > 0 for row in rows)
    limits = [say("report_limit.balance"), *([say("report_limit.partial", n=n_partial)] if n_partial else [])]
    return Part(say("report.balance"), answer, blocks, limits)


@drawn
def _against_limits(figure: Figure, rows: list[Row], region: Region) -> None:
    say, stages = region.say, grouped(rows, "stage")
    ordered = sorted(rows, key=lambda row: row["sort_order"])
    labels = {row["indicator"]: row["label"] + ("*" if row["is_official"] else "") for row in ordered}
    both = panels(figure, len(stages), height=1.15 + 0.27 * len(labels), sharex=True, sharey=True)
    random = np.random.default_rng(0)
    for axes, (stage, own) in zip(both, stages.items(), strict=True):
        places = dict(zip(labels, label_rows(axes, list(labels.values())), strict=True))
        heights = np.array([places[row["indicator"]] for row in own], float)
        heights += 0 if region.scope.county else random.uniform(-0.24, 0.24, len(own))
        values, is_over = np.array(column(own, "cv")), np.array([row["meets"] is False for row in own])
        size, alpha = (30, 1) if region.scope.county else (13, 0.65)
        within = say("report_label.not_over")
        axes.scatter(values[~is_over], heights[~is_over], size, BLUE, alpha=alpha, label=within)
        axes.scatter(
            values[is_over], heights[is_over], size * 1.2, VERMILION, marker="^", label=say("report_label.over")
        )
        title = region.scope.word(stage)
        if (limit := own[0]["cv_limit"]) is not None:
            axes.axvline(limit, color=INK, linestyle="--", linewidth=1)
            title = say("report_label.stage_limit", stage=title, limit=limit)
        axes.set_title(title)
        axes.set_xlabel(say("heading.allocation_cv"))
    both[0].set_xlim(left=0)
    if any(row["cv_limit"] is not None for row in rows):
        legend_above(figure, both[0])
