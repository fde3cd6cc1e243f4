"""Urban against rural."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from staffroom.cli.cells import percent
from staffroom.report.allocation.region import Region
from staffroom.report.blocks import Block, Part, Picture
from staffroom.report.drawing import INK, PALE, SERIES, drawn, label_rows, legend_above, panels
from staffroom.report.marts import column
from staffroom.report.tables import TENTHS, TEXT, THOUSANDTHS
from staffroom.warehouse.sql import Row

_LOCALES = ("urban", "town", "rural")
_MOST_COUNTIES, _MOST_INDICATORS = 12, 13


def locales_part(region: Region) -> Part:
    say, pooled = region.say, f"{region.scope.where()} and stage = 'all'"
    sql = f"""
        select level, unit_id, unit_name, {_by_locale("score")}, max(urban_rural_gap) as urban_rural_gap,
            max(coverage) as coverage
        from allocation_scores where {pooled} and level in ('county', '{region.whole}') group by all
    """
    places = [row | {"place": region.name(row)} for row in region.select(sql, "urban_rural_gap desc, unit_id")]
    wholes = [row for row in places if row["level"] == region.whole]
    sql = f"""
        select
            label, label_zh, sort_order, is_official, weight, {_by_locale("value")},
            {_by_locale("100 * attainment", "_attainment")}
        from allocation_indicators where {pooled} and level = '{region.whole}' and (is_official or weight > 0)
        group by all having coalesce(urban, town) is not null and coalesce(town, rural) is not null
    """
    # Over several provinces there is no one figure.
    indicators = region.select(sql, "is_official desc, weight desc, sort_order") if len(wholes) == 1 else []
    indicators = [row for row in indicators if sum(row[one] is not None for one in _LOCALES) > 1]
    counties = [row for row in places if row["level"] == "county" and row["urban_rural_gap"] is not None]
    blocks: list[Block] = []
    judged = [row for row in indicators if any(row[f"{one}_attainment"] is not None for one in _LOCALES)]
    if judged:
        shown = sorted(judged[:_MOST_INDICATORS], key=lambda row: row["sort_order"])
        blocks.append(Picture.of("locales", _by_indicator(shown, region), say))
    if len(counties) > 1:
        png = _by_county(counties[:_MOST_COUNTIES], region)
        blocks.append(Picture.of("gaps", png, say, shown=min(len(counties), _MOST_COUNTIES), n=len(counties)))
    values, scores = (dict.fromkeys(_LOCALES, style) for style in (THOUSANDTHS, TENTHS))
    blocks += [
        region.table("locale_values", indicators, 0 if judged else _MOST_INDICATORS, label=TEXT, **values),
        region.table("locale_scores", counties, 0, place=TEXT, **scores, urban_rural_gap=TENTHS),
    ]
    if len(wholes) == 1 and wholes[0]["urban_rural_gap"] is not None:
        answer = say("report.gap", **wholes[0])
    else:
        answer = say("report.gap_by_parts" if indicators or counties else "report.no_gap")
    limits = [say("report_limit.small_schools")] if indicators else []
    if counties and (coverage := max(row["coverage"] for row in wholes)) < 1:
        limits.append(say("report_limit.coverage", share=percent(coverage)))
    return Part(say("report.locales"), answer, blocks, limits)


def _by_locale(figure: str, suffix: str = "") -> str:
    return ", ".join(f"max({figure}) filter (locale = '{one}') as {one}{suffix}" for one in _LOCALES)


@drawn
def _by_indicator(figure: Figure, rows: list[Row], region: Region) -> None:
    axes = _dumbbells(figure, rows, "label", "_attainment", region)
    axes.axvline(100, color=INK, linestyle="--", linewidth=1)
    axes.xaxis.set_major_formatter("{x:.0f}%")
    axes.set_xlabel(region.say("heading.allocation_attainment"))


@drawn
def _by_county(figure: Figure, rows: list[Row], region: Region) -> None:
    _dumbbells(figure, rows, "place", "", region).set_xlabel(region.say("heading.allocation_score"))


def _dumbbells(figure: Figure, rows: list[Row], label: str, suffix: str, region: Region) -> Axes:
    [axes] = panels(figure, height=0.95 + 0.2 * len(rows))
    places = label_rows(axes, [row[label] for row in rows])
    known = [[value for one in _LOCALES if (value := row[one + suffix]) is not None] for row in rows]
    axes.hlines(places, list(map(min, known)), list(map(max, known)), PALE, linewidth=2.5, zorder=1)
    for locale, (colour, marker) in zip(_LOCALES, (SERIES[0], SERIES[2], SERIES[1]), strict=True):
        axes.scatter(column(rows, locale + suffix), places, 30, colour, marker=marker, label=region.scope.word(locale))
    legend_above(figure, axes)
    return axes
