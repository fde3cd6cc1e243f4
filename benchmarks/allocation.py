"""The time to build a province, plans included, and to query it. The figures are in docs/speed.md."""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from sklearn.metrics import adjusted_rand_score

from staffroom.demo.files import write_province
from staffroom.demo.province import simulate_province


def timed(folder: str, *arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "staffroom", *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counties", type=int, default=100)
    parser.add_argument("--schools", type=int, default=150, help="in each county")
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args()
    province = simulate_province(options.seed, options.counties, options.schools, n_cities=12)
    truth = province.tiers.set_index("county")["tier"]
    with TemporaryDirectory() as folder:
        write_province(province, Path(folder, "data"))
        print("| Measure | Result |\n|---|---|")
        print(f"| `staffroom build` | {timed(folder, 'build'):.0f} s |")
        for view in ([], ["--county", truth.index[0]], ["--level", "school"], ["--plan"]):
            seconds = min(timed(folder, "allocation", *view) for _ in range(3))
            print(f"| `{' '.join(['staffroom allocation', *view])}` | {seconds:.2f} s |")
        with duckdb.connect(Path(folder, "warehouse.duckdb"), read_only=True) as warehouse:
            clusters = warehouse.sql("from allocation_clusters where level = 'county'").df()
            [(moves, hires, proven)] = warehouse.sql(
                "select sum(moves), sum(hires), avg(is_proven_best::int) from transfer_outcomes"
            ).fetchall()
    for algorithm, found in clusters.groupby("algorithm"):
        agreement = adjusted_rand_score(truth[found["unit_id"]], found["cluster"])
        print(f"| Planted county tiers, adjusted Rand index, {algorithm} | {agreement:.2f} |")
    print(f"| Moves; hires; plans proven best | {moves:,}; {hires:,}; {proven:.0%} |")


if __name__ == "__main__":
    main()
