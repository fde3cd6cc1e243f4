"""The dbt model `forest_fit`. scikit-learn is imported only by the fits."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from staffroom.warehouse.fitting import fit_each_school

COMPONENTS = [f"pc{number}" for number in range(1, 9)]
_OF_CLASS = "split integer, class_id varchar"
_OUTPUTS = {
    "pupils": "student_id varchar, cluster integer, cluster_label varchar, "
    + ", ".join(f"{name} double" for name in COMPONENTS),
    "class_profiles": f"{_OF_CLASS}, feature varchar, value double",
    "cells": f"{_OF_CLASS}, subject varchar, teacher_id varchar, baseline_z double, test_rf double, test_gb double",
    "baselines": f"{_OF_CLASS}, baseline_z double",
    "estimates": "split integer, subject varchar, teacher_id varchar, contrib_rf double, contrib_gb double, "
    "contribution double",
    "importances": "feature varchar, importance_rf double, importance_gb double",
    "metrics": "metric varchar, value double, se double, n integer",
    "findings": "kind varchar, detail varchar",
}


def forest_table(
    session: DuckDBPyConnection, schools: DuckDBPyRelation, **features: DuckDBPyRelation
) -> DuckDBPyRelation:
    return fit_each_school(session, schools, "staffroom.forest.school_fit:fit_forests", features, _OUTPUTS)
