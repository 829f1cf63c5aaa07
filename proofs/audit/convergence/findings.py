"""What the searches have shown about one learner, and the verdict that follows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import final

from edra_core import Learner
from proofs.audit.budget import Search
from proofs.audit.convergence.result import Evidence, Extreme, Order, RuleAudit
from proofs.audit.convergence.space import StateSpace


@final
class Findings:
    """The start must have an error.

    `always`, `never` and `endless` are proofs; `shortest` and `longest` are converging orders.
    A search of `searched` vectors shows that `needed` errors are needed. Some order makes `seen`
    errors, and `most` is the most errors, once a search has settled that.
    """

    def __init__(self, rule: Learner, space: StateSpace, theorem: Evidence | None) -> None:
        self.rule, self.space = rule, space
        self.always: Evidence | None = theorem
        self.never: Evidence | None = None
        self.endless: Evidence | None = None
        self.shortest: Order | None = None
        self.longest: Order | None = None
        self.needed = self.searched = self.seen = 1
        self.most: Extreme | None = None

    def converged(self, order: Order) -> None:
        if self.shortest is None or len(order) < len(self.shortest):
            self.shortest = order
        if self.longest is None or len(order) > len(self.longest):
            self.longest = order

    def errs_for_ever(self, proof: Evidence) -> None:
        """Keep the proof that withholds no row, and among those the shortest."""
        self.endless = min(self.endless or proof, proof, key=lambda x: (not x.fair, _length(x)))

    @property
    def decided(self) -> bool:
        return bool(self.always or self.never or (self.endless and self.shortest is not None))

    @property
    def fair_decided(self) -> bool:
        return bool(self.always or self.never or (self.endless and self.endless.fair))

    @property
    def most_is_open(self) -> bool:
        return bool(self.always) and self._most().exact is None

    @property
    def is_open(self) -> bool:
        """Whether the verdict or an extreme is still to be found."""
        if self.never:
            return False
        return not self.decided or self._fewest().exact is None or self.most_is_open

    def result(self, tried: tuple[str, ...]) -> RuleAudit:
        converging = self.always or self.shortest is not None
        most = self._most()
        exceeded = most.at_most is not None and max(most.at_least, self.seen) > most.at_most
        if (self.always and self.endless) or (self.never and converging) or exceeded:
            raise RuntimeError(f"the evidence about {self.rule.name} contradicts itself")
        if self.never:
            return RuleAudit(self.rule, "never", self.never)
        fewest = self._fewest() if converging else None
        if self.always:
            bound = Fraction(most.at_most or 0)
            return RuleAudit(self.rule, "converges", self.always, bound, fewest, most)
        if self.decided:
            return RuleAudit(self.rule, "depends-on-order", self.endless, None, fewest)
        return RuleAudit(self.rule, "undecided", self.endless, fewest=fewest, tried=tried)

    def _fewest(self) -> Extreme:
        if self.shortest is None:
            return Extreme(self.needed, None, None, None)
        vectors = self.searched if self.needed == len(self.shortest) else None
        return Extreme(self.needed, len(self.shortest), self.shortest, vectors)

    def _most(self) -> Extreme:
        at_least = max(self.needed, self.seen, len(self.longest or ()))
        potential = self.always and self.always.potential
        at_most = int(potential.bound) if potential else None
        return self.most or Extreme(at_least, at_most, self.longest, None)


def _length(proof: Evidence) -> int:
    return sum(len(order) for name, order in proof.orders.items() if name != "withheld")


class Method(ABC):
    """A search. It knows of the others only through the findings that they share.

    `activity` names it in a progress bar. It gets work by its `share`, which may change. One that
    `needs_rule` is not tried on a learner whose updates depend on more than the Ls demoted.
    """

    activity: str
    share = 1
    needs_rule = True

    def __init__(self, found: Findings, memory: int) -> None:
        self.found, self.space, self.memory = found, found.space, memory

    @abstractmethod
    def wanted(self) -> bool:
        """Whether it could add to what is found so far."""

    @abstractmethod
    def search(self) -> Search[None]:
        """Add to the findings, in about `memory` bytes. It may be left at any yield."""

    def tried(self) -> Iterable[str]:
        """What it did, for a verdict that stays undecided."""
        return ()
