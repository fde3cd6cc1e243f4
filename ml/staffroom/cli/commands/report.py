"""`staffroom report`."""

from pathlib import Path

import click

from staffroom.cli.options import PATH, db_option, in_a_language
from staffroom.wording import Wording


@click.command(short_help="Write the report's pages and workbooks.")
@click.option("--output", "-o", type=PATH, default="reports", help="The folder to write into.")
@click.option("--school", help="Only this school.")
@click.option("--county", help="Only the staffing report, on this county's schools.")
@click.option("--year", type=int, help="The staffing report's year.  [default: the latest]")
@click.option("--class", "class_name", help="With --subject: the class that the teachers' page opens on.")
@click.option("--subject", help="Its subject.")
@click.option("--png", is_flag=True, help="Also write each picture as a PNG file.")
@db_option
@in_a_language
def report(
    output: Path,
    school: str | None,
    county: str | None,
    year: int | None,
    class_name: str | None,
    subject: str | None,
    png: bool,
    db: Path,
    say: Wording,
) -> None:
    """Write the report: pages that open offline and print on A4, and workbooks of their tables."""
    if (class_name is None) != (subject is None):
        raise click.UsageError("--class and --subject go together.")
    from staffroom.cli.report import run_report
    from staffroom.report.writing import Request

    post = (class_name, subject) if class_name is not None and subject is not None else None
    run_report(Request(db, output, say, school, county, year, post, with_pictures=png))
