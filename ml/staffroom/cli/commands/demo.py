"""`staffroom demo`."""

from pathlib import Path

import click

from staffroom.cli.options import PATH, db_option, in_a_language
from staffroom.warehouse.paths import DEFAULT_DATA, BuildPaths
from staffroom.wording import Wording


@click.command(short_help="Try it all on a simulated school.")
@click.argument("data", metavar="[DIR]", type=PATH, default=DEFAULT_DATA)
@click.option("--schools", type=click.IntRange(1, 999), default=1, help="How many schools to simulate.")
@click.option("--seed", type=click.IntRange(0), default=1, help="The same seed gives the same schools.")
@click.option("--reports", type=PATH, default="reports/demo", help="The folder for the report.")
@db_option
@in_a_language
def demo(data: Path, schools: int, seed: int, reports: Path, db: Path, say: Wording) -> None:
    """Simulate a school in DIR (default: data), build it, write the report, and print a ranking."""
    from staffroom.cli.demo import run_demo

    run_demo(BuildPaths(data, db), reports, schools, seed, say)
