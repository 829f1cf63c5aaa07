"""Implications (after Anttila and Andrus): each language with one mapping has another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proofs.audit.typology.contest import Pick


class Universals(NamedTuple):
    """The mappings that can win, in `groups` that are found in just the same languages.

    `languages[g]` has a bit for each language with group g, and `implied[g]` has the other groups
    that all of those have. `everywhere` is the group that every language has, if there is one.
    """

    groups: Sequence[Sequence[Pick]]
    languages: Sequence[int]
    implied: Sequence[frozenset[int]]
    everywhere: int | None

    def pairs(self) -> Iterator[tuple[Pick, Pick]]:
        """Every implication, in file order."""
        after = [
            sorted(pick for other in (g, *implied) for pick in self.groups[other])
            for g, implied in enumerate(self.implied)
        ]
        for first, g in sorted((pick, g) for g, group in enumerate(self.groups) for pick in group):
            yield from ((first, second) for second in after[g] if second != first)

    def covers(self) -> list[tuple[int, int]]:
        """The implications between groups that follow from no others, and are not trivial."""
        return [
            (g, other)
            for g, implied in enumerate(self.implied)
            for other in sorted(implied.difference(*(self.implied[h] for h in implied)))
            if other != self.everywhere
        ]

    def membership(self, g: int, count: int) -> NDArray[np.uint8]:
        """1 for each of so many languages that has the group."""
        packed = np.frombuffer(self.languages[g].to_bytes(count // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=count, bitorder="little")


def find_universals(winners: Sequence[Sequence[int]]) -> Universals:
    """What a group implies is among the groups of any one language that has it."""
    groups: dict[int, list[Pick]] = {}
    for j, column in enumerate(np.array(winners, np.int32).T):
        for c in np.unique(column).tolist():
            bits = np.packbits(column == c, bitorder="little").tobytes()
            groups.setdefault(int.from_bytes(bits, "little"), []).append((j, c))
    sets = list(groups)
    home = {pick: g for g, group in enumerate(groups.values()) for pick in group}
    implied = [
        frozenset(
            other
            for other in {home[pick] for pick in enumerate(winners[bits.bit_length() - 1])} - {g}
            if bits & sets[other] == bits
        )
        for g, bits in enumerate(sets)
    ]
    everywhere = next((g for g, bits in enumerate(sets) if bits.bit_count() == len(winners)), None)
    return Universals(list(groups.values()), sets, implied, everywhere)
