"""Ladders: consistent matrices on which a rule that promotes too much never converges.

Column j has a weight c(j) that climbs from −M to M, and the weights add up to 0. No update lowers
Σ c·θ, yet the rows ask for values that fall from left to right, which makes that sum negative.
The claims are in `proofs.claims.beyond.ladders`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, product
from math import ceil, lcm

from edra_core import Matrix, Rule, families
from proofs.audit.convergence.evidence.cases import Chain, Refutation
from proofs.audit.convergence.result import Audit, RuleAudit
from proofs.audit.rule.result import Ladder, from_zero

MAX_COLUMNS, MAX_CELLS = 8000, 2500**2
"""A larger ladder is described, and not written out."""
PARTNERS = range(2, 40)


def ladder_at(rule: Rule, l: int, w: int) -> Ladder | None:
    """The smallest ladder that uses an excess of the promotion at (l, w), if there is one."""
    if l > 1 and rule.demote != "all":
        return None
    return _smallest_ladder(lambda count: rule.promote(l, count), l, w)


def blocks_at(rule: Rule, l: int, w: int) -> Ladder | None:
    """The same for a ladder of blocks. A block of l moves like one column under the promotion p/l.

    Its flat part is so long that the values must fall by more there than a block can spread.
    """
    if not (ladder := _smallest_ladder(lambda count: rule.promote(l, count) / l, l, w)):
        return None
    amounts = [rule.promote(l, count) for count in {w, ladder.w}]
    return replace(ladder, flat=int(max(amounts) * lcm(*(p.denominator for p in amounts))))


def _smallest_ladder(promotion: Callable[[int], Fraction], l: int, w: int) -> Ladder | None:
    """For a `promotion` by the number of Ws, against a demotion of 1."""
    if (p := promotion(w)) * w <= 1:
        return None
    if w > 1:
        return Ladder(l, w, ceil(p / (p * w - 1)))
    # One W outweighs the L only where its weight is high enough. Below that, rows need more Ws.
    alone = ceil(1 / (p - 1))
    ladders = (
        Ladder(l, more, max(alone + 1, ceil((alone + 1) / q)), alone)
        for more in PARTNERS
        if (q := promotion(more))
    )
    return min(ladders, key=lambda ladder: ladder.columns, default=None)


def _weights(ladder: Ladder) -> list[int]:
    weights = families.ladder_weights(ladder.w, ladder.height)
    middle = weights.index(0)
    return weights[:middle] + [0] * (ladder.flat or 1) + weights[middle + 1 :]


def _rows(ladder: Ladder) -> Iterator[str]:
    """The rows with one L each, before they are padded or made into blocks."""
    weights = _weights(ladder)
    for row in families.chain_and_bottom(len(weights) - ladder.w, ladder.w, ladder.w - 1):
        cells, h = row.cells, row.winners[0]
        alone = ladder.alone_from is not None and weights[h] >= ladder.alone_from
        yield cells[: h + 1] + cells[h + 1 :].replace("W", "e") if alone else cells


def matrix_of(ladder: Ladder) -> Matrix | None:
    """`None` if it is too large to write out."""
    l, n = ladder.l, ladder.columns
    if n > MAX_COLUMNS or n * (n * l ** (ladder.w - 1) if ladder.flat else n - l) > MAX_CELLS:
        return None
    if not ladder.flat:
        return Matrix(cells + "L" * (l - 1) for cells in _rows(ladder))
    ws = [("e" * i + "W").ljust(l, "e") for i in range(l)]
    spelled = {"e": ["e" * l], "L": ["L" * l], "W": ws}
    rows = (product(*map(spelled.__getitem__, row)) for row in _rows(ladder))
    return Matrix("".join(blocks) for choices in rows for blocks in choices)


def witness(rule: Rule, ladder: Ladder) -> Audit | None:
    """The matrix, with the proof that no order converges on it. Blocks have only their theorem."""
    if (matrix := matrix_of(ladder)) is None:
        return None
    if ladder.flat:
        return from_zero(matrix, RuleAudit(rule, "undecided", None))
    height, weights = ladder.height, _weights(ladder)
    n = len(weights)
    last = n - ladder.w - 1  # The column above the bottom, which is the last w columns.
    groups = (tuple(range(last, n - 1)), *((i,) for i in reversed(range(last))))
    falls = [(h, h + 1, -total) for h, total in enumerate(accumulate(weights[:last]))]
    falls += [(last, k, height) for k in range(last + 1, n)]
    return from_zero(matrix, RuleAudit(rule, "never", Chain(groups, Refutation(tuple(falls)))))
