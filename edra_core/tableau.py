"""Violation tableaux, and the ERCs that they give."""

from fractions import Fraction
from typing import NamedTuple

from edra_core.erc import Erc
from edra_core.ranking import Ranking, Vector, refinements

Mark = int | Fraction


class Candidate(NamedTuple):
    """An output, how often it is attested, and its violations of each constraint."""

    output: str
    frequency: Fraction
    marks: tuple[Mark, ...]


class Tableau(NamedTuple):
    """An input and its candidates.

    >>> pa, pat = Candidate("pa", Fraction(3), (0, 1)), Candidate("pat", Fraction(1), (1, 0))
    >>> [str(pair.erc) for pair in Tableau("/pat/", (pa, pat)).pairs]
    ['WL']
    """

    input: str
    candidates: tuple[Candidate, ...]
    weight: Fraction | None = None

    @property
    def frequency(self) -> Fraction:
        """How often the input occurs: its weight, or else the sum over its candidates."""
        if self.weight is not None:
            return self.weight
        return sum((candidate.frequency for candidate in self.attested), Fraction(0))

    @property
    def attested(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.frequency]

    @property
    def winner(self) -> Candidate | None:
        """The most frequent candidate, whatever the order of the rows.

        There is none if nothing is attested, or if several with different marks are equally most
        frequent. Of several with the same marks, it is the first in the alphabet.
        """
        attested = self.attested
        if len(attested) < 2:
            return attested[0] if attested else None
        most = max(candidate.frequency for candidate in attested)
        best = [candidate for candidate in attested if candidate.frequency == most]
        return min(best) if len({candidate.marks for candidate in best}) == 1 else None

    @property
    def pairs(self) -> list["Pair"]:
        """The winner against each other candidate, in order."""
        if (winner := self.winner) is None:
            return []
        losers = list(self.candidates)
        losers.remove(winner)
        return [Pair(self, winner, loser) for loser in losers]


class Pair(NamedTuple):
    """The comparison behind one ERC."""

    tableau: Tableau
    winner: Candidate
    loser: Candidate

    @property
    def erc(self) -> Erc:
        return compare(self.winner, self.loser)


def compare(winner: Candidate, loser: Candidate) -> Erc:
    """W where the loser has more marks, and L where it has fewer."""
    marks = zip(winner.marks, loser.marks, strict=True)
    return Erc("".join(["e" if w == l else "W" if w < l else "L" for w, l in marks]))


def optima(ranking: Ranking, tableau: Tableau) -> list[Candidate]:
    """The candidates that the ranking outputs. There are several only if their marks are equal."""
    ranked = [[candidate.marks[k] for k in ranking] for candidate in tableau.candidates]
    best = min(ranked)
    return [one for one, marks in zip(tableau.candidates, ranked, strict=True) if marks == best]


def is_own_error(theta: Vector, pair: Pair) -> bool:
    """Whether some refinement outputs the loser, and not the winner. This takes n! steps."""
    outputs = (optima(ranking, pair.tableau) for ranking in refinements(theta))
    return any(pair.loser in best and pair.winner not in best for best in outputs)
