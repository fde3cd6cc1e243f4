"""Each job through each interface, beside the pandas peer in the same run. Run it alone.

python benchmarks/speed.py [school workbooks 10m all-10m 30m city all-city]    # default: all but the city

With BENCHMARK_FOLDER set, the inputs are kept there for the next run.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from district import FIRST_SEED, HALF_A_MILLION, THIRD_OF_A_MILLION, write_district, write_new_exam
from staffroom.demo.simulate import simulate_school
from staffroom.demo.workbooks import write_workbooks
from timing import measure

ROOT = Path(__file__).resolve().parents[1]
RANKING_ONLY = 'jobs = ["replacement"]\n'
SQL = """import duckdb, sys
duckdb.connect(sys.argv[1], read_only=True).sql(
    "select subject, verdict, count(*), avg(contribution) from replacement_rankings where rank = 1 group by all"
).fetchall()"""


def show(size: str, work: str, program: str, *arguments: object, repeats: int = 1, **options: Path) -> None:
    costs = sorted(measure(program, *arguments, **options) for _ in range(repeats))
    print(f"| {size} | {work} | {costs[repeats // 2]} |", flush=True)


def peer(size: str, data: Path) -> None:
    show(size, "pandas peer", "python", ROOT / "benchmarks/article_pandas.py", data)


def build(size: str, work: str, data: Path, settings: str = "") -> Path:
    """From nothing: no earlier warehouse, and no landed file."""
    (data / "settings.toml").write_text(settings)
    shutil.rmtree(data.with_name("out"), ignore_errors=True)
    warehouse = data.with_name("out") / "warehouse.duckdb"
    show(size, f"`staffroom build`, {work}", "staffroom", "build", data, "--db", warehouse)
    return warehouse


def ask(size: str, warehouse: Path, *, with_risk: bool) -> None:
    questions = [("replace", "高三5班", "数学"), ("explain", "1020"), ("cover", "1020"), *[("risk",)] * with_risk]
    for question in questions:
        show(size, f"`{question[0]}`", "staffroom", *question, "--school", "s001", "--db", warehouse, repeats=5)
    show(size, "SQL over all rankings", "python", "-c", SQL, warehouse, repeats=5)


def school(data: Path) -> None:
    size = "one school, 0.5M"
    write_district(data, 1, HALF_A_MILLION, with_cards=True)
    peer(size, data)
    build(size, "ranking only", data, RANKING_ONLY)
    for job in ("forest", "backtest", "risk"):
        build(size, f"{job} only", data, f'jobs = ["{job}"]')
    warehouse = build(size, "all jobs", data)
    scratch = warehouse.with_name("dbt")
    places = {"STAFFROOM_DB": scratch / "w.duckdb", "DBT_TARGET_PATH": scratch, "DBT_LOG_PATH": scratch}
    show(size, "`dbt build`, all jobs", "dbt", "build", cwd=ROOT, STAFFROOM_DATA=data, **places)
    ask(size, warehouse, with_risk=True)
    show(size, "`report`", "staffroom", "report", "--db", warehouse, cwd=scratch)
    show(size, "`check`", "staffroom", "check", data)


def workbooks(data: Path) -> None:
    write_workbooks(simulate_school(HALF_A_MILLION, FIRST_SEED).tables, data)
    build("one school, 0.5M in workbooks", "all jobs", data)


def district(n_schools: int, *, all_jobs: bool = False, with_peer: bool = True) -> Callable[[Path], None]:
    def run(data: Path) -> None:
        size = f"{n_schools} schools, {n_schools // 3}M"
        write_district(data, n_schools, THIRD_OF_A_MILLION)
        if with_peer:
            peer(size, data)
        warehouse = build(size, "all jobs", data) if all_jobs else build(size, "ranking only", data, RANKING_ONLY)
        ask(size, warehouse, with_risk=all_jobs)
        if n_schools == 30 and not all_jobs:
            new_file = write_new_exam(data)
            show(size, "the same after one new exam file", "staffroom", "build", data, "--db", warehouse)
            new_file.unlink()

    return run


CASES = {
    "school": school,
    "workbooks": workbooks,
    "10m": district(30),
    "all-10m": district(30, all_jobs=True),
    "30m": district(90),
    "city": district(300, with_peer=False),  # the peer would need some 30 GB
    "all-city": district(300, all_jobs=True, with_peer=False),
}

if __name__ == "__main__":
    print("| Input | Work | Wall | CPU | Peak memory |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or [name for name in CASES if "city" not in name]:
        with tempfile.TemporaryDirectory() as scratch:
            CASES[name](Path(os.environ.get("BENCHMARK_FOLDER", scratch), name.removeprefix("all-"), "data"))
