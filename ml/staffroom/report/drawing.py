"""The look of every picture, and turning one into a PNG."""

import io
import warnings
import zlib
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager
from numpy.typing import NDArray
from pylopdf_fonts_zh_cn import sans_path

from staffroom.cli.output import printable

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes or labels repeat what they say.
BLUE, ORANGE, GREEN, PINK, SKY, VERMILION = "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"
INK, GREY, PALE, GRID = "#1F2A37", "#6B7480", "#D5DAE0", "#ECEFF2"
SERIES = list(zip((BLUE, ORANGE, GREEN, PINK, SKY, VERMILION, INK), "os^DvPX", strict=True))
"""Colours, each with a marker."""
BACKING = {"color": "white", "pad": 0.5}
"""Behind a figure that a line may cross."""

_WIDTH = 7.2
"""In inches: that of the text on an A4 page."""

# Under a name of its own, so that an installed font of the same family is not taken for it.
fontManager.ttflist.append(FontEntry(fname=str(sans_path()), name="Staffroom Sans", weight=400, size="scalable"))
_STYLE: dict[str, Any] = {
    "font.family": ["Staffroom Sans", "DejaVu Sans"],
    "font.size": 8.5,
    "text.parse_math": False,  # a name with two dollar signs is no formula
    "text.hinting": "no_hinting",  # slow on Chinese, and unseen at this resolution
    "figure.constrained_layout.wspace": 0.05,
    "text.color": INK,
    "axes.edgecolor": PALE,
    "axes.labelcolor": GREY,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # finding it measures every tick again
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": GRID,
    "legend.frameon": False,
    "legend.handletextpad": 0.5,
    "lines.linewidth": 1.6,
    "lines.markersize": 5,
    "scatter.edgecolors": "none",
    **{f"{axis}tick.{name}": value for axis in "xy" for name, value in (("color", PALE), ("labelcolor", INK))},
}

Arguments = ParamSpec("Arguments")


def drawn(draw: Callable[Concatenate[Figure, Arguments], None]) -> Callable[Arguments, bytes]:
    """Hands `draw` an empty figure in the report's style, and returns it as a PNG."""

    @wraps(draw)
    def to_png(*arguments: Arguments.args, **named: Arguments.kwargs) -> bytes:
        content = io.BytesIO()
        with style.context(["default", _STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # a rare character in a name shows as a box
            figure = Figure((_WIDTH, 3), dpi=220, layout="constrained")
            canvas = FigureCanvasAgg(figure)
            draw(figure, *arguments, **named)
            # savefig would draw it twice. Flat colours pack as well by runs, and sooner.
            options = {"metadata": {"Software": None}, "pil_kwargs": {"compress_type": zlib.Z_RLE}}
            canvas.print_png(content, **options)  # type: ignore[no-untyped-call]
        return content.getvalue()

    return to_png


def panels(figure: Figure, columns: int = 1, rows: int = 1, height: float = 3, **options: Any) -> list[Axes]:
    figure.set_figheight(height)
    return list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def label_rows(axes: Axes, labels: Sequence[str]) -> range:
    """One line for each label, from the top down. Returns their places."""
    places = range(len(labels))
    axes.set_yticks(places, [short(label) for label in labels])
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    return places


def heat_map(axes: Axes, values: NDArray[np.float64], labels: Sequence[str], **colouring: Any) -> None:
    """Cells with white gaps, each centred on its column and line. A NaN stays white."""
    label_rows(axes, labels)
    axes.grid(False)
    axes.pcolormesh(*(np.arange(size + 1) - 0.5 for size in values.shape[::-1]), values, ec="white", **colouring)
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)


def short(label: str, longest: int = 52) -> str:
    label = printable(label)
    return label if len(label) <= longest else f"{label[: longest - 1]}…"


def legend_above(figure: Figure, axes: Axes, **options: Any) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper right", ncols=6, columnspacing=1.4, **options)


def zero_lines(axes: Axes) -> None:
    axes.axhline(0, color=PALE, linewidth=0.8, zorder=0)
    axes.axvline(0, color=PALE, linewidth=0.8, zorder=0)


def diagonal(axes: Axes, label: str | None = None) -> None:
    axes.axline((0, 0), slope=1, color=GREY, linestyle="--", linewidth=1, label=label)
