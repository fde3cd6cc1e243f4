"""K-means and DBSCAN side by side."""

from operator import itemgetter
from textwrap import fill

from matplotlib.figure import Figure

from staffroom.report.allocation.region import Region
from staffroom.report.blocks import Block, Part, Picture, sentences
from staffroom.report.drawing import GREY, SERIES, drawn, panels, short
from staffroom.report.marts import column, grouped
from staffroom.report.tables import COUNT, HUNDREDTHS, TENTHS, TEXT
from staffroom.warehouse.sql import Row

_ALGORITHMS = {"kmeans": "K-means", "dbscan": "DBSCAN"}
_FAIR_AGREEMENT = 0.5
_LEVEL_ORDER = "list_position(['city', 'county', 'school'], level), algorithm desc"


def tiers_part(region: Region) -> Part:
    say = region.say
    of_year = region.scope.where(in_county=False) + (" and level = 'school'" if region.scope.county else "")
    quality = region.select(f"from allocation_cluster_quality where {of_year}", _LEVEL_ORDER)
    members = region.rows("allocation_clusters", of_year, f"{_LEVEL_ORDER}, tier, unit_id")
    if not members:
        return Part(say("report.tiers"), say("allocation.no_tiers"), [])
    tiers = region.select(f"from allocation_tiers where {of_year} and algorithm = 'kmeans'", f"{_LEVEL_ORDER}, tier")
    findings = [_finding(row, region) for row in quality if row["algorithm"] == "kmeans"]
    tiers = [row | {"members": _names(row, members, region)} for row in tiers]
    blocks: list[Block] = []
    for level, own in grouped(members, "level").items():
        if axes := _telling_indicators(region, level):
            png = _side_by_side(own, axes, region)
            blocks.append(Picture.of("tiers", png, say, units=say(f"report_label.{level}_plural")))
    fit = dict.fromkeys(("silhouette", "davies_bouldin", "stability", "agreement"), HUNDREDTHS)
    blocks += [
        region.table(
            "tiers", _worded(tiers, region), level=TEXT, tier=COUNT, n_units=COUNT, mean_score=TENTHS, traits=TEXT,
            members=TEXT,
        ),
        region.table(
            "cluster_quality", _worded(quality, region), None, level=TEXT, algorithm=TEXT, n_clusters=COUNT,
            n_outliers=COUNT, **fit, has_structure=TEXT,
        ),
        region.table(
            "clusters", _worded(members, region), 0, level=TEXT, algorithm=TEXT, county=TEXT, place=TEXT, tier=COUNT,
            is_outlier=TEXT, score=TENTHS,
        ),
    ]  # fmt: skip
    is_part = len(members) < sum(row["n_units"] for row in quality)
    limits = [say("report_limit.tiers"), *([say("report_limit.all_counties")] if is_part else [])]
    return Part(say("report.tiers"), sentences(findings, say), blocks, limits)


def _finding(quality: Row, region: Region) -> str:
    key = "no_structure" if not quality["has_structure"] else "has_tiers"
    if quality["has_structure"] and (quality["agreement"] or 0) < _FAIR_AGREEMENT:
        key = "unsure_tiers"
    units = region.say(f"report_label.{quality['level']}_count", n=quality["n_units"])
    return region.say(f"report.{key}", units=units, tiers=quality["n_clusters"])


def _names(tier: Row, members: list[Row], region: Region) -> str:
    key = itemgetter("level", "algorithm", "tier")
    names = [row["unit_name"] for row in members if key(row) == key(tier)]
    most = 2 if tier["level"] == "school" else 4
    return region.say.join(names[:most]) + ("…" if len(names) > most else "")


def _worded(rows: list[Row], region: Region) -> list[Row]:
    levels = {level: region.say(f"report_label.{level}_plural") for level in grouped(rows, "level")}
    return [
        row | {"level": levels[row["level"]], "algorithm": _ALGORITHMS[row["algorithm"]], "place": row.get("unit_name")}
        for row in rows
    ]


def _telling_indicators(region: Region, level: str) -> list[list[Row]]:
    """The units' values of the two indicators that best part the tiers, of different groups if there are such."""
    of_level = f"{region.scope.where(in_county=False)} and level = '{level}'"
    whole = "true" if level == "school" else "stage = 'all' and locale = 'all'"
    sql = f"""
        with units as (
            select
                unit_id, tier, indicator, indicator_group, weight, label, label_zh, weighted_avg(value, pupils) as value
            from (from allocation_indicators where {of_level} and {whole})
            inner join (select unit_id, tier from allocation_clusters where {of_level} and algorithm = 'kmeans')
                using (unit_id)
            where weight > 0 and value is not null
            group by all
        ),
        parting as (
            select
                indicator, indicator_group,
                round(min(weight) * var_pop(of_tier) / nullif(var_pop(value), 0), 6) as strength
            from (select *, avg(value) over (partition by indicator, tier) as of_tier from units)
            group by all
        ),
        chosen as (
            select indicator, strength from parting
            order by row_number() over (partition by indicator_group order by strength desc, indicator),
                strength desc, indicator
            limit 2
        )
        select unit_id, indicator, label, label_zh, value, strength from units inner join chosen using (indicator)
    """
    return list(grouped(region.select(sql, "strength desc, indicator"), "indicator").values())


@drawn
def _side_by_side(figure: Figure, members: list[Row], indicators: list[list[Row]], region: Region) -> None:
    across, up = indicators[0], indicators[-1]
    xs, ys = ({row["unit_id"]: row["value"] for row in rows} for rows in (across, up))
    both = panels(figure, 2, height=3, sharex=True, sharey=True)
    for axes, (algorithm, own) in zip(both, grouped(members, "algorithm").items(), strict=False):
        placed = [
            row | {"x": xs[row["unit_id"]], "y": ys[row["unit_id"]]}
            for row in own
            if row["unit_id"] in xs and row["unit_id"] in ys
        ]
        size = 30 if len(placed) < 100 else 10 if len(placed) < 2000 else 3
        for tier, rows in grouped(placed, "tier").items():
            colour, marker = SERIES[(tier - 1) % len(SERIES)] if tier else (GREY, "X")
            name = region.say("report_label.tier", tier=tier) if tier else region.say("report_label.outliers")
            points = column(rows, "x"), column(rows, "y")
            axes.scatter(*points, size, colour, marker=marker, alpha=0.8, label=f"{name} ({len(rows):,})")
        axes.set(title=_ALGORITHMS[algorithm], xlabel=across[0]["label"])
        axes.grid()
        axes.locator_params(nbins=6)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=3, fontsize=7.5, columnspacing=0.8,
                    handletextpad=0, markerscale=(30 / size) ** 0.5)  # fmt: skip
    both[0].set_ylabel(fill(short(up[0]["label"]), 30))
