"""A fit that worker processes can import."""

import pandas as pd
from threadpoolctl import threadpool_info


def add_up(marks):
    if (marks["mark"] < 0).any():
        raise ValueError("a negative mark")
    threads = max((library["num_threads"] for library in threadpool_info()), default=1)
    yield "totals", pd.DataFrame({"total": [marks["mark"].sum()], "threads": threads})
