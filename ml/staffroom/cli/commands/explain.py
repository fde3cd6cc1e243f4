"""`staffroom explain`."""

import click

from staffroom.cli.explanation import explanation_answer
from staffroom.cli.lookup import find_teacher
from staffroom.cli.options import query
from staffroom.cli.output import Answer
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import Wording


@click.command(short_help="Show the classes behind a teacher's effect.")
@click.argument("teacher")
@click.option("--subject", help="Only this subject.")
@query
def explain(warehouse: Warehouse, teacher: str, subject: str | None, school: str | None, say: Wording) -> Answer:
    """Show each class and term behind the effect of TEACHER, an id or a name."""
    return explanation_answer(warehouse, find_teacher(warehouse, teacher, subject, school), say)
