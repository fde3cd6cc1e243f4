"""The dbt model `allocation_fit`. The numerical libraries load only where there is a staffing file."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain
from typing import TypeVar

import pandas as pd
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from staffroom.allocation.settings import AllocationSettings, Level
from staffroom.inputs.settings import Settings
from staffroom.warehouse.fitting import Output, pack
from staffroom.warehouse.processes import most_threads

_Setting = TypeVar("_Setting", int, float)
_OF_LEVEL = "year integer, level varchar"
_OUTPUTS = {
    "members": f"{_OF_LEVEL}, algorithm varchar, unit_id varchar, cluster integer, standing double",
    "quality": f"{_OF_LEVEL}, algorithm varchar, has_structure boolean, n_units integer, n_clusters integer, "
    "n_outliers integer, eps double, min_samples integer, silhouette double, null_silhouette double, "
    "davies_bouldin double, stability double, agreement double",
    "too_few": f"{_OF_LEVEL}, fewest integer",
    "steps": "from_row bigint, to_row bigint, kind varchar, teachers integer, counts_changed varchar",
    "plans": "group_id bigint, is_proven_best boolean",
}


def allocation_table(
    session: DuckDBPyConnection, settings: DuckDBPyRelation, features: DuckDBPyRelation, needs: DuckDBPyRelation
) -> DuckDBPyRelation:
    [(content,)] = settings.select("settings_json").fetchall()
    options = Settings.model_validate_json(content).allocation
    outputs = chain(_tiers(features.df(), options), _plans(needs.df(), options))
    return pack(session, ((name, frame.assign(school_id=None)) for name, frame in outputs), _OUTPUTS)


def _tiers(features: pd.DataFrame, options: AllocationSettings) -> Iterator[Output]:
    for _, rows in features.groupby(["year", "level"], dropna=False):
        from staffroom.allocation.scaling import scalings
        from staffroom.allocation.tiers import FEWEST_UNITS, find_tiers

        year, level = rows["year"].iloc[0], rows["level"].iloc[0]
        place = {"year": None if pd.isna(year) else year, "level": level}
        indicators = rows.groupby("indicator")[["weight", "direction"]].first()
        scaled = scalings(rows.pivot(index="unit_id", columns="indicator", values="feature"), indicators["weight"])
        points = scaled[0]
        if len(points) < FEWEST_UNITS:
            yield "too_few", pd.DataFrame([{**place, "fewest": FEWEST_UNITS}])
            continue
        signs = indicators["direction"].map({"at_least": 1, "at_most": -1})[points.columns]
        members = pd.DataFrame({"unit_id": points.index, "standing": (points @ signs).to_numpy()})
        # In a small school one teacher is a large share, and such steps would pass for tiers.
        views = [one.to_numpy() for one in (scaled[:1] if level == "school" else scaled)]
        with threadpool_limits(1):  # the same bits on any machine size
            found = find_tiers(views, _of_level(options.k, level), _of_level(options.eps, level))
        for algorithm, (labels, quality) in found.items():
            yield "members", members.assign(**place, algorithm=algorithm, cluster=labels)
            yield "quality", pd.DataFrame([{**place, "algorithm": algorithm, **asdict(quality)}])


def _of_level(setting: _Setting | dict[Level, _Setting] | None, level: Level) -> _Setting | None:
    return setting.get(level) if isinstance(setting, dict) else setting


def _plans(needs: pd.DataFrame, options: AllocationSettings) -> Iterator[Output]:
    if needs.empty:
        return
    from staffroom.allocation.plan import plan_transfers
    from staffroom.allocation.staff import COUNTS, Staff

    keys = ["county", "group_id", "unit_id", "row_id", "locale", "pupils", "cv_limit"]
    figures = ["held", "lacking", "spare"]
    wide = needs.fillna({"cv_limit": float("inf")}).pivot(index=keys, columns="planned_count", values=figures)
    wide = wide.reindex(columns=pd.MultiIndex.from_product([figures, COUNTS])).sort_index()
    wide = wide[wide["held", "teachers"].notna()]
    schools = wide.index.to_frame(index=False)
    columns = {name: schools[name].to_numpy() for name in keys} | {name: wide[name].to_numpy() for name in figures}
    # Only a cap ties a county's stages together.
    parts = list(schools.groupby("group_id" if options.max_moves is None else "county").indices.values())
    staffs = (
        Staff(*(columns[name][part] for name in ("group_id", "locale", "pupils", "cv_limit", *figures)))
        for part in parts
    )
    plans = Parallel(most_threads(), prefer="threads")(
        delayed(plan_transfers)(staff, options.max_moves, rural_to_urban=options.rural_to_urban) for staff in staffs
    )
    steps = []
    proofs: dict[int, bool] = {}
    for part, plan in zip(parts, plans, strict=True):
        row_ids = columns["row_id"][part]
        proofs |= dict.fromkeys(columns["group_id"][part], plan.is_proven_best)
        steps += [
            (
                None if step.giver is None else row_ids[step.giver],
                row_ids[step.taker],
                *step[2:4],
                "|".join(step.counts),
            )
            for step in plan.steps
        ]
    yield "steps", pd.DataFrame(steps, columns=["from_row", "to_row", "kind", "teachers", "counts_changed"])
    yield "plans", pd.DataFrame(proofs.items(), columns=["group_id", "is_proven_best"])
