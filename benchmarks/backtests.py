"""What the backtests say of simulated schools, whose truth is known. Prints the table in docs/backtests.md."""

import argparse

from worlds import WORLDS, built, print_header, print_row

MEASURES = """
    with verdicts as (
        select
            format('{:.0f}%', 100 * avg((verdict = 'confirmed')::int)) as confirmed,
            format('{:.0f}%', 100 * avg((verdict = 'placebo_failed')::int)) as placebo_failed
        from backtest_verdicts
    )
    select
        model,
        format('{:.2f}', avg(value) filter (metric = 'backtest_r')),
        format('{:.2f}', avg(value) filter (metric = 'backtest_r2')),
        format('{:.2f}', median(value) filter (metric = 'backtest_slope')),
        format('{:.2f}', avg(value) filter (metric = 'placebo_r')),
        any_value(confirmed) filter (model = 'default'),
        any_value(placebo_failed) filter (model = 'default')
    from model_metrics, verdicts
    group by model
    order by model <> 'default', model
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    print_header("School", "Method", "r", "R²", "Median slope", "Placebo r", "`confirmed`", "`placebo_failed`")
    for name, jobs in (("standard", ["forest", "backtest"]), ("teachers alike, two campuses", ["backtest"])):
        with built(WORLDS[name], options.seeds, jobs) as warehouse:
            for row in warehouse.sql(MEASURES).fetchall():
                print_row([name, *row])


if __name__ == "__main__":
    main()
