"""The distribution of the errors in a sample, between the extremes that were proved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from edra_core.support.phrases import count
from proofs.audit import RuleAudit
from proofs.report.plots import plot

MAX_BARS = 60
LOG_FROM, OFF_FROM = 6, 10_000
"""A mark this many times the sample's most errors needs a log scale, or is left off the axis."""


class _Mark(NamedTuple):
    errors: int
    words: str
    colour: str
    dashes: str


def draw_sample(result: RuleAudit, *, title: str) -> Markup | None:
    """`None` unless some run converged after an error."""
    if not (sample := result.sampled) or not sample.errors_max:
        return None
    least, most, marks = sample.counts[0][0], sample.errors_max, list(_marks(result))
    shown = [mark for mark in marks if mark.errors <= OFF_FROM * most]
    right = max(most, *(mark.errors for mark in shown))
    width, bars = ceil((most - least + 1) / MAX_BARS), Counter[int]()
    for errors, runs in sample.counts:
        bars[errors - (errors - least) % width] += runs

    def draw(axes: Axes) -> Sequence[Artist]:
        lefts = [errors - 0.5 for errors in bars]
        drawn = axes.bar(lefts, list(bars.values()), width, align="edge", color="#8fb4d6")
        lines = [
            axes.plot([], [], " ")[0]
            if mark not in shown
            else axes.axvline(mark.errors, color=mark.colour, linestyle=mark.dashes, linewidth=1.4)
            for mark in marks
        ]
        if log := right > LOG_FROM * most:
            axes.set_xscale("log")
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 3) if right < 3000 else (1,)))
            axes.xaxis.set_minor_locator(NullLocator())
        else:
            axes.set_xlim(0, 1.05 * right + 1)
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter("{x:,.0f}" if right < 10**6 else "{x:g}")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.set(xlabel="errors until convergence" + ", log scale" * log, ylabel="runs")
        axes.set_axisbelow(True)
        return [drawn[0], *lines]

    labels = [f"{x.words} {count(x.errors)}" + " (off the axis)" * (x not in shown) for x in marks]
    return plot(draw, [f"sample of {sample.runs:,} runs", *labels], title=title)


def _marks(result: RuleAudit) -> Iterator[_Mark]:
    """What is proved is drawn solid, and the orders that were found in dashes."""
    fewest, most = result.fewest, result.most
    words = "proved: the fewest are" if fewest and fewest.exact else "proved: at least"
    yield _Mark(fewest.at_least if fewest else 1, words, "#00795c", "-")
    if fewest and not fewest.exact and fewest.at_most:
        yield _Mark(fewest.at_most, "shortest order found:", "#00795c", ":")
    if most and not most.exact and most.order:
        yield _Mark(len(most.order), "longest order found:", "#c2500a", "--")
    if most and most.at_most:
        words = "proved: the most are" if most.exact else "proved: at most"
        yield _Mark(most.at_most, words, "#c2500a", "-")
