"""The options that commands share."""

import sys
from collections.abc import Callable
from contextlib import closing
from functools import wraps
from pathlib import Path
from typing import Any

import click

from staffroom.cli.output import Answer, deliver
from staffroom.warehouse.paths import DEFAULT_DB
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import LANGUAGES, UserError, Wording

Command = Callable[..., None]
PATH = click.Path(path_type=Path)
db_option = click.option("--db", type=PATH, default=DEFAULT_DB, envvar="STAFFROOM_DB", help="The warehouse file.")


def in_a_language(command: Command) -> Command:
    """Adds --lang, and turns what the user can mend into a message."""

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


def query(ask: Callable[..., Answer]) -> Command:
    """Opens the warehouse for a question, and delivers the answer in the format asked for."""
    formats = click.Choice(["table", "csv", "json", "xlsx"], case_sensitive=False)

    @db_option
    @in_a_language
    @click.option("--school", help="The school, where there are several.")
    @click.option("--format", "form", type=formats, help="[default: from --output, else table]")
    @click.option("--output", "-o", type=PATH, help="Write to this file. xlsx defaults to reports/.")
    @wraps(ask)
    def run(db: Path, form: str | None, output: Path | None, say: Wording, **question: Any) -> None:
        with closing(Warehouse(db)) as warehouse:
            answer = ask(warehouse, say=say, **question)
        deliver(answer, say, form, output)

    return run
