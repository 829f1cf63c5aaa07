"""Plots as inline SVG. Text stays text, and each series has its own marker and dashes."""

import io
import re
import warnings
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, log10
from typing import NamedTuple

from markupsafe import Markup
from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from proofs.diagrams.text import clipped, legible

LOOKS = (
    ("#0b5fa5", "o", "-"),
    ("#c2500a", "s", "--"),
    ("#00795c", "^", "-."),
    ("#8a3f9e", "D", ":"),
    ("#333333", "v", "-"),
    ("#9a7400", "P", "--"),
    ("#b3245e", "X", "-."),
    ("#2b8fb8", "*", ":"),
)
MAX_SERIES = len(LOOKS)
MAX_LABEL = 44

# In inches: narrow enough to be read on a phone.
_WIDTH, _AXES, _BELOW_AXES, _LEGEND_ROW = 4.4, 2.5, 0.6, 0.23
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#e4e4e0",
    "legend.frameon": False,
}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Series(NamedTuple):
    label: str
    values: Sequence[Fraction | int]


def line_plot(
    series: Sequence[Series],
    *,
    title: str,
    x: Sequence[int],
    x_label: str,
    y_label: str,
    log: bool = False,
) -> Markup:
    """At most `MAX_SERIES` lines over a legend. `title` is for screen readers, and is unique."""

    def draw(axes: Axes) -> Sequence[Artist]:
        _draw(axes, x, series, log)
        axes.set(xlabel=x_label, ylabel=y_label)
        return axes.lines

    return plot(draw, [one.label for one in series], title=title)


def plot(draw: Callable[[Axes], Sequence[Artist]], labels: Sequence[str], *, title: str) -> Markup:
    """What `draw` puts on the axes, over a legend with a label for each thing that it returns."""
    labels = [legible(clipped(label, MAX_LABEL)) for label in labels]
    columns = 2 if max(map(len, labels)) <= 18 else 1
    below = _BELOW_AXES + _LEGEND_ROW * ceil(len(labels) / columns)
    height = below + _AXES + 0.2

    def fill(figure: Figure) -> None:
        drawn = draw(figure.add_axes((0.16, below / height, 0.81, _AXES / height)))
        figure.legend(
            drawn, labels, loc="lower left", ncols=columns, handlelength=3, borderaxespad=0
        )

    return drawing(fill, _WIDTH, height, title=title)


def drawing(fill: Callable[[Figure], None], width: float, height: float, *, title: str) -> Markup:
    """What `fill` puts on a figure of this size in inches."""
    # The salt makes the ids in the SVG repeatable, and distinct from those of other plots.
    with style.context(["default", _STYLE, {"svg.hashsalt": title}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # The browser draws them.
        fill(figure := Figure(figsize=(width, height)))
        figure.savefig(svg := io.StringIO(), format="svg")
    return _inline(svg.getvalue(), title, width, height)


def _draw(axes: Axes, x: Sequence[int], series: Sequence[Series], log: bool) -> None:
    gap = ceil(len(x) / 12)
    for i, one in enumerate(series):
        colour, marker, dashes = LOOKS[i]
        axes.plot(
            x,
            [float(value) for value in one.values],
            color=colour,
            linestyle=dashes,
            linewidth=1.2,
            marker=marker,
            markersize=4.5 + 1.5 * (i % 3),
            markerfacecolor="none",  # Hollow and of several sizes, so that equal series all show.
            markevery=(i % gap, gap),
        )
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    if log:
        axes.set_yscale("log")
        axes.yaxis.set_minor_locator(NullLocator())
        axes.yaxis.set_major_formatter(_power_of_ten)


def _power_of_ten(value: float, _: float) -> str:
    return "10" + str(round(log10(value))).translate(_SUPERSCRIPTS)


def _inline(document: str, title: str, width: float, height: float) -> Markup:
    """Without the prologue, the page-wide style and the ids that each plot repeats."""
    body = document[document.index("</defs>") + len("</defs>") :]
    body = re.sub(r'<g id="[^"]*"', "<g", body)
    head = Markup('<svg class="plot" role="img" aria-label="{}" viewBox="0 0 {:.1f} {:.1f}">')
    return head.format(title, 72 * width, 72 * height) + Markup(body)
