"""The commands and their options. Building imports dbt and pandas only when it runs, so queries start quickly."""

import io
import sys
from collections.abc import Callable
from contextlib import closing
from functools import wraps
from pathlib import Path
from typing import Any

import click

from staffroom.cli.explanation import explanation_answer
from staffroom.cli.forest import forest_answer
from staffroom.cli.issues import issues_answer
from staffroom.cli.lookup import find_post, find_teacher
from staffroom.cli.output import Answer, deliver
from staffroom.cli.ranking import ranking_answer
from staffroom.warehouse.paths import DEFAULT_DATA, DEFAULT_DB, BuildPaths
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import LANGUAGES, UserError, Wording

Command = Callable[..., None]
_PATH = click.Path(path_type=Path)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="staffroom")
def staffroom() -> None:
    """Who should take a class when its teacher leaves, and how sure can you be? Start with `staffroom demo`."""


def _common_options(command: Command) -> Command:
    """Adds --db and --lang, and turns what the user can mend into a message."""

    @click.option("--db", type=_PATH, default=DEFAULT_DB, envvar="STAFFROOM_DB", help="The warehouse file.")
    @click.option("--lang", type=click.Choice(LANGUAGES, case_sensitive=False), help="[default: from the locale]")
    @wraps(command)
    def run(lang: str | None, **options: Any) -> None:
        say = Wording(lang)
        try:
            command(say=say, **options)
        except UserError as error:
            click.echo(error.message(say), err=True)
            sys.exit(1)

    return run


def _query(ask: Callable[..., Answer]) -> Command:
    """Opens the warehouse for a question, and delivers the answer in the format asked for."""
    formats = click.Choice(["table", "csv", "json", "xlsx"], case_sensitive=False)

    @_common_options
    @click.option("--school", help="The school, where there are several.")
    @click.option("--format", "form", type=formats, help="[default: from --output, else table]")
    @click.option("--output", "-o", type=_PATH, help="Write to this file. xlsx defaults to reports/.")
    @wraps(ask)
    def run(db: Path, form: str | None, output: Path | None, say: Wording, **question: Any) -> None:
        with closing(Warehouse(db)) as warehouse:
            answer = ask(warehouse, say=say, **question)
        deliver(answer, say, form, output)

    return run


@staffroom.command()
@click.argument("data", metavar="[DIR]", type=_PATH, default=DEFAULT_DATA)
@click.option("--schools", type=click.IntRange(1, 999), default=1, help="How many schools to simulate.")
@click.option("--seed", type=click.IntRange(0), default=1, help="The same seed gives the same schools.")
@_common_options
def demo(data: Path, schools: int, seed: int, db: Path, say: Wording) -> None:
    """Simulate a school in DIR (default: data), build it, and print a ranking."""
    from staffroom.cli.demo import run_demo

    run_demo(BuildPaths(data, db), schools, seed, say)


@staffroom.command()
@click.argument("data", type=_PATH, default=DEFAULT_DATA, envvar="STAFFROOM_DATA")
@_common_options
def build(data: Path, db: Path, say: Wording) -> None:
    """Build the warehouse from the CSV files in DATA (default: data)."""
    from staffroom.cli.build import build_with_progress

    build_with_progress(BuildPaths(data, db), say)


@staffroom.command()
@click.argument("class_name", metavar="CLASS")
@click.argument("subject")
@click.option("--method", type=click.Choice(["default", "forest"]), default="default", help="forest is the paper's.")
@click.option("--top", type=click.IntRange(1), help="Show only the ranks up to this one.")
@_query
def replace(
    warehouse: Warehouse, class_name: str, subject: str, method: str, top: int | None, school: str | None, say: Wording
) -> Answer:
    """Rank the teachers who could take CLASS in SUBJECT, such as: 高三5班 数学."""
    answer = forest_answer if method == "forest" else ranking_answer
    return answer(warehouse, find_post(warehouse, class_name, subject, school), top, say)


@staffroom.command()
@click.argument("teacher")
@click.option("--subject", help="Only this subject.")
@_query
def explain(warehouse: Warehouse, teacher: str, subject: str | None, school: str | None, say: Wording) -> Answer:
    """Show each class and term behind the effect of TEACHER, an id or a name."""
    return explanation_answer(warehouse, find_teacher(warehouse, teacher, subject, school), say)


@staffroom.command()
@_query
def issues(warehouse: Warehouse, school: str | None, say: Wording) -> Answer:
    """List what the last build found in the inputs, and how to mend it."""
    return issues_answer(warehouse, school, say)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console that lacks Chinese must not crash the command
            stream.reconfigure(errors="replace")
    staffroom(prog_name="staffroom")
