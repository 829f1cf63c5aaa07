"""How the errors grow with n on the aggravated matrices, beside the bounds that were proved."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import final

from markupsafe import Markup

from edra_core import RULES, aggravated, bounds
from edra_core.best_case import best_case
from edra_core.fast import learn_fast
from proofs.report.plots import Series, line_plot

SIZES = range(4, 14)
_NO_SPREAD = Fraction(0)

_BOUNDS: Mapping[str, tuple[str, Callable[[Fraction], Fraction]]] = {
    "theorem-1": ("Theorem 1: upper bound, demotion", lambda n: bounds.theorem_1(n, _NO_SPREAD)),
    "theorem-2": ("Theorem 2: upper bound, calibrated", lambda n: bounds.theorem_2(n, _NO_SPREAD)),
    "theorem-3": ("theorem-3: upper bound, borderline", lambda n: bounds.theorem_3(n, _NO_SPREAD)),
    "aggravated.exponential": (
        "2ⁿ⁻⁴: lower bound, borderline",
        lambda n: Fraction(2) ** int(n - 4),
    ),
}
"""By the id of the claim that proves each."""


@final
@dataclass(frozen=True, slots=True)
class Growth:
    """Two plots, and the exact numbers in them for each of the `sizes`."""

    sizes: range
    series: tuple[Series, ...]
    rules: Markup
    borderline: Markup


def growth(proved: Collection[str]) -> Growth:
    """A bound is drawn only if its claim is among the `proved`."""
    known = dict(_computed())
    for id, (label, bound) in _BOUNDS.items():
        if id in proved:
            known[id] = Series(label, [bound(Fraction(n)) for n in SIZES])

    def plot(title: str, keys: str) -> Markup:
        series = [known[key] for key in keys.split() if key in known]
        return line_plot(
            series, title=title, x=SIZES, x_label="constraints, n", y_label="errors", log=True
        )

    return Growth(
        SIZES,
        tuple(known.values()),
        plot("Errors of three rules", "borderline optimum theorem-2 calibrated theorem-1 demotion"),
        plot("Bounds for borderline", "borderline optimum theorem-3 aggravated.exponential"),
    )


@cache
def _computed() -> Mapping[str, Series]:
    runs = {
        name: Series(
            f"{name}: promotion {RULES[name].promote.text}",
            [learn_fast(aggravated(n), RULES[name]).errors for n in SIZES],
        )
        for name in ("demotion", "calibrated", "borderline")
    }
    return runs | {"optimum": Series("optimum of (98)", [best_case(n).optimum for n in SIZES])}
