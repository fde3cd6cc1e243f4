"""`staffroom cover`."""

import gc
import os
from typing import Any

import click

from staffroom.cli.cover_request import Request, find_vacancy
from staffroom.cli.options import query
from staffroom.cli.output import Answer
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import Wording


@click.command(short_help="Plan who takes all the classes of those who leave.")
@click.argument("leavers", metavar="[TEACHER]...", nargs=-1)
@click.option(
    "--class", "classes", metavar="CLASS", multiple=True, help="A class to cover, with --subject. Repeatable."
)
@click.option("--subject", help="The subject of --class.")
@click.option("--exclude", "excluded", metavar="TEACHER", multiple=True, help="Give this teacher nothing. Repeatable.")
@click.option("--pin", "pins", metavar="CLASS=TEACHER", multiple=True, help="Fix who takes a class. Repeatable.")
@click.option("--allow-swaps", "swaps", type=click.IntRange(0, 6), default=0, help="The most knock-on moves.")
@click.option("--any-campus", is_flag=True, help="Let teachers cross to another campus.")
@click.option("--alternatives", type=click.IntRange(0, 10), default=2, help="How many next best plans to show.")
@query
def cover(warehouse: Warehouse, alternatives: int, say: Wording, **typed: Any) -> Answer:
    """Plan who takes all the classes of each TEACHER who leaves, given by id or name."""
    vacancy, school_id = find_vacancy(warehouse, Request(**typed), say)
    # Loading scipy is most of this command's time, and a fifth of that is the garbage collector searching it.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin
    from staffroom.cli.cover_answer import cover_answer

    gc.freeze()
    gc.enable()
    return cover_answer(warehouse, school_id, vacancy, alternatives, say)
