"""Who meets the standards, as a heat map."""

from collections import Counter

import numpy as np
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.figure import Figure

from staffroom.cli.allocation import STAGE_ORDER
from staffroom.report.allocation.region import Region
from staffroom.report.blocks import Block, KeyFigures, Part, Picture, sentences
from staffroom.report.drawing import INK, drawn, heat_map, panels, short
from staffroom.report.marts import grouped
from staffroom.report.tables import COUNT, PERCENT, TENTHS, TEXT, THOUSANDTHS, Table, off_page
from staffroom.warehouse.sql import Row

_MOST_UNITS, _MOST_INDICATORS, _MOST_ROWS = 20, 13, 12
_STEPS = (0, 0.7, 0.85, 1, 1.15, 1.3)
_SHADES = ("#B84A00", "#EE9F4E", "#FBE3C0", "#DCEBF5", "#A9CFE8")
_VERDICTS = ("pass", "fail", "incomplete")


def standards_part(region: Region) -> Part:
    say = region.say
    of_units = f"level = '{region.unit}' and (locale = 'all' or level = 'school')"
    judged = region.rows(
        "allocation_indicators", f"(level = '{region.whole}' and locale = 'all' or {of_units}) and stage <> 'all'",
        f"{STAGE_ORDER}, level <> '{region.whole}', unit_id, sort_order",
    )  # fmt: skip
    worst_first = f"list_position(['fail', 'incomplete', 'pass'], verdict), n_fail desc, unit_id, {STAGE_ORDER}"
    verdicts = grouped(region.rows("allocation_verdicts", order=worst_first), "level")
    counties, schools = verdicts.get("county", []), verdicts.get("school", [])
    tally = Counter(row["verdict"] for row in schools)
    blocks: list[Block] = []
    if schools:
        blocks.append(KeyFigures([(f"{tally[one]:,}", say(f"report_label.schools_{one}")) for one in _VERDICTS]))
    for stage, rows in grouped([row for row in judged if row["attainment"] is not None], "stage").items():
        units = _weakest_units(rows, region.whole)
        shown = {"stage": region.scope.word(stage), "shown": sum(own[0]["level"] == region.unit for own in units)}
        n_units = len({row["unit_id"] for row in rows if row["level"] == region.unit})
        blocks.append(Picture.of("standards", _attainments(units, region), say, n=n_units, **shown))
    blocks += [*_verdict_tables(region, counties, schools), *_figure_tables(region, judged)]
    answer = sentences(_answer(region, counties, judged), say)
    return Part(say("report.standards"), answer, blocks, [say("allocation.rule"), say("allocation.scores")])


def _answer(region: Region, counties: list[Row], judged: list[Row]) -> list[str]:
    say = region.say
    if all(row["verdict"] == "incomplete" for row in counties):
        return [say("report.untested"), *_most_missed(region, judged)]
    tallies = []
    for stage, rows in grouped(sorted(counties, key=lambda row: row["stage"] != "primary"), "stage").items():
        tally, name = Counter(row["verdict"] for row in rows), region.scope.word(stage)
        if region.scope.county:
            tallies.append(say("report.county_is", stage=name, verdict=region.scope.word(rows[0]["verdict"])))
        else:
            left_open = say("report.left_open", n=tally["incomplete"]) if tally["incomplete"] else ""
            tallies.append(say("report.counties_pass", stage=name, n_pass=tally["pass"], n=len(rows)) + left_open)
    answer = [say("report.tested", tallies=say("report.comma").join(tallies))]
    if any(row["n_fail"] for row in counties):
        return [*answer, *_most_missed(region, judged)]
    return [*answer, say("report.only_uneven")] if any(row["verdict"] == "fail" for row in counties) else answer


def _most_missed(region: Region, judged: list[Row]) -> list[str]:
    missed = Counter[str]()
    for row in judged:
        missed[row["label"]] += row["n_below"] if row["level"] == region.whole and row["is_official"] else 0
    return [region.say("report.most_missed", label=label, n=n) for label, n in missed.most_common(1) if n]


def _weakest_units(rows: list[Row], whole: str) -> list[list[Row]]:
    """Each unit's rows for the official and the weightiest indicators. The whole region comes first."""
    by_weight = sorted(rows, key=lambda row: (not row["is_official"], -row["weight"], row["sort_order"]))
    kept = list(grouped(by_weight, "indicator"))[:_MOST_INDICATORS]
    levels = grouped([row for row in rows if row["indicator"] in kept], "level")
    units = [own for level in levels.values() for own in grouped(level, "unit_id").values()]
    units.sort(key=lambda own: (own[0]["level"] != whole, np.mean([min(row["attainment"], 1) for row in own])))
    return units[: _MOST_UNITS + 1]


@drawn
def _attainments(figure: Figure, units: list[list[Row]], region: Region) -> None:
    ordered = sorted((row for own in units for row in own), key=lambda row: row["sort_order"])
    labels = {row["indicator"]: row["label"] + ("*" if row["is_official"] else "") for row in ordered}
    columns = [{row["indicator"]: row["attainment"] for row in own} for own in units]
    values = np.array([[own.get(indicator, np.nan) for own in columns] for indicator in labels])
    names = [short(region.name(own[0]), 16) for own in units]
    [axes] = panels(figure, height=1.15 + 0.21 * len(labels))
    steps = BoundaryNorm(_STEPS, len(_SHADES), clip=True)
    heat_map(axes, values, list(labels.values()), cmap=ListedColormap(_SHADES), norm=steps, linewidth=0.8)
    size = 6.3 if len(units) > 12 else 8
    for (line, place), value in np.ndenumerate(values):
        # Rounded down, so that a miss never reads as 100.
        text = "–" if np.isnan(value) else f"{min(np.floor(round(100 * value, 6)), 999):.0f}"
        colour = "white" if value < _STEPS[1] else INK
        axes.text(place, line, text, ha="center", va="center_baseline", fontsize=size, color=colour, in_layout=False)
    axes.set_xticks(range(len(names)), names, rotation=55, ha="right", rotation_mode="anchor", fontsize=7.5)
    axes.tick_params(labelsize=7.5)


def _verdict_tables(region: Region, counties: list[Row], schools: list[Row]) -> list[Table]:
    tallies = dict.fromkeys((f"n_{one}" for one in _VERDICTS), COUNT)
    of_county = region.scope.county is not None
    return [
        region.table(
            "county_verdicts", counties, _MOST_ROWS, county=TEXT, stage=TEXT, verdict=TEXT, **tallies,
            reasons=TEXT if of_county else off_page(TEXT),
        ),
        region.table(
            "school_verdicts", schools, _MOST_ROWS if of_county else 0, county=off_page(TEXT), unit_id=off_page(TEXT),
            unit_name=TEXT, stage=TEXT, verdict=TEXT, reasons=TEXT,
        ),
    ]  # fmt: skip


def _figure_tables(region: Region, judged: list[Row]) -> list[Table]:
    scores = region.rows("allocation_scores", f"level in ('{region.unit}', 'city', '{region.whole}')")
    composite = dict.fromkeys(("score", "quantity_score", "quality_score", "training_score"), TENTHS)
    return [
        region.table(
            "indicators", [row | {"place": region.name(row)} for row in judged], 0, place=TEXT, stage=TEXT, label=TEXT,
            is_official=TEXT, value=THOUSANDTHS, standard=THOUSANDTHS, attainment=PERCENT, meets=TEXT, n_below=COUNT,
            shortfall=TENTHS,
        ),
        region.table(
            "scores", [row | {"place": region.name(row)} for row in scores], 0, place=TEXT, stage=TEXT, locale=TEXT,
            n_schools=COUNT, pupils=COUNT, **composite, coverage=PERCENT,
        ),
    ]  # fmt: skip
