"""Getting text and rows into DuckDB unchanged."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the query commands and the workers use this module, and must start quickly
    from duckdb import DuckDBPyConnection, DuckDBPyRelation
    from pandas import DataFrame

Row = dict[str, Any]


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def typed_rows(session: DuckDBPyConnection, rows: Iterable[Mapping[str, Any]], schema: str) -> DuckDBPyRelation:
    """A relation with the declared columns (`name type, ...`), also where there are no rows. Absent keys are null."""
    structure = literal(json.dumps([_types(schema)]))
    content = literal(json.dumps(list(rows), default=str))
    return session.sql(f"select unnest(entry) from (select unnest(from_json({content}, {structure})) as entry)")


def packed_outputs(
    session: DuckDBPyConnection, frames: Mapping[str, DataFrame], schemas: Mapping[str, str]
) -> DuckDBPyRelation:
    """Several tables as one, with a struct column for each. The macro `unpack` takes them apart again."""
    selects = []
    for output, schema in schemas.items():
        if output in frames:
            session.register(f"output_{output}", frames[output])
            fields = ", ".join(f"{name} := {name}::{type_}" for name, type_ in _types(schema).items())
            selects.append(f"select struct_pack({fields}) as {output} from output_{output}")
        else:
            selects.append(f"select null::struct({schema}) as {output} where false")
    return session.sql(" union all by name ".join(selects))


def _types(schema: str) -> dict[str, str]:
    return dict(column.split() for column in schema.split(","))
