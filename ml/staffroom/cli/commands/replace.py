"""`staffroom replace`."""

import click

from staffroom.cli.forest import forest_answer
from staffroom.cli.lookup import find_post
from staffroom.cli.options import query
from staffroom.cli.output import Answer
from staffroom.cli.ranking import ranking_answer
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import Wording


@click.command(short_help="Rank the teachers who could take a class.")
@click.argument("class_name", metavar="CLASS")
@click.argument("subject")
@click.option("--method", type=click.Choice(["default", "forest"]), default="default", help="forest is the paper's.")
@click.option("--top", type=click.IntRange(1), help="Show only the ranks up to this one.")
@query
def replace(
    warehouse: Warehouse, class_name: str, subject: str, method: str, top: int | None, school: str | None, say: Wording
) -> Answer:
    """Rank the teachers who could take CLASS in SUBJECT, such as: 高三5班 数学."""
    answer = forest_answer if method == "forest" else ranking_answer
    return answer(warehouse, find_post(warehouse, class_name, subject, school), top, say)
