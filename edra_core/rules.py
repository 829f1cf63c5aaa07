"""Learners: what counts as an error, and what an error changes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType
from typing import final

from edra_core.erc import Erc, Matrix
from edra_core.errors import InputError
from edra_core.ranking import Vector, is_error, undominated
from edra_core.support.promotion import Promotion


class Learner(ABC):
    """A subclass with a `name` and an `update` can be run, sampled and audited."""

    name: str
    relative = False
    """Whether adding one number to all the values changes nothing that it does."""

    def is_error(self, theta: Vector, erc: Erc) -> bool:
        """This is asked only of an ERC that has an L."""
        return is_error(theta, erc)

    @abstractmethod
    def update(self, theta: Vector, erc: Erc) -> tuple[Fraction, ...]:
        """The ranking vector after an error on this ERC. It depends on nothing else."""

    def check(self, matrix: Matrix) -> None:  # noqa: B027
        """Refuse a matrix on which some update is not defined."""

    def always_converges(self, matrix: Matrix) -> bool:
        """Whether a theorem says that every run converges, if the matrix is consistent."""
        return False


@final
@dataclass(frozen=True, slots=True, init=False, repr=False)
class Rule(Learner):
    """Demote the `undominated` loser-preferrers, or `all`, by 1, and promote each W."""

    promote: Promotion
    demote: str
    name: str
    relative = True

    def __init__(self, promote: str, *, demote: str = "undominated", name: str = "") -> None:
        if demote not in ("undominated", "all"):
            raise InputError(f"cannot demote {demote!r}; choose undominated or all")
        if not isinstance(promote, str):
            raise InputError(f"the promotion {promote!r} is no text; write it as in Rule('1/2')")
        object.__setattr__(self, "promote", Promotion(promote))
        object.__setattr__(self, "demote", demote)
        described = promote if demote == "undominated" else f"{promote}, demoting all"
        object.__setattr__(self, "name", name or described)

    def demoted(self, theta: Vector, erc: Erc) -> tuple[int, ...]:
        """The columns that an error on this ERC demotes."""
        return erc.losers if self.demote == "all" else undominated(theta, erc)

    def update(self, theta: Vector, erc: Erc) -> tuple[Fraction, ...]:
        demoted = self.demoted(theta, erc)
        values = list(theta)
        for k in demoted:
            values[k] -= 1
        for k in erc.winners:
            values[k] += self.promote(len(demoted), len(erc.winners))
        return tuple(values)

    def check(self, matrix: Matrix) -> None:
        """Refuse a promotion that is negative or undefined for an update that a row allows."""
        self.amounts(matrix)

    def always_converges(self, matrix: Matrix) -> bool:
        """By Theorem 3, or by `demote-all.bound`."""
        amounts = self.amounts(matrix).items()
        return all(p * w <= (1 if self.demote == "all" else l) for (l, w), p in amounts)

    def __repr__(self) -> str:
        return f"Rule({self.promote.text!r}, demote={self.demote!r}, name={self.name!r})"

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


@final
@dataclass(frozen=True, slots=True)
class Edcd(Learner):
    """Error-Driven Constraint Demotion (after Tesar and Smolensky 1998), with no pooling of marks.

    Each undominated L moves to 1 below the best W, or falls by 1 if there is no W. From zeros, a
    constraint with s strata above it has the value −s.

    >>> [str(value) for value in EDCD.update([Fraction(0)] * 3, Erc("WLe"))]
    ['0', '-1', '0']
    """

    name = "edcd"
    relative = True

    def update(self, theta: Vector, erc: Erc) -> tuple[Fraction, ...]:
        values = list(theta)
        for k in undominated(theta, erc):
            values[k] = max((theta[h] for h in erc.winners), default=theta[k]) - 1
        return tuple(values)

    def always_converges(self, matrix: Matrix) -> bool:
        """By `edcd.floors`."""
        return True


EDCD = Edcd()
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
NAMED: Mapping[str, Learner] = MappingProxyType({**RULES, EDCD.name: EDCD})


def rule_named(rule: Learner | str) -> Learner:
    """The learner of this name, in any letter case. A learner stands for itself."""
    if isinstance(rule, Learner):
        return rule
    if isinstance(rule, str) and rule.casefold() in NAMED:
        return NAMED[rule.casefold()]
    raise InputError(
        f"there is no rule {rule!r}; choose {', '.join(NAMED)}, or give your own with --promote, "
        "which in Python is Rule('l/(2*w)')"
    )
