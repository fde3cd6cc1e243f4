"""How much memory DuckDB may use before it works on disk."""

import os

from duckdb import DuckDBPyConnection

from staffroom.warehouse.processes import most_threads
from staffroom.warehouse.sql import literal

_GIGABYTES_A_THREAD = 0.45
_BYTES_A_ROW = 20
_MOST_GIGABYTES_FOR_ROWS = 2.0


def memory_limit(n_rows: int = 0) -> str:
    """A city's models, which run side by side, need more than DuckDB can put on disk."""
    for_threads = max(most_threads(), 2) * _GIGABYTES_A_THREAD
    for_rows = min(n_rows * _BYTES_A_ROW / 1e9, _MOST_GIGABYTES_FOR_ROWS)
    return os.environ.get("STAFFROOM_MEMORY", f"{max(for_threads, for_rows):.2f}GB")


def limit_memory(session: DuckDBPyConnection, n_rows: int) -> None:
    session.execute(f"set memory_limit = {literal(memory_limit(n_rows))}")
