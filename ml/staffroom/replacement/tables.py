"""The dbt model `replacement_fit`: each school is fitted alone, so another school's data never moves its results."""

from collections import defaultdict

import pandas as pd
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from threadpoolctl import threadpool_limits

from staffroom.replacement.baseline import PREDICTORS
from staffroom.replacement.school_fit import SchoolFeatures, fit_school
from staffroom.warehouse.sql import packed_outputs

_OF_TEACHER = "school_id varchar, subject varchar, teacher_id varchar"
_OUTPUTS = {
    "effects": f"{_OF_TEACHER}, effect double",
    "covariances": f"{_OF_TEACHER}, other_teacher_id varchar, covariance double",
    "chances": "pool_id integer, p_best double[]",
    "slopes": "school_id varchar, subject varchar, pattern integer, " + ", ".join(f"{p} double" for p in PREDICTORS),
    "cell_effects": "cell_id integer, class_effect double, campus_effect double",
    "variances": "school_id varchar, component varchar, variance double, teachers_differ boolean",
}


def fit_table(session: DuckDBPyConnection, **features: DuckDBPyRelation) -> DuckDBPyRelation:
    frames = {name: relation.order("all").df() for name, relation in features.items()}
    rows = {name: frame.groupby("school_id").indices for name, frame in frames.items()}
    outputs = defaultdict(list)
    # The matrices are too small to gain from threads, and one thread gives the same bits everywhere.
    with threadpool_limits(1):
        for school in rows["teacher_subjects"]:
            own = {name: frame.take(rows[name].get(school, [])) for name, frame in frames.items()}
            for output, frame in fit_school(SchoolFeatures(**own)):
                outputs[output].append(frame.assign(school_id=str(school)))
    return packed_outputs(session, {output: pd.concat(parts) for output, parts in outputs.items()}, _OUTPUTS)
