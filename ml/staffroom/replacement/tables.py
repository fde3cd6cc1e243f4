"""The dbt model `replacement_fit`: each school is fitted alone, so another school's data never moves its results."""

import os
from collections import defaultdict
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pandas as pd
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from threadpoolctl import threadpool_limits

from staffroom.replacement.baseline import PREDICTORS
from staffroom.replacement.school_fit import Output, SchoolFeatures, fit_school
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

    def fit(school: Hashable) -> list[Output]:
        own = {name: frame.take(rows[name].get(school, [])) for name, frame in frames.items()}
        return [(output, frame.assign(school_id=str(school))) for output, frame in fit_school(SchoolFeatures(**own))]

    outputs = defaultdict(list)
    # Threads go to schools. One school's matrices are too small for them, and so get the same bits on any count.
    with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as threads:
        for output, frame in chain.from_iterable(threads.map(fit, rows["teacher_subjects"])):
            outputs[output].append(frame)
    return packed_outputs(session, {output: pd.concat(parts) for output, parts in outputs.items()}, _OUTPUTS)
