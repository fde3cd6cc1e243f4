"""Getting text and rows into DuckDB unchanged."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def typed_rows(session: DuckDBPyConnection, rows: Iterable[Mapping[str, Any]], schema: str) -> DuckDBPyRelation:
    """A relation with the declared columns (`name type, ...`), also where there are no rows. Absent keys are null."""
    structure = literal(json.dumps([dict(column.split() for column in schema.split(","))]))
    content = literal(json.dumps(list(rows), default=str))
    return session.sql(f"select unnest(entry) from (select unnest(from_json({content}, {structure})) as entry)")
