"""Teacher effects against the truth of simulated schools, through `staffroom build`. Prints a Markdown table."""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import duckdb

from staffroom.demo.design import DEMO_SCHOOL, STANDARD_SCHOOL, SchoolDesign
from staffroom.demo.files import TRUTH, write_school
from staffroom.demo.simulate import simulate_school

# The model was developed on seeds below 1000.
FIRST_SEED = 1000

WORLDS = {
    "standard": (STANDARD_SCHOOL, True),
    "this term's class lists only": (STANDARD_SCHOOL, False),
    "the same, with an entrance test": (replace(STANDARD_SCHOOL, entrance_test=True), False),
    "the demo school": (DEMO_SCHOOL, True),
    "noisier pupils (SD 0.73)": (replace(STANDARD_SCHOOL, pupil_sd=0.73), True),
    "gains gone after a term": (replace(STANDARD_SCHOOL, persistence=0), True),
    "teachers alike, two campuses": (replace(DEMO_SCHOOL, teacher_sd=0), True),
}

MEASURES = """
    with effects as (
        select *, truth - avg(truth) over subject as centred_truth, effect - avg(effect) over subject as centred
        from teacher_effects inner join truth using (school_id, teacher_id, subject)
        window subject as (partition by school_id, subject)
    ),
    by_school as (
        select
            case when max(abs(truth)) > 0 then corr(centred, centred_truth) end as r,
            case when max(abs(truth)) > 0 then regr_slope(centred_truth, centred) end as slope,
            avg((truth between effect_low and effect_high)::integer) as covered
        from effects group by school_id
    ),
    picks as (
        select any_value(verdict) = 'clear' as is_clear, avg(truth) filter (rank = 1) as picked, max(truth) as best
        from replacement_rankings as rankings
        inner join truth on (rankings.school_id, candidate_id) = (truth.school_id, truth.teacher_id)
        group by rankings.school_id, class_id, rankings.subject
    )
    select
        format('{:.3f} ± {:.3f}', avg(r), stddev_samp(r) / sqrt(count(*))),
        format('{:.2f}', avg(slope)),
        format('{:.1f}%', 100 * avg(covered)),
        (select format('{:.2f}', sum(picked) / nullif(sum(best), 0)) from picks),
        (select format('{:.1f}%', 100 * avg(is_clear::integer)) from picks),
        (select format('{:.0f}%', 100 * avg((picked = best)::integer)) from picks where is_clear and best > 0)
    from by_school
"""


def measure(design: SchoolDesign, has_past_lists: bool, n_seeds: int) -> tuple[str | None, ...]:
    with tempfile.TemporaryDirectory() as folder:
        data, warehouse = Path(folder, "data"), Path(folder, "warehouse.duckdb")
        for seed in range(FIRST_SEED, FIRST_SEED + n_seeds):
            school = simulate_school(design, seed)
            if not has_past_lists:
                del school.tables["enrolment"]
            write_school(school, data / str(seed))
        build = [sys.executable, "-m", "staffroom", "build", data, "--db", warehouse]
        subprocess.run(build, check=True, capture_output=True)
        with duckdb.connect(warehouse) as session:
            session.execute(
                "create temporary table truth as select parse_path(filename)[-3] as school_id, teacher_id, subject,"
                " effect::double as truth from read_csv(?, filename = true, all_varchar = true)",
                [str(data / "*" / TRUTH)],
            )
            return session.sql(MEASURES).fetchall()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--world", choices=WORLDS, action="append")
    options = parser.parse_args()
    print("| School | Correlation | Slope | In interval | First pick | `clear` | Of those, right |")
    print("|---|---|---|---|---|---|---|")
    for name in options.world or WORLDS:
        figures = measure(*WORLDS[name], options.seeds)
        print("|", " | ".join([name, *(figure or "–" for figure in figures)]), "|", flush=True)


if __name__ == "__main__":
    main()
