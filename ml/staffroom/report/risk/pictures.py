"""The pictures of a risk model."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from staffroom.cli.cells import percent
from staffroom.report.drawing import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    VERMILION,
    diagonal,
    drawn,
    heat_map,
    label_rows,
    legend_above,
    panels,
    short,
)
from staffroom.report.marts import column, grouped
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

ERROR_RATES = ("false_alarm_rate", "miss_rate")
_LINES = {
    "additive": (BLUE, "-"),
    "sieve": (ORANGE, "--"),
    "failed_last_time": (GREY, "-."),
    "last_score": (GREEN, ":"),
}
_RATIOS = (0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100, 1000)


@drawn
def roc_and_calibration(figure: Figure, curves: list[Row], models: list[Row], bins: list[Row], say: Wording) -> None:
    roc, calibration = panels(figure, 2, height=3.3)
    held_out = grouped([row for row in curves if row["basis"] == "held_out"], "model")
    for model in (row for row in models if row["basis"] == "held_out" and row["model"] in held_out):
        rows, (colour, dashes) = held_out[model["model"]], _LINES[model["model"]]
        alarms, caught = 1 - np.array(column(rows, "specificity")), column(rows, "sensitivity")
        label = f"{model['method']} {model['auc']:.2f}"
        roc.plot([1, *alarms, 0], [1, *caught, 0], color=colour, linestyle=dashes, label=label)
    for row in held_out.get("additive", []):
        if row["is_chosen"]:
            roc.scatter(1 - row["specificity"], row["sensitivity"], 36, INK, zorder=3)
    roc.legend(loc="lower right", title="AUC", alignment="left", fontsize=7.5, frameon=True, edgecolor="none")
    _square(roc, say, "roc", "false_alarms", "caught")

    risks = column(bins, "predicted")
    calibration.vlines(risks, column(bins, "observed_low"), column(bins, "observed_high"), BLUE, linewidth=1)
    calibration.plot(risks, column(bins, "observed"), "o", color=BLUE, markersize=4.5, clip_on=False)
    _square(calibration, say, "calibration", "predicted_risk", "share_failed")


def _square(axes: Axes, say: Wording, title: str, across: str, up: str) -> None:
    diagonal(axes)
    axes.set(xlim=(0, 1), ylim=(0, 1.01), title=say(f"report_label.{title}"))
    axes.set(xlabel=say(f"report_label.{across}"), ylabel=say(f"report_label.{up}"))
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.yaxis.set_major_formatter("{x:.0%}")


@drawn
def by_threshold(figure: Figure, rows: list[Row], say: Wording) -> None:
    three = panels(figure, 3, height=2.1, sharex=True, sharey=True)
    for axes, name in zip(three, ("sensitivity", "specificity", "youden"), strict=True):
        axes.plot(column(rows, "threshold"), column(rows, name), color=BLUE)
        for chosen in (row for row in rows if row["is_chosen"]):
            axes.axvline(chosen["threshold"], color=GREY, linestyle="--", linewidth=0.9)
            axes.scatter(chosen["threshold"], chosen[name], 24, INK, zorder=3)
            place = chosen["threshold"], chosen[name]
            axes.annotate(
                f"{chosen[name]:.2f}", place, (6, -9 if name == "specificity" else 4), textcoords="offset points"
            )
        axes.set(title=say(f"report_field.{name}"), xlabel=say("report_field.threshold"), xlim=(0, 1))
        axes.set_xticks([0, 0.25, 0.5, 0.75], ["0%", "25%", "50%", "75%"])
        axes.grid(axis="y")


@drawn
def odds_ratios(figure: Figure, terms: list[Row], say: Wording) -> None:
    terms = sorted(terms, key=lambda row: -row["estimate"])
    [axes] = panels(figure, height=0.75 + 0.2 * len(terms))
    places = label_rows(axes, [row["factor"] for row in terms])
    estimates = np.array(column(terms, "estimate"))
    with np.errstate(divide="ignore"):
        low, high = (np.log(column(terms, f"odds_ratio_{end}")).clip(-9, 9) for end in ("low", "high"))
    colours = np.where(low > 0, VERMILION, np.where(high < 0, BLUE, GREY)).tolist()
    axes.hlines(places, low, high, colours, linewidth=1.3)
    axes.scatter(estimates, places, 24, colours)
    axes.axvline(0, color=INK, linewidth=0.8)
    least, most = axes.get_xlim()
    ticks = [ratio for ratio in _RATIOS if most - least < 9 or np.log10(ratio) % 1 == 0]
    axes.set_xticks(np.log(ticks), [f"×{ratio:g}" for ratio in ticks])
    axes.set(xlim=(min(least, -0.75), max(most, 0.75)), xlabel=say("report_label.odds_axis"))


@drawn
def spline(figure: Figure, curves: list[Row], name: str, say: Wording) -> None:
    [axes] = panels(figure, height=2.6)
    models = grouped(curves, "model")
    for model, rows in models.items():
        colour, dashes = _LINES[model]
        at = column(rows, "x")
        axes.plot(at, column(rows, "effect"), color=colour, linestyle=dashes, label=say(f"report_label.{model}"))
        axes.fill_between(at, column(rows, "effect_low"), column(rows, "effect_high"), color=colour, alpha=0.16, lw=0)
    axes.axhline(0, color=GREY, linewidth=0.8)
    # A spline flares at its ends, where few pupils are, and that would flatten the rest.
    effects = np.clip(column(curves, "effect"), -6, 6)
    margin = 0.25 * np.ptp(effects) + 0.5
    axes.set(
        xlabel=short(name), ylabel=say("report_label.log_odds"), ylim=(min(effects) - margin, max(effects) + margin)
    )
    axes.margins(x=0)
    legend_above(figure, axes)


@drawn
def group_errors(figure: Figure, groups: list[Row], say: Wording) -> None:
    both = panels(figure, 2, height=0.7 + 0.25 * len(groups), sharex=True, sharey=True)
    for axes, rate in zip(both, ERROR_RATES, strict=True):
        places = label_rows(axes, [row["group"] for row in groups])
        axes.hlines(places, column(groups, f"{rate}_low"), column(groups, f"{rate}_high"), BLUE, linewidth=1.3)
        axes.scatter(column(groups, rate), places, 24, BLUE)
        axes.set_title(say(f"report_label.{rate}"))
        axes.xaxis.set_major_formatter("{x:.0%}")
    both[0].set_xlim(left=0)


@drawn
def risk_by_grade(figure: Figure, cells: list[Row]) -> None:
    grades, subjects = grouped(cells, "grade"), sorted(grouped(cells, "subject").values(), key=_highest_first)
    names = [rows[0]["subject"] for rows in subjects]
    found = {(row["grade"], row["subject"]): row["mean_risk"] for row in cells}
    risks = np.array([[found.get((grade, subject), np.nan) for subject in names] for grade in grades])
    [axes] = panels(figure, height=0.45 + 0.36 * len(grades))
    heat_map(axes, risks, list(grades), cmap="Oranges", vmin=0, vmax=max(0.8, 1.5 * np.nanmax(risks)), linewidth=2)
    for (line, place), risk in np.ndenumerate(risks):
        axes.text(place, line, "–" if np.isnan(risk) else percent(risk), ha="center", va="center_baseline")
    axes.set_xticks(range(len(names)), [short(name, 11) for name in names])
    axes.tick_params(labeltop=True, labelbottom=False)


def _highest_first(cells: list[Row]) -> float:
    return -float(np.mean(column(cells, "mean_risk")))


@drawn
def risk_spread(figure: Figure, students: list[Row], say: Wording) -> None:
    [axes] = panels(figure, height=2.2)
    risks = [[row["probability"] for row in students if row["flagged"] is flag] for flag in (False, True)]
    names = [say("report_label.not_flagged"), say("heading.flagged")]
    axes.hist(risks, 20, range=(0, 1), stacked=True, color=[BLUE, ORANGE], edgecolor="white", label=names)
    axes.set(xlabel=say("heading.probability"), ylabel=say("report_field.n_students"), xlim=(0, 1))
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.locator_params(axis="y", integer=True)
    legend_above(figure, axes)
