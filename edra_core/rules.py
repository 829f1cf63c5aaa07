"""Re-ranking rules: demote some loser-preferrers by 1, and promote the winner-preferrers."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Protocol, Self, TypeVar, final

from edra_core.erc import Erc, Matrix
from edra_core.errors import InputError
from edra_core.ranking import Vector, undominated
from edra_core.support.promotion import Promotion


class _Subtracts(Protocol):
    def __sub__(self, other: Any, /) -> Self: ...


Number = TypeVar("Number", bound=_Subtracts)


class Reranking(Protocol):
    """What a learner does at an error: a `Rule`, or `edcd.EDCD`.

    The reference learner calls `check`, `demoted` and `update`. The fast ones use the rest.
    """

    @property
    def name(self) -> str: ...
    @property
    def demote(self) -> str: ...
    def check(self, matrix: Matrix) -> None: ...
    def demoted(self, theta: Vector, erc: Erc) -> tuple[int, ...]: ...
    def update(self, theta: Vector, erc: Erc) -> tuple[Fraction, ...]: ...
    def amounts(self, matrix: Matrix) -> dict[tuple[int, int], Fraction]: ...
    def lowered(self, value: Number, best: Number, one: int) -> Number: ...


@final
@dataclass(frozen=True, slots=True, init=False)
class Rule:
    """A promotion amount, and which loser-preferrers are demoted: `undominated` or `all`."""

    promote: Promotion
    demote: str
    name: str

    def __init__(self, promote: str, *, demote: str = "undominated", name: str = "") -> None:
        if demote not in ("undominated", "all"):
            raise InputError(f"cannot demote {demote!r}; choose undominated or all")
        object.__setattr__(self, "promote", Promotion(promote))
        object.__setattr__(self, "demote", demote)
        described = promote if demote == "undominated" else f"{promote}, demoting all"
        object.__setattr__(self, "name", name or described)

    def demoted(self, theta: Vector, erc: Erc) -> tuple[int, ...]:
        """The columns that an error on this ERC demotes."""
        return erc.losers if self.demote == "all" else undominated(theta, erc)

    def update(self, theta: Vector, erc: Erc) -> tuple[Fraction, ...]:
        """The ranking vector after an error on this ERC."""
        demoted = self.demoted(theta, erc)
        values = list(theta)
        for k in demoted:
            values[k] -= 1
        for k in erc.winners:
            values[k] += self.promote(len(demoted), len(erc.winners))
        return tuple(values)

    def lowered(self, value: Number, best: Number, one: int) -> Number:
        """Where a demoted value goes, given the best W's, on a scale where 1 is `one`."""
        return value - one

    def check(self, matrix: Matrix) -> None:
        """Refuse a promotion that is negative or undefined for an update that a row allows."""
        self.amounts(matrix)

    def amounts(self, matrix: Matrix) -> dict[tuple[int, int], Fraction]:
        """The promotion for each (l, w) that an update on some row allows."""
        amounts, seen = {}, set()
        for number, row in enumerate(matrix, 1):
            most, w = len(row.losers), len(row.winners)
            if most and w and (most, w) not in seen:
                seen.add((most, w))
                try:
                    for l in range(most if self.demote == "all" else 1, most + 1):
                        if (l, w) not in amounts:
                            amounts[l, w] = self.promote(l, w)
                except InputError as error:
                    raise InputError(f"row {number}: {error}") from None
        return amounts


RULES: Mapping[str, Rule] = MappingProxyType(
    {
        rule.name: rule
        for rule in (
            Rule("0", name="demotion"),  # (73)
            Rule("l/(w+1)", name="calibrated"),  # (76)
            Rule("l/w", name="borderline"),  # (94)
            Rule("1", demote="all", name="gla"),  # the rule behind (102)
        )
    }
)
