"""Whether positive weights, as in Harmonic Grammar, make each winner beat its rivals.

A row is a rival's marks less the winner's, in whole numbers. Weights fit it if their product with
it is positive.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal

from edra_core import Erc
from edra_core.formats import Data
from edra_core.harmonic import product
from proofs.audit.simplex import Infeasible, TooLong, at_least, corner, minimise, whole

MAX_WORK = 100_000_000
"""For the floats, and again for the exact search: entries of the rows, times pivots."""

Row = Sequence[int]
Weights = tuple[int, ...]

_SCALES = (*range(1, 16), *(2**k for k in range(4, 40)))


def fit_weights(data: Data, given: Sequence[Erc] = ()) -> Weights | Literal["none", "undecided"]:
    """Small whole weights for data with marks. Rivals with their winner's marks are left aside.

    Each of `given` has one W, which must weigh more than its L.

    >>> from edra_core.formats import read_data
    >>> fit_weights(read_data("examples/gang.txt"))
    (3, 2)
    """
    n = len(data.constraints)
    marks = dict.fromkeys((pair.winner.marks, pair.loser.marks) for pair in data.pairs)
    gaps = (whole([l - w for w, l in zip(*pair, strict=True)]) for pair in marks)
    rows = list(dict.fromkeys([tuple(row) for row in gaps if any(row)] + list(map(signs, given))))
    if any(max(row) <= 0 for row in rows):
        return "none"
    if (guess := _by_floats(rows, n)) and (weights := rounded(guess, rows)):
        return weights
    try:
        cuts = [at_least(i, row, 1) for i, row in enumerate(rows)]
        found = minimise(corner([1] * n, 1), cuts, max_work=MAX_WORK)
    except TooLong:
        return "undecided"
    return "none" if isinstance(found, Infeasible) else tuple(whole(found.values))


def signs(erc: Erc) -> tuple[int, ...]:
    return tuple("LeW".index(cell) - 1 for cell in erc.cells)


def rounded(near: Sequence[Fraction | float], rows: Sequence[Row]) -> Weights | None:
    """The first small multiple of `near` that fits the rows exactly once it is rounded."""
    for scale in _SCALES:
        weights = [max(1, round(scale * value)) for value in near]
        if all(product(weights, row) > 0 for row in rows):
            return tuple(whole(weights))
    return None


def _by_floats(rows: Sequence[Row], n: int) -> list[float] | None:
    from proofs.audit.programs import Program, Unsolved

    with suppress(Unsolved, OverflowError):
        program = Program([1] * n, lower=1)
        for row in rows:
            columns = [k for k in range(n) if row[k]]
            program.add_row(columns, [row[k] for k in columns], at_least=1)
        if (found := program.solve(max_work=10 * MAX_WORK)) is not None:
            return list(map(float, found))
    return None
