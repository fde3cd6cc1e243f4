"""Which year, county and school `staffroom allocation` is asked about, and how its rows become an answer."""

from dataclasses import dataclass, replace
from difflib import get_close_matches

import click

from staffroom.cli.output import Answer, Column
from staffroom.inputs.text import plain
from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import Row, literal
from staffroom.wording import UserError, Wording

_MOST_ON_SCREEN = 40
_MOST_LISTED = 8
_CODED = ("stage", "locale", "kind", "verdict", "primary_verdict", "junior_verdict", "from_locale", "to_locale")
_WRAPPED = ("reasons", "reasons_zh", "label", "label_zh")
_ONE_DECIMAL = ("score", "quantity_score", "quality_score", "training_score", "urban_rural_gap")


@dataclass(frozen=True)
class Scope:
    warehouse: Warehouse
    say: Wording
    year: int | None = None
    county: str | None = None
    city: str | None = None
    school: str | None = None

    def where(self, *, in_county: bool = True) -> str:
        of_year = "year is null" if self.year is None else f"year = {self.year}"
        return f"{of_year} and county = {literal(self.county)}" if self.county and in_county else of_year

    def select(self, sql: str, order: str = "all") -> list[Row]:
        return self.warehouse.rows(f"({sql})", order)

    def own(self, column: str) -> str:
        """The name of a text column in the user's language."""
        return f"{column}_zh" if self.say.language == "zh" else column

    def word(self, code: object) -> str:
        return self.say(f"allocation_word.{code}")

    @property
    def form(self) -> str:
        options = click.get_current_context().params
        return str(options["form"] or (options["output"].suffix.lower()[1:] if options["output"] else "table"))

    def answer(self, name: str, sql: str, order: str, shown: list[str], lead: list[str], notes: list[str]) -> Answer:
        """A file gets every row and column. The screen gets the first rows, and the columns that say something."""
        limit = f" limit {_MOST_ON_SCREEN + 1}" if self.form == "table" else ""
        rows = self.select(sql, order + limit)
        if limit and len(rows) > _MOST_ON_SCREEN:
            rows, notes = rows[:-1], [self.say("allocation.first_rows", n=_MOST_ON_SCREEN), *notes]
        fields = list(rows[0]) if rows else [row["column_name"] for row in self.select(f"describe {sql}", "null")]
        columns = [self._column(field, rows) for field in shown if any(row[field] not in (None, "") for row in rows)]
        name = "-".join(filter(None, [name, self.school or self.county]))
        if self.form != "xlsx":
            return Answer(name, rows, fields, columns, [], lead, notes)
        kept = [field for field in fields if field not in _WRAPPED or field in shown]
        rows = [{f"allocation_{field.removesuffix('_zh')}": self._value(row, field) for field in kept} for row in rows]
        return Answer(
            name, rows, fields, [], [f"allocation_{field.removesuffix('_zh')}" for field in kept], lead, notes
        )

    def _value(self, row: Row, field: str) -> object:
        return self.word(row[field]) if field in _CODED and row[field] else row[field]

    def _column(self, field: str, rows: list[Row]) -> Column:
        def show(row: Row) -> str:
            value = self._value(row, field)
            if isinstance(value, float):
                return f"{value:z.1f}" if field in _ONE_DECIMAL else figure(value)
            return "" if value is None else str(self.say.value("", value))

        is_number = any(type(row[field]) in (int, float) for row in rows)
        return Column(self.say(f"heading.allocation_{field.removesuffix('_zh')}"), show, is_number, field in _WRAPPED)


def figure(value: float | None) -> str:
    return "—" if value is None else f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 3):zg}"


def find_scope(warehouse: Warehouse, year: int | None, county: str | None, school: str | None, say: Wording) -> Scope:
    scope = Scope(warehouse, say)
    units = "(from allocation_scores union all by name from allocation_verdicts)"
    places = scope.select(f"select distinct year, county, city from {units} where level = 'county'")
    if not places:
        raise UserError("allocation.nothing")
    if county:
        county = _find(county, {row["county"]: [row["county"]] for row in places}, "county")
    if school:
        in_county = f" and county = {literal(county)}" if county else ""
        candidates = (
            f"select distinct unit_id, unit_name, year, county, city from {units} where level = 'school'{in_county}"
        )
        alike = f" and (contains(lower(unit_id), {literal(school.lower())}) or contains(unit_name, {literal(school)}))"
        places = scope.select(candidates + alike) or scope.select(candidates, "all limit 2000")
        school = _find(school, {row["unit_id"]: [row["unit_id"], row["unit_name"]] for row in places}, "school")
    places = [row for row in places if (row["unit_id"] == school if school else county in (None, row["county"]))]
    years = sorted({row["year"] for row in places} - {None})
    if year is not None and year not in years:
        raise UserError("allocation.unknown_year", name=year, near=list(map(str, years)) or "—")
    year = year or max(years, default=None)
    place = next(row for row in places if row["year"] == year) if county or school else {}
    return replace(scope, year=year, county=place.get("county"), city=place.get("city"), school=school)


def narrow_to_only_county(scope: Scope) -> Scope:
    """A county's own bureau need not name it."""
    places = scope.select(f"select distinct county, city from allocation_verdicts where {scope.where()}")
    return replace(scope, **places[0]) if len(places) == 1 else scope


def _find(typed: str, names: dict[str, list[str]], level: str) -> str:
    """By its whole name, else by a part that fits only one."""
    wanted = plain(typed)
    matches = (
        [key for key in names if key == typed]
        or [key for key, own in names.items() if wanted in map(plain, own)]
        or [key for key, own in names.items() if any(wanted in plain(name) for name in own)]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        near = [" ".join(dict.fromkeys(names[key])) for key in matches[:_MOST_LISTED]]
        raise UserError("allocation.several", name=typed, near=near)
    near = get_close_matches(typed, {name for own in names.values() for name in own}, n=_MOST_LISTED, cutoff=0)
    raise UserError(f"allocation.unknown_{level}", name=typed, near=near)
