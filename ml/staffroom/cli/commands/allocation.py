"""`staffroom allocation`."""

import click

from staffroom.cli.allocation import indicators_answer, schools_answer, units_answer
from staffroom.cli.allocation_plan import plan_answer
from staffroom.cli.allocation_scope import find_scope, narrow_to_only_county
from staffroom.cli.options import query
from staffroom.cli.output import Answer
from staffroom.warehouse.reader import Warehouse
from staffroom.wording import Wording

_LEVELS = click.Choice(["province", "city", "county", "school"], case_sensitive=False)


@click.command(short_help="Show where a region's staffing is short or uneven.")
@click.option("--county", help="One county: its balance tests and its schools.")
@click.option("--level", type=_LEVELS, help="[default: county, or school with --county]")
@click.option("--plan", is_flag=True, help="The moves and hires that mend the gaps.")
@click.option("--year", type=int, help="[default: the latest]")
@query
def allocation(
    warehouse: Warehouse,
    county: str | None,
    level: str | None,
    plan: bool,
    year: int | None,
    school: str | None,
    say: Wording,
) -> Answer:
    """Show where a region's staffing is short or uneven, and which moves would mend it."""
    scope = find_scope(warehouse, year, county, school, say)
    if scope.form == "table" and not (level or county or school):
        scope = narrow_to_only_county(scope)
    if plan:
        return plan_answer(scope)
    level = "school" if school else level or ("school" if scope.county else "county")
    if school or level == "province" or (county and level != "school"):
        return indicators_answer(scope, level)
    return schools_answer(scope) if level == "school" else units_answer(scope, level)
