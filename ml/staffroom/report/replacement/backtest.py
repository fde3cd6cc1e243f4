"""How well the ranking predicted classes that it had not seen. It names nobody."""

from matplotlib.figure import Figure

from staffroom.cli.cells import interval
from staffroom.cli.ranking import backtest_sentence
from staffroom.report.blocks import Block, Part, Picture
from staffroom.report.drawing import BACKING, BLUE, GREY, diagonal, drawn, label_rows, panels, zero_lines
from staffroom.report.marts import Marts, column
from staffroom.report.tables import COUNT, HUNDREDTHS, TEXT, Table
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

_METHODS = ("default", "forest", "class_mean", "class_mean_change")
_TESTS = ("backtest", "all_pairs", "latest_term", "latest_term_all_pairs", "placebo")
_NEW_PAIRS = """(
    from backtest_predictions where model = 'default' and holdout = 'classes' and target = 'gain' and is_new_pair
)"""


def backtest_part(marts: Marts, school: str, say: Wording) -> Part:
    metrics = {(row["model"], row["metric"]): row for row in marts.rows("model_metrics", school_id=school)}
    rows = [
        {
            "test": say(f"report_label.{test}"),
            "method": say(f"report_label.{method}"),
            "class_results": slope["n"],
            "r": metrics.get((method, f"{test}_r"), {}).get("value"),
            "r2": metrics.get((method, f"{test}_r2"), {}).get("value"),
            "slope": slope["value"],
            "interval": None if slope["low"] is None else interval(slope["low"], slope["high"]),
        }
        for test in _TESTS
        for method in (_METHODS if test == "backtest" else _METHODS[:1])
        if (slope := metrics.get((method, f"{test}_slope")))
    ]
    blocks: list[Block] = []
    # With too few class results for an interval, a picture would show more than the data do.
    if (slope := metrics.get(("default", "backtest_slope"))) and slope["low"] is not None:
        compared = [metrics[method, "backtest_r"] for method in _METHODS if (method, "backtest_r") in metrics]
        png = _backtest(marts.rows(_NEW_PAIRS, school_id=school), slope["value"], compared, say)
        blocks.append(Picture.of("backtest", png, say))
    figures = {"r": HUNDREDTHS, "r2": HUNDREDTHS, "slope": HUNDREDTHS}
    blocks.append(
        Table.of("backtest", rows, say, None, test=TEXT, method=TEXT, class_results=COUNT, **figures, interval=TEXT)
    )
    limits = [say("report_limit.backtest")] if rows else []
    limits += [say("report_limit.no_interval")] if any(row["interval"] is None for row in rows) else []
    return Part(say("report.backtest"), backtest_sentence(marts, school, say), blocks, limits)


@drawn
def _backtest(figure: Figure, results: list[Row], slope: float, compared: list[Row], say: Wording) -> None:
    scatter, methods = panels(figure, 2, height=2.9, width_ratios=[1.25, 1])
    scatter.scatter(column(results, "predicted"), column(results, "actual"), 13, BLUE, alpha=0.4)
    zero_lines(scatter)
    scatter.axline((0, 0), slope=slope, color=BLUE, label=say("report_label.fitted_slope", slope=slope))
    diagonal(scatter, say("report_label.unbiased"))
    scatter.set(title=say("report_label.held_out"), xlabel=say("report_label.estimated_effect"))
    scatter.set_ylabel(say("report_label.actual_gain"))
    low, high = scatter.get_ylim()
    scatter.set_ylim(low, high + 0.12 * (high - low))  # room for the legend
    scatter.legend(loc="upper left", ncols=2, borderaxespad=0)

    places = label_rows(methods, [say(f"report_label.{row['model']}") for row in compared])
    colours = [BLUE if row["model"] == "default" else GREY for row in compared]
    methods.hlines(places, column(compared, "low"), column(compared, "high"), colours)
    methods.scatter(column(compared, "value"), places, 32, colours)
    for place, row in zip(places, compared, strict=True):
        methods.text(row["value"], place - 0.15, f"{row['value']:z.2f}", ha="center", bbox=BACKING)
    methods.axvline(0, color=GREY, linewidth=0.8)
    methods.set(title=say("report_label.methods"), xlabel=say("report_label.correlation"))
