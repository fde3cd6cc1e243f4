"""Turns dashboard.yml into the ZIP file that Superset imports, for one warehouse and one language."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZipFile

import click
import duckdb
import yaml
from charts import chart_settings
from layout import dashboard_layout, filter_choices, native_filters

from staffroom.cli.options import PATH, db_option, in_a_language
from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import literal
from staffroom.wording import LANGUAGES, Wording

HERE = Path(__file__).parent
Spec = dict[str, Any]


@click.command(context_settings={"show_default": True})
@click.option("--output", "-o", type=PATH, default=HERE / "staffroom.zip", show_default=False)
@db_option
@in_a_language
def main(db: Path, output: Path, say: Wording) -> None:
    """Write the Superset dashboard for a built warehouse."""
    Warehouse(db).close()
    files = dict(bundle(db.resolve(), say))
    with ZipFile(output, "w") as archive:
        for name, content in files.items():
            text = yaml.safe_dump({**content, "version": "1.0.0"}, allow_unicode=True)
            archive.writestr(f"staffroom/{name}.yaml", text)
    click.echo(say("query.written", file=output))


def bundle(warehouse: Path, say: Wording) -> Iterator[tuple[str, Spec]]:
    spec = _in_language(yaml.safe_load((HERE / "dashboard.yml").read_text(encoding="utf_8")), say.language)

    def uuid(kind: str, name: str) -> str:
        """The same each time, so that a second import finds the first."""
        return str(uuid5(NAMESPACE_URL, f"staffroom/{say.language}/{kind}/{name}"))

    database = str(uuid5(NAMESPACE_URL, "staffroom/database"))
    yield "metadata", {"type": "Dashboard"}
    yield "databases/staffroom", _database(warehouse) | {"uuid": database}
    with duckdb.connect(warehouse, read_only=True) as session:
        for name, sql, metrics in [*((name, sql, []) for name, sql in spec["datasets"].items()), *filter_choices(spec)]:
            dataset = _dataset(session, sql.replace("{lang}", spec["column_suffix"]), spec)
            names = {"table_name": f"{name}_{say.language}", "uuid": uuid("dataset", name), "database_uuid": database}
            yield f"datasets/staffroom/{name}", dataset | names | {"metrics": metrics}
    for name, chart in spec["charts"].items():
        settings = chart_settings(chart, spec["headings"])
        names = {"uuid": uuid("chart", name), "dataset_uuid": uuid("dataset", chart["dataset"])}
        yield (
            f"charts/{name}",
            {"slice_name": chart["title"], "viz_type": settings["viz_type"], "params": settings} | names,
        )
    yield "dashboards/staffroom", {
        "dashboard_title": spec["title"],
        "slug": f"staffroom-{say.language}",
        "uuid": uuid("dashboard", "staffroom"),
        "published": True,
        "position": dashboard_layout(spec, uuid),
        "metadata": {
            "native_filter_configuration": list(native_filters(spec, uuid)),
            "filter_bar_orientation": "HORIZONTAL",
            "cross_filters_enabled": False,
            "label_colors": _colours(spec),
        },
    }  # fmt: skip


def _in_language(entry: Any, language: str) -> Any:
    if isinstance(entry, dict):
        is_text = set(entry) == set(LANGUAGES)
        return entry[language] if is_text else {key: _in_language(value, language) for key, value in entry.items()}
    return [_in_language(item, language) for item in entry] if isinstance(entry, list) else entry


def _colours(spec: Spec) -> dict[str, str]:
    """Superset looks a series up by its label or, in some charts, by a column that has that label."""
    labels = spec["headings"] | spec["words"]
    colours = {labels[name]: colour for name, colour in spec["colours"].items()}
    return colours | {name: colours[label] for name, label in spec["headings"].items() if label in colours}


def _database(warehouse: Path) -> Spec:
    # Read-only lets the commands and other tools open the file too. SQL Lab must not read the server's other files.
    connection = {"read_only": True, "config": {"enable_external_access": False}}
    return {
        "database_name": "Staffroom",
        "sqlalchemy_uri": f"duckdb:///{warehouse.as_posix()}",
        "expose_in_sqllab": True,
        "allow_csv_upload": False,
        "extra": {"engine_params": {"connect_args": connection}},
    }


def _dataset(session: duckdb.DuckDBPyConnection, sql: str, spec: Spec) -> Spec:
    coded = [name for name in session.sql(sql).columns if name in spec["coded_columns"]]
    if coded:
        words = " ".join(f"when {literal(code)} then {literal(word)}" for code, word in spec["words"].items())
        worded = ", ".join(f"case {name} {words} else {name} end as {name}" for name in coded)
        sql = f"select * replace ({worded}) from (\n{sql}) as coded"
    rows = session.sql(sql)
    columns = [
        {"column_name": name, "type": str(type_), "verbose_name": spec["headings"].get(name)}
        for name, type_ in zip(rows.columns, rows.types, strict=True)
    ]
    return {"schema": "main", "sql": sql, "columns": columns}


if __name__ == "__main__":
    main()
