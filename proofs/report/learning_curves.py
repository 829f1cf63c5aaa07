"""A simulation's learning curves as one drawing: the values above, and the inputs below."""

from math import inf

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from edra_core.simulation.curves import ACQUIRED, EVALUATIONS, Curve, accuracy_curves, value_curves
from edra_core.simulation.sample import Progress, Sample
from edra_core.support.phrases import counted
from edra_core.tableau import Tableau
from proofs.diagrams.text import clipped, legible, text_width
from proofs.report.plots import LOOKS, drawing

MOST_CURVES = 40

# In inches.
_LEFT, _AXES, _LINE, _ROW, _ABOVE, _BELOW = 0.6, 3.5, 0.17, 0.27, 0.55, 0.55
_SMALL = 8.5
_MOST_LETTERS = 28
_BLUE, _GREY = LOOKS[0][0], "#555555"


def _drawn_inputs(tableaux: tuple[Tableau, ...]) -> list[int]:
    """The attested inputs; or if they are many, the most frequent that are not alike."""
    attested = [i for i, tableau in enumerate(tableaux) if tableau.attested]
    if len(attested) <= MOST_CURVES:
        return attested
    kinds: dict[object, int] = {}
    for i in sorted(attested, key=lambda i: -tableaux[i].frequency):
        total, candidates = sum(x.frequency for x in tableaux[i].attested), tableaux[i].candidates
        kinds.setdefault(tuple((x.marks, x.frequency / total) for x in candidates), i)
    return sorted(list(kinds.values())[:MOST_CURVES])


def draw_curves(sample: Sample, progress: Progress, evaluations: int = EVALUATIONS) -> Markup:
    tableaux, values = sample.experiment.data.tableaux, value_curves(sample)
    accuracy = accuracy_curves(sample, _drawn_inputs(tableaux), progress, evaluations)
    attested = sum(bool(tableau.attested) for tableau in tableaux)
    moved = sorted(values, key=lambda curve: min(curve.mean) - max(curve.mean))[:MOST_CURVES]
    moved.sort(key=lambda curve: curve.mean[-1])
    inputs = sorted(accuracy, key=lambda one: inf if one.acquired is None else one.acquired)
    upper, lower = (
        max(2.8, _LINE * len(moved)),
        _ROW * len(inputs) * (1.5 if len(inputs) <= 12 else 1),
    )
    height = upper + _ABOVE + _BELOW + (lower + _ABOVE + _BELOW) * bool(inputs)
    width = _LEFT + _AXES + 0.45 + max(text_width(_name(one)) for one in (*moved, *inputs)) / 82
    width = max(width, 5.2)

    def panel(figure: Figure, bottom: float, tall: float, title: str, legend: str) -> Axes:
        axes = figure.add_axes((_LEFT / width, bottom / height, _AXES / width, tall / height))
        figure.text(0.01, (bottom + tall + 0.33) / height, title, weight="bold")
        figure.text(0.01, (bottom + tall + 0.15) / height, legend, size=_SMALL, color=_GREY)
        _time_axis(axes, values[0].trials[-1])
        return axes

    def fill(figure: Figure) -> None:
        some = f": the {len(moved)} that move most" * (len(moved) < len(values))
        top = panel(figure, height - _ABOVE - upper, upper, f"Values{some}", _spread(values[0]))
        _draw_values(top, moved, _LINE / upper)
        if inputs:
            some = f" on {len(inputs)} of {attested:,} inputs" * (len(inputs) < attested)
            legend = f"{_spread(inputs[0])} From the dot on it is at least {ACQUIRED}."
            title = f"Accuracy{some}, in order of acquisition"
            _draw_accuracy(panel(figure, _BELOW, lower, title, legend), inputs)

    return drawing(fill, width, height, title="Learning curves: the values, and the accuracy")


def as_file(plot: Markup) -> str:
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return str(plot).replace("<svg ", f'<svg {spaces} stroke-linejoin="round" ', 1)


def _spread(curve: Curve) -> str:
    return f"Mean ± deviation of {counted(curve.runs, 'run')}." if curve.runs > 1 else "One run."


def _name(curve: Curve) -> str:
    return legible(clipped(curve.name, _MOST_LETTERS))


def _time_axis(axes: Axes, trials: int) -> None:
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    powers = [10**i for i in range(len(str(trials)))]
    ticks = [0, *powers[:: 1 + len(powers) // 7]]
    axes.set_xticks(ticks, [f"{tick:,}" if tick < 10**6 else f"{tick:.0e}" for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set(xlim=(0, trials), xlabel="trials")
    axes.tick_params(labelsize=_SMALL)


def _draw_values(axes: Axes, curves: list[Curve], gap: float) -> None:
    """Each name stands at the end of its line, or as near as the other names allow."""
    looks = [LOOKS[i % len(LOOKS)] for i in range(len(curves))]
    for curve, (colour, _, dashes) in zip(curves, looks, strict=True):
        mean, deviation = np.array(curve.mean), np.array(curve.deviation)
        axes.fill_between(
            curve.trials, mean - deviation, mean + deviation, color=colour, alpha=0.12, linewidth=0
        )
        axes.plot(curve.trials, mean, color=colour, linestyle=dashes, linewidth=1.2)
    low, high = axes.get_ylim()
    ends = (np.array([curve.mean[-1] for curve in curves]) - low) / (high - low)
    for curve, (colour, _, _), end, place in zip(
        curves, looks, ends, _apart(ends.tolist(), gap), strict=True
    ):
        axes.plot(
            [1.005, 1.09],
            [end, place],
            color=colour,
            lw=0.6,
            transform=axes.transAxes,
            clip_on=False,
        )
        axes.text(
            1.1,
            place,
            _name(curve),
            color=colour,
            size=_SMALL,
            va="center",
            transform=axes.transAxes,
        )
    axes.ticklabel_format(axis="y", style="plain", useOffset=False)


def _apart(places: list[float], gap: float) -> list[float]:
    """Rising places from 0 to 1, moved until they are `gap` apart."""
    steps = gap * np.arange(len(places))
    packed = np.array(places) - steps
    middle = (np.maximum.accumulate(packed) + np.minimum.accumulate(packed[::-1])[::-1]) / 2
    return list(np.clip(middle, 0, 1 - steps[-1]) + steps)


def _draw_accuracy(axes: Axes, curves: list[Curve]) -> None:
    """One strip an input, each from 0 to 1."""
    tall = 0.78
    for row, curve in enumerate(curves):
        mean, deviation = np.array(curve.mean), np.array(curve.deviation)
        low, high = np.clip([mean - deviation, mean + deviation], 0, 1) * tall - row
        axes.fill_between([0, curve.trials[-1]], -row, tall - row, color="#f1f1ee", linewidth=0)
        axes.fill_between(curve.trials, low, high, color=_BLUE, alpha=0.22, linewidth=0)
        axes.plot(curve.trials, mean * tall - row, color=_BLUE, linewidth=1.1)
        if (trial := curve.acquired) is not None:
            level = mean[curve.trials.index(trial)] * tall - row
            axes.plot(trial, level, "o", color=LOOKS[1][0], markersize=4, clip_on=False)
        beside = axes.get_yaxis_transform()
        axes.text(1.03, tall / 2 - row, _name(curve), size=_SMALL, va="center", transform=beside)
    axes.set_yticks([0, tall], ["0", "1"])
    axes.set_ylim(0.85 - len(curves), tall + 0.1)
    axes.grid(False)
    axes.spines["left"].set_visible(False)
