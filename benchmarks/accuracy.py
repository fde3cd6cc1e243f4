"""Teacher effects against the truth of simulated schools. Prints the table in docs/replacement.md."""

import argparse

from worlds import WORLDS, built, print_header, print_row

# `ranked` is a rankings table, with the columns verdict, contribution_low and contribution_high.
MEASURES = """
    with rankings as (
        select *, max(truth) over (partition by school_id, class_id, subject) as best
        from ({ranked}) inner join truth using (school_id, subject, candidate_id)
    ),
    teachers as (
        select *, truth - avg(truth) over subject as y, contribution - avg(contribution) over subject as x,
            truth between contribution_low and contribution_high as is_covered
        from (select distinct school_id, subject, candidate_id, truth, columns('^contribution') from rankings)
        window subject as (partition by school_id, subject)
    ),
    schools as (select corr(x, y) as r from teachers group by school_id having max(truth) > 0),
    picks as (
        select any_value(verdict) = 'clear' as is_clear, avg(truth) as picked, any_value(best) as best
        from rankings where rank = 1 group by school_id, class_id, subject
    )
    select
        (select format('{{:.3f}} ± {{:.3f}}', avg(r), stddev_samp(r) / sqrt(count(*))) from schools),
        (select format('{{:.2f}}', sum(picked) / nullif(sum(best), 0)) from picks),
        (select format('{{:.1f}}%', 100 * avg(is_covered::int)) from teachers),
        (select format('{{:.2f}}', regr_slope(y, x)) from teachers having max(truth) > 0),
        (select format('{{:.1f}}%', 100 * avg(is_clear::int)) from picks),
        (select format('{{:.0f}}%', 100 * avg((picked = best)::int)) from picks where is_clear and best > 0)
"""
DEFAULT = "from replacement_rankings"
FOREST = "select *, null as verdict, null as contribution_low, null as contribution_high from forest_rankings"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--world", choices=WORLDS, action="append")
    options = parser.parse_args()
    print_header("School", "Correlation", "First pick", "In interval", "Slope", "`clear`", "Of those, right")
    for name in options.world or WORLDS:
        with_forest = name == "standard"
        with built(WORLDS[name], options.seeds, ["replacement", *["forest"] * with_forest]) as warehouse:
            print_row([name, *warehouse.sql(MEASURES.format(ranked=DEFAULT)).fetchall()[0]])
            if with_forest:
                print_row(
                    [f"{name}, by the paper's method", *warehouse.sql(MEASURES.format(ranked=FOREST)).fetchall()[0]]
                )


if __name__ == "__main__":
    main()
