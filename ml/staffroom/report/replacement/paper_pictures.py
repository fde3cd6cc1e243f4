"""The six figures of the paper."""

from itertools import cycle

import numpy as np
from matplotlib.figure import Figure

from staffroom.cli.cells import signed
from staffroom.report.drawing import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    PALE,
    SERIES,
    SKY,
    diagonal,
    drawn,
    label_rows,
    legend_above,
    panels,
    short,
    zero_lines,
)
from staffroom.report.marts import column, grouped
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

_MOST_SPOKES = 10
_STAGE_2 = ("rf", "gb")


@drawn
def pupils_by_grade(figure: Figure, pupils: list[Row], say: Wording) -> None:
    [axes] = panels(figure, height=3.5)
    for (grade, rows), (colour, marker) in zip(grouped(pupils, "grade").items(), cycle(SERIES)):
        label = f"{short(grade or say('report_label.unknown'))} ({len(rows):,})"
        axes.scatter(column(rows, "pc1"), column(rows, "pc2"), 10, colour, marker=marker, alpha=0.6, label=label)
    zero_lines(axes)
    axes.set(xlabel=say("report_label.component", n=1), ylabel=say("report_label.component", n=2))
    legend_above(figure, axes, markerscale=1.8)


@drawn
def group_radars(figure: Figure, means: list[Row]) -> None:
    groups = grouped(means, "group")
    most_taken = list(grouped(sorted(means, key=lambda row: -row["takers"]), "subject").values())[:_MOST_SPOKES]
    subjects = [rows[0]["subject"] for rows in sorted(most_taken, key=lambda rows: rows[0]["spoke"] or np.inf)]
    angles = np.linspace(0, 2 * np.pi, len(subjects), endpoint=False)
    reach = max(1.5, 0.1 + np.nanmax(np.abs(column([row for row in means if row["subject"] in subjects], "mean_z"))))
    across = len(groups) if len(groups) <= 4 else 3
    down = -(-len(groups) // across)
    wheels = panels(
        figure,
        across,
        down,
        min(2.35, 8 / across) * down,
        subplot_kw={"polar": True, "theta_direction": -1},
        gridspec_kw={"wspace": 0.08},
    )
    for axes in wheels[len(groups) :]:
        axes.remove()
    for axes, (name, rows), (colour, _) in zip(wheels, groups.items(), SERIES, strict=False):
        of_subject = dict(zip(grouped(rows, "subject"), column(rows, "mean_z"), strict=True))
        values = np.array([of_subject.get(subject, np.nan) for subject in subjects])
        taken = np.flatnonzero(~np.isnan(values))
        axes.plot(np.linspace(0, 2 * np.pi), np.zeros(50), color=GREY, linewidth=0.8, linestyle="--")
        axes.fill(angles[taken], values[taken], facecolor=(colour, 0.2), edgecolor=colour, linewidth=1.4)
        axes.scatter(angles, values, 10, colour)
        axes.set_theta_offset(np.pi / 2)  # type: ignore[attr-defined]
        axes.set_xticks(angles, map(short, subjects))
        axes.set_yticks([-1, 0, 1], ["-1", "0", "+1"])
        axes.tick_params(axis="y", labelsize=6.5, labelcolor=GREY)
        axes.tick_params(axis="x", pad=-2, labelsize=7.5)
        axes.set_ylim(-reach, reach)
        axes.set_title(f"{name} ({rows[0]['n_students']:,})", loc="center", pad=18)  # above the top label


@drawn
def residuals(figure: Figure, cells: list[Row], metrics: dict[str, float], say: Wording) -> None:
    spread, scatter = panels(figure, 2, height=2.7)
    spread.hist(column(cells, "residual"), bins=24, color=SKY, edgecolor="white", linewidth=0.5)
    spread.axvline(0, color=GREY, linewidth=0.8)
    spread.set(xlabel=say("report_label.residual"), ylabel=say("report_field.class_results"))
    spread.set_title(say("report_label.sd_is", sd=metrics["residual_sd"]))

    paired = [cell for cell in cells if cell["t_concurrent_z"] is not None]
    others, own = column(paired, "t_concurrent_z"), column(paired, "residual")
    scatter.scatter(others, own, 14, BLUE, alpha=0.5)
    zero_lines(scatter)
    if np.ptp(others) > 0:
        slope, height = np.polyfit(others, own, 1)
        scatter.axline((0, height), slope=slope, color=INK, linewidth=1.2)
    scatter.set(xlabel=say("report_label.t_concurrent_z"), ylabel=say("report_label.residual"))
    scatter.set_title(f"r = {metrics['concurrent_r']:z.2f}, p = {metrics['concurrent_p']:.2g}")


@drawn
def predicted_against_actual(figure: Figure, cells: list[Row], metrics: dict[str, float], say: Wording) -> None:
    both = panels(figure, 2, height=2.8, sharex=True, sharey=True)
    for axes, model in zip(both, _STAGE_2, strict=True):
        axes.scatter(column(cells, "residual"), column(cells, f"test_{model}"), 18, BLUE, alpha=0.6)
        zero_lines(axes)
        diagonal(axes, say("report_label.perfect"))
        fit = f"R² {metrics[f'stage2_r2_{model}']:z.2f}, MAE {metrics[f'stage2_mae_{model}']:.2f}"
        axes.set(title=f"{say(f'heading.contrib_{model}')} · {fit}", xlabel=say("report_label.actual_residual"))
    both[0].set(ylabel=say("report_label.predicted_residual"), ylim=both[0].get_xlim())
    both[0].legend(loc="upper left")


@drawn
def importances(figure: Figure, features: list[Row], say: Wording) -> None:
    [axes] = panels(figure, height=0.8 + 0.25 * len(features))
    places = np.array(label_rows(axes, [row["feature"] for row in features]))
    for model, shift, colour in zip(_STAGE_2, (-0.19, 0.19), (BLUE, ORANGE), strict=True):
        name = say(f"heading.contrib_{model}")
        axes.barh(places + shift, column(features, f"importance_{model}"), 0.36, color=colour, label=name)
    axes.xaxis.set_major_formatter("{x:.0%}")
    legend_above(figure, axes)


@drawn
def decomposition(figure: Figure, candidates: list[Row], say: Wording) -> None:
    [axes] = panels(figure, height=1.15 + 0.25 * len(candidates))
    axes.use_sticky_edges = False
    places = label_rows(axes, [row["candidate"] for row in candidates])
    baseline, now = candidates[0]["baseline_z"] or 0, candidates[0]["current_z"]
    if baseline:
        axes.barh(places, baseline, 0.74, color=PALE, label=say("report_label.baseline_at", z=signed(baseline)))
    effects = np.array(column(candidates, "contribution"))
    for key, shown, colour in (("raises", effects >= 0, BLUE), ("lowers", effects < 0, ORANGE)):
        if shown.any():
            name = say(f"report_label.{key}")
            axes.barh(np.flatnonzero(shown), effects[shown], 0.42, baseline, color=colour, label=name)
    if now is not None:
        axes.axvline(now, color=INK, linestyle="--", linewidth=1.1, label=say("report_label.now_at", z=signed(now)))
    axes.secondary_yaxis("right").set_ticks(places, [signed(effect) for effect in effects])
    axes.set_xlabel(say("report_label.next_z"))
    figure.supxlabel(say("ranking.advice"), x=1, ha="right", color=GREY, fontsize=7.5)
    legend_above(figure, axes)
