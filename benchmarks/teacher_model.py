"""The teacher model beside R's lme4, each from the same pupil rows in memory, on one core.

python benchmarks/teacher_model.py [SCHOOLS]    # needs Rscript with lme4
"""

import subprocess
import sys
import time
from pathlib import Path

import duckdb
from threadpoolctl import threadpool_limits

from staffroom.replacement.school_fit import fit_school
from staffroom.warehouse.paths import BuildPaths
from worlds import WORLDS, built

_TABLES = ("cells", "cell_statistics", "cell_teachers", "teacher_subjects", "candidate_pools")
_PUPIL_ROWS = """
    select sum_capped_z / n_scores as z, coalesce(columns('^(own|others)_(last|earlier|now)$'), 0),
        teacher_id || subject as teacher, class_id || '/' || cells.term_order as class_term,
        class_id || subject as class_subject, cell_id as cell,
        concat(cells.term_order, subject, comparison_group) as comparison_group,
        (own_last is null)::integer as is_new, school_year, (school_year < max(school_year) over ())::integer as is_past
    from pupil_results
    join pupil_histories using (pupil_no, subject_no, period)
    join cells using (cell_id)
    join cell_teachers using (school_id, cell_id, subject)
    where school_id = '{school}' and pattern > 0"""
# Staffroom's fixed effect for each comparison group is random here, which spares lme4 a hundred dense columns.
_LME4 = """
suppressMessages(library(lme4))
rows <- read.csv(commandArgs(TRUE)[1])
main <- z ~ own_last + own_earlier + others_last + others_earlier + others_now +
    (1 | teacher) + (1 | class_term) + (1 | class_subject) + (1 | cell)
same <- update(main, ~ . + (1 | comparison_group) + (0 + is_new | cell) + (0 + is_new | teacher:comparison_group) +
    (0 + is_past | teacher:school_year))
seconds <- function(form) system.time(suppressWarnings(suppressMessages(
    lmer(form, rows, control = lmerControl(calc.derivs = FALSE)))))[["elapsed"]]
cat(seconds(same), seconds(main))
"""


def our_seconds(session: duckdb.DuckDBPyConnection, schools: list[str], paths: BuildPaths) -> list[float]:
    """The fit with its intervals and chances, and each school's share of the SQL that sums the pupil rows."""
    start = time.perf_counter()
    for model in ("fold_statistics", "cell_statistics"):
        query = next(paths.private.glob(f"target/compiled/**/{model}.sql")).read_text()
        session.execute(f"create temporary table timed_{model} as {query}")
    summing = (time.perf_counter() - start) / len(schools)
    seconds = []
    for school in schools:
        frames = {name: session.sql(f"from {name} where school_id = '{school}' order by all").df() for name in _TABLES}
        start = time.perf_counter()
        with threadpool_limits(1):
            list(fit_school(**frames))
        seconds.append(time.perf_counter() - start + summing)
    return seconds


def lme4_seconds(session: duckdb.DuckDBPyConnection, school: str, file: Path) -> list[float]:
    """With the same effects, and with the four main variances alone."""
    session.sql(_PUPIL_ROWS.format(school=school)).write_csv(str(file))
    printed = subprocess.run(["Rscript", "-e", _LME4, file], capture_output=True, check=True).stdout
    return [float(seconds) for seconds in printed.split()]


if __name__ == "__main__":
    with built(WORLDS["standard"], int(sys.argv[1]) if sys.argv[1:] else 30, ["replacement"]) as warehouse:
        [(file,)] = warehouse.sql("select path from duckdb_databases() where path is not null").fetchall()
        paths = BuildPaths(Path(), Path(file))
        with duckdb.connect(paths.database, read_only=True, config={"threads": 1}) as session:
            session.execute("use features")
            schools = [
                school for (school,) in session.sql("select school_id from school_terms order by all").fetchall()
            ]
            ours = our_seconds(session, schools, paths)
            theirs = [lme4_seconds(session, school, paths.private / "pupils.csv") for school in schools]
    for n in (1, len(schools)):
        same, main = map(sum, zip(*theirs[:n], strict=True))
        print(f"{n} school(s): {sum(ours[:n]):.2f} s; lme4 {same:.1f} s, or {main:.1f} s with four variances")
