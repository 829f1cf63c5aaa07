"""Checks the certificate of `edra simulate`: a bound on the mean errors; see docs/simulate.md.

It applies `noise.schedule`. A trial with no error stands there for a row with no W and no L. The
chance of a loud trial is outside that theorem, and is bounded here.
"""

from collections.abc import Mapping
from fractions import Fraction
from operator import mul

from proofs.checker.audit import naming
from proofs.checker.audit.evidence.theorem import check_floors, check_weights
from proofs.checker.audit.matrix import Matrix, named
from proofs.checker.audit.pinned import CheckTheorem
from proofs.checker.audit.setting import Setting, common_denominator
from proofs.checker.data import Names
from proofs.checker.errors import Invalid
from proofs.checker.fields import Meter, TooLarge, field, number, typed

THEOREM = "noise.schedule"
MAX_STAGES = 1000

_ROOT_OF_PI = Fraction(1772, 1000)  # From below: 1.772² < 3.14.
_FAR, _TERMS, _GRID = Fraction(10), 250, 2**12


def check(
    document: Mapping[str, object], check_theorem: CheckTheorem, data: Names | None = None
) -> str:
    """Return the statement that the certificate establishes, or raise `Invalid`."""
    if document.get("kind") != "simulate-errors":
        raise Invalid("there is no such kind of certificate of a simulation")
    matrix = Matrix(document, Meter())
    setting = Setting(document, matrix, check_theorem)
    if setting.edcd or setting.tableaux or document.get("given"):
        raise Invalid(f"{THEOREM} is about a rule that promotes, any losers, and no given rankings")
    if setting.demote == "all" and any(len(row.losers) > 1 for row in matrix.rows):
        raise Invalid(f"{THEOREM} is about demoting undominated Ls only")
    if any(row.losers and not row.winners for row in matrix.rows):
        raise Invalid("some row has an L and no W")
    noise, spread, loud, bound = (
        number(document.get(key), f"`{key}`") for key in ("noise", "spread", "loud", "bound")
    )
    common_denominator([noise, spread, loud, bound])
    if min(noise, spread) < 0:
        raise Invalid("`noise` or `spread` is negative")
    if loud < loud_chance(matrix.n, noise, spread):
        raise Invalid("a trial may be loud with a chance above `loud`")
    steps, trials = _schedule(document)
    schedule = named(", ".join(f"{t} at {step}" for step, t in zip(steps, trials, strict=True)))
    statement = (
        f"{setting} errs at most {bound} times on average, if it hears only the rows' winners, "
        f"judges each trial with independent normal noise of deviation {noise} on each value, "
        f"and has these trials at these plasticities: {schedule}; by {THEOREM}"
    )

    margin = max(steps) + spread  # The hypothesis margin·floors ≤ start, divided by the margin.
    setting.start = [value / margin for value in setting.start]
    weights, room = check_weights(setting, document), check_floors(setting, document)
    quiet = margin * sum(map(mul, weights, room))
    if bound * min(steps) < quiet + sum(weights) * loud * sum(map(mul, steps, trials)):
        raise Invalid(f"`bound` is below the bound of {THEOREM}")
    setting.require(THEOREM)
    if data is None:
        return statement
    data.require_rows(matrix.cells)
    for tableau in data.tableaux:
        if len({tuple(one.marks) for one in tableau.candidates if one.frequency}) > 1:
            raise Invalid(f"it is about winners alone, and {tableau.input} has variation")
    return "\n".join([statement, *naming.in_names(setting.shown, data, matrix)])


def loud_chance(n: int, noise: Fraction, spread: Fraction) -> Fraction:
    """At least the chance that some two of n normal deviates differ by more than `spread`.

    For one pair it is erfc(x), with x = spread/(2·noise). That falls as x grows, so x may be
    rounded down, and it is below 1/(x·√π·exp(x²)). A part of the series of exp is below exp.
    """
    if not noise:
        return Fraction(0)
    if not (x := Fraction(min(spread / (2 * noise), _FAR) * _GRID // 1, _GRID)):
        return Fraction(1)
    series = Fraction(1)
    for k in range(_TERMS, 0, -1):
        series = Fraction((1 + series * x * x / k) * _GRID**4 // 1, _GRID**4)
    return min(Fraction(n * (n - 1), 2) / (x * _ROOT_OF_PI * series), Fraction(1))


def _schedule(document: Mapping[str, object]) -> tuple[list[Fraction], list[int]]:
    listed, trials = (field(document, key, list) for key in ("plasticity", "trials"))
    if len(listed) > MAX_STAGES:
        raise TooLarge(f"the schedule has more than {MAX_STAGES} plasticities")
    common_denominator(steps := [number(step, "a plasticity") for step in listed])
    counts = [typed(count, int, "a number of trials") for count in trials]
    if not steps or len(steps) != len(counts) or min(steps) <= 0 or min(counts) < 0:
        raise Invalid(
            "the schedule must have plasticities above 0, and a number of trials for each"
        )
    return steps, counts
