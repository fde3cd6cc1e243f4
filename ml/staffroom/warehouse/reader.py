"""Reading the published marts."""

from pathlib import Path

import duckdb

from staffroom.warehouse.sql import Row, literal
from staffroom.wording import UserError


def is_locked(error: BaseException) -> bool:
    return any(words in str(error).lower() for words in ("set lock", "another process"))


class Warehouse:
    def __init__(self, file: Path) -> None:
        if not file.is_file():
            raise UserError("query.no_warehouse", file=file)
        try:
            self._session = duckdb.connect(config={"autoinstall_known_extensions": False})
            self._session.execute(f"attach {literal(file)} as warehouse (type duckdb, read_only); use warehouse")
            self._session.execute("from build_info")
        except duckdb.Error as error:
            raise UserError("query.locked" if is_locked(error) else "query.not_ours", file=file) from error

    def rows(self, table: str, order: str = "all", **equal_to: str | None) -> list[Row]:
        """The rows with these values. None matches any. Bound parameters would make DuckDB import pandas."""
        tests = [f"{column} = {literal(value)}" for column, value in equal_to.items() if value is not None]
        result = self._session.execute(f"from {table} where {' and '.join(['true', *tests])} order by {order}")
        columns = [column[0] for column in result.description]
        return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]

    def columns(self, table: str) -> list[str]:
        return self._session.table(table).columns

    def close(self) -> None:
        self._session.close()
