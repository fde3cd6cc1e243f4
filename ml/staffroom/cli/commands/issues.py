"""`staffroom issues`."""

import click

from staffroom.cli.issues import issues_answer
from staffroom.cli.options import query
from staffroom.cli.output import Answer
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import Wording


@click.command(short_help="List what the last build found in the inputs.")
@query
def issues(warehouse: Warehouse, school: str | None, say: Wording) -> Answer:
    """List what the last build found in the inputs, and how to mend it."""
    return issues_answer(warehouse, school, say)
