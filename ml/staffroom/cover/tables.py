"""The dbt model `cover_fit`. The optimiser is imported only by the fits."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from staffroom.cover.school import MARTS
from staffroom.warehouse.fitting import fit_each_school

_PLANS = """leaver_id varchar, leaver_name varchar, plan varchar, is_recommended boolean, class_id varchar,
    class_name varchar, subject varchar, n_pupils integer, teacher_id varchar, teacher_name varchar, effect double,
    basis varchar, new_load integer, load_limit integer, is_overload boolean, same_grade boolean, same_campus boolean,
    binding_limit varchar, verdict varchar, change double, change_low double, change_high double,
    hire_change double, hire_change_low double, hire_change_high double"""


def cover_table(session: DuckDBPyConnection, schools: DuckDBPyRelation, **marts: DuckDBPyRelation) -> DuckDBPyRelation:
    needed = {name: marts[name].project(f"school_id, {columns}") for name, columns in MARTS.items()}
    return fit_each_school(session, schools, "staffroom.cover.school_fit:plan_school", needed, {"plans": _PLANS})
