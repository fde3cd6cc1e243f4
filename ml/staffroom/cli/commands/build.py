"""`staffroom build`."""

from pathlib import Path

import click

from staffroom.cli.options import PATH, db_option, in_a_language
from staffroom.warehouse.paths import DEFAULT_DATA, BuildPaths
from staffroom.wording import Wording


@click.command(short_help="Build the warehouse from a folder of files.")
@click.argument("data", type=PATH, default=DEFAULT_DATA, envvar="STAFFROOM_DATA")
@db_option
@in_a_language
def build(data: Path, db: Path, say: Wording) -> None:
    """Build the warehouse from the workbooks, CSV and Parquet files in DATA (default: data)."""
    from staffroom.cli.build import build_with_progress

    build_with_progress(BuildPaths(data, db), say)
