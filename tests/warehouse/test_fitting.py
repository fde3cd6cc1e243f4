import sys

import duckdb
import pytest

from staffroom.warehouse import fitting


def totals(session, n_schools, mark="range"):
    schools = session.sql(f"select 's' || range as school_id from range({n_schools})")
    marks = session.sql(
        f"select 's' || range as school_id, {mark} as mark from range(1, {n_schools}), (values (1), (2))"
    )
    schemas = {"totals": "total integer, threads integer"}
    fitted = fitting.fit_each_school(session, schools, "toy_fit:add_up", {"marks": marks}, schemas)
    return fitted.select("unnest(totals)").order("total").fetchall()


@pytest.mark.parametrize("n_schools", [1, 10, 23])
def test_each_school_is_fitted_once_on_its_own_rows_and_one_thread(n_schools):
    assert totals(duckdb.connect(), n_schools) == [(f"s{at}", 2 * at, 1) for at in range(n_schools)]


def test_no_school_starts_no_worker(monkeypatch):
    monkeypatch.setattr(fitting, "workers", sys.exit)
    assert totals(duckdb.connect(), 0) == []


def test_a_failed_fit_gives_its_error_and_the_next_one_works():
    session = duckdb.connect()
    with pytest.raises(ValueError, match="a negative mark"):
        totals(session, 23, mark="range - 2")
    assert totals(session, 2) == [("s0", 0, 1), ("s1", 2, 1)]
