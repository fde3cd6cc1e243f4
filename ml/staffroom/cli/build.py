"""`staffroom build`."""

import sys

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from staffroom.cli.output import printable
from staffroom.warehouse.paths import BuildPaths
from staffroom.wording import Wording


def build_with_progress(paths: BuildPaths, say: Wording) -> None:
    click.echo(say("build.start", data=paths.data), err=True)
    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}"))
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)

        def show(step: str, number: int, total: int) -> None:
            bar.update(task, description=step, completed=number, total=total)
            if not console.is_terminal and number % (total // 4) == 0:
                click.echo(f"  {number}/{total}", err=True)

        from staffroom.warehouse.runner import run_build  # slow to import, so the bar comes first

        outcome = run_build(paths, say, show)
    click.echo("\n".join(map(printable, outcome.summary.splitlines())), err=not outcome.is_published)
    if not outcome.is_published:
        sys.exit(1)
