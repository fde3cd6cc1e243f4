"""`staffroom check`."""

import sys
from pathlib import Path

import click

from staffroom.cli.options import PATH, in_a_language
from staffroom.warehouse.paths import DEFAULT_DATA
from staffroom.wording import Wording


@click.command(short_help="Show how each file is read, and what is wrong.")
@click.argument("data", type=PATH, default=DEFAULT_DATA, envvar="STAFFROOM_DATA")
@in_a_language
def check(data: Path, say: Wording) -> None:
    """Show what each file in DATA is read as, and what is wrong. No warehouse is built or changed."""
    from staffroom.cli.check_report import report_lines
    from staffroom.cli.check_trial import try_inputs
    from staffroom.cli.output import printable

    click.echo(say("check.start", data=data), err=True)
    trial = try_inputs(data, say)
    click.echo("\n".join(map(printable, report_lines(trial, data, say))))
    sys.exit(any(issue["severity"] == "error" for issue in trial.issues))
