"""Which theorem of the suite applies to a rule on given data, and with what bound."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from edra_core import Matrix, Rule, bounds, spread
from proofs.audit.results import ByTheorem

Amounts = Mapping[tuple[int, int], Fraction]


def best_theorem(
    matrix: Matrix, rule: Rule, amounts: Amounts, start: Sequence[Fraction]
) -> ByTheorem | None:
    """The theorem with the least bound, for consistent data.

    All are about demoting the undominated Ls. Where no row has two Ls, those are all of them.
    """
    if rule.demote == "all" and any(len(row.losers) > 1 for row in matrix):
        return None
    drop = min((l - p * w for (l, w), p in amounts.items()), default=Fraction(1))
    n, delta = Fraction(matrix.n), spread(start)
    found = []
    if drop > 0:
        found.append(ByTheorem("falling-sum", 1 / drop, bounds.falling_sum(n, delta, 1 / drop)))
    if drop >= 0 and n >= 2:
        found.append(ByTheorem("theorem-3", None, bounds.theorem_3(n, delta)))
    return min(found, key=lambda theorem: theorem.bound, default=None)
