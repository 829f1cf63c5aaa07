"""Rankings, ranking vectors, and what it means for them to satisfy an ERC.

Equation numbers are those of Magri's appendices.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, permutations

from edra_core.erc import Erc

Ranking = Sequence[int]
"""Every column once, the highest-ranked first."""

Vector = Sequence[Fraction]
"""One ranking value a constraint."""


def ranking_satisfies(ranking: Ranking, erc: Erc) -> bool:
    """Definition (9), as we read it: every L is outranked by some W."""
    place = ranking.index
    return all(any(place(h) < place(k) for h in erc.winners) for k in erc.losers)


def refinements(theta: Vector) -> Iterator[Ranking]:
    """The rankings that break the ties of `theta` and keep the rest of its order."""
    for ranking in permutations(range(len(theta))):
        if all(theta[h] >= theta[k] for h, k in pairwise(ranking)):
            yield ranking


def consistent_by_refinements(theta: Vector, erc: Erc) -> bool:
    """(99): every refinement satisfies the ERC. This takes n! steps."""
    return all(ranking_satisfies(ranking, erc) for ranking in refinements(theta))


def consistent_by_scan(theta: Vector, erc: Erc) -> bool:
    """(101), in one scan: the highest W is above the highest L. `None` stands for −∞.

    It agrees with (99) except on the ERC with no W and no L, where it is false.
    """
    highest: dict[str, Fraction | None] = {"W": None, "L": None, "e": None}
    for value, cell in zip(theta, erc.cells, strict=True):
        so_far = highest[cell]
        if so_far is None or value > so_far:
            highest[cell] = value
    winner, loser = highest["W"], highest["L"]
    return winner is not None and (loser is None or winner > loser)


def consistent_additively(theta: Vector, erc: Erc) -> bool:
    """The notion of (100): the highest stratum whose Ws and Ls do not cancel has more Ws."""
    for level in sorted(set(theta), reverse=True):
        winners = sum(theta[k] == level for k in erc.winners)
        losers = sum(theta[k] == level for k in erc.losers)
        if winners != losers:
            return winners > losers
    return False


def undominated(theta: Vector, erc: Erc) -> tuple[int, ...]:
    """The loser-preferrers that have no winner-preferrer strictly above them."""
    return tuple(k for k in erc.losers if not any(theta[h] > theta[k] for h in erc.winners))


def is_error(theta: Vector, erc: Erc) -> bool:
    """Whether the ERC has an undominated loser-preferrer."""
    return bool(undominated(theta, erc))


def spread(theta: Vector) -> Fraction:
    """Δ of (71): how far, in total, the values lie above the least of them."""
    least = min(theta)
    return sum((value - least for value in theta), Fraction(0))
