"""What the allocation parts share: the region that they cover, and its tables' words."""

from dataclasses import dataclass, replace

from staffroom.cli.allocation_scope import Scope, find_scope
from staffroom.report.marts import Marts
from staffroom.report.tables import Style, Table
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

_CODED = ("stage", "locale", "verdict", "kind")
_IN_BOTH_LANGUAGES = ("label", "reasons", "traits")


@dataclass(frozen=True)
class Region:
    """Many counties, which are compared; or one county, whose schools are."""

    scope: Scope

    @classmethod
    def find(cls, marts: Marts, county: str | None, year: int | None, say: Wording) -> "Region":
        scope = find_scope(marts, year, county, None, say)
        counties = scope.select(f"select distinct county from allocation_scores where {scope.where()} and county <> ''")
        return cls(replace(scope, county=counties[0]["county"]) if len(counties) == 1 else scope)

    @property
    def say(self) -> Wording:
        return self.scope.say

    @property
    def whole(self) -> str:
        return "county" if self.scope.county else "province"

    @property
    def unit(self) -> str:
        return "school" if self.scope.county else "county"

    def rows(self, mart: str, condition: str = "true", order: str = "all") -> list[Row]:
        return self.select(f"from {mart} where {self.scope.where()} and {condition}", order)

    def select(self, sql: str, order: str = "all") -> list[Row]:
        """With the texts of the reader's language."""
        rows = self.scope.select(sql, order)
        own = {name: self.scope.own(name) for name in _IN_BOTH_LANGUAGES if rows and name in rows[0]}
        return [row | {name: row[column] for name, column in own.items()} for row in rows]

    def name(self, row: Row) -> str:
        return self.scope.word("everywhere") if row["unit_name"] == "all" else str(row["unit_name"] or row["unit_id"])

    def table(self, key: str, rows: list[Row], most_shown: int | None = None, **columns: Style) -> Table:
        codes = {row[name] for row in rows for name in _CODED if name in columns} - {None}
        words = {code: self.say("report_label.all") if code == "all" else self.scope.word(code) for code in codes}
        worded = [row | {name: words.get(row[name]) for name in _CODED if name in columns} for row in rows]
        return Table.under("heading.allocation_", key, worded, self.say, most_shown, columns)
