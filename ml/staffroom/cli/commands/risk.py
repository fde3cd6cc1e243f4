"""`staffroom risk`."""

import click

from staffroom.cli.options import query
from staffroom.cli.output import Answer
from staffroom.cli.watch_list import WatchList, risk_answer
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import Wording


@click.command(short_help="List the pupils most likely to fail.")
@click.option("--class", "class_name", help="Only this class, such as 高三5班.")
@click.option("--subject", help="Only this subject.")
@click.option("--survey", is_flag=True, help="The survey's students, not the school's exams.")
@click.option("--slipping", is_flag=True, help="Only pupils who passed last time but are slipping.")
@click.option("--top", type=click.IntRange(1), help="The N highest risks, flagged or not. [default: a short list]")
@query
def risk(
    warehouse: Warehouse,
    class_name: str | None,
    subject: str | None,
    survey: bool,
    slipping: bool,
    top: int | None,
    school: str | None,
    say: Wording,
) -> Answer:
    """List the pupils most likely to fail the next exam, with reasons."""
    return risk_answer(warehouse, WatchList(school, class_name, subject, survey, slipping, top), say)
