"""The searches about one rule on consistent data, and the verdict that their evidence supports."""

from fractions import Fraction
from itertools import islice
from typing import final

from edra_core import Rule
from proofs.audit.budget import Job, Search
from proofs.audit.cone import refute
from proofs.audit.graph import Graph
from proofs.audit.results import (
    ByTheorem,
    Cases,
    DeadEnd,
    Exhaustion,
    Extreme,
    Lasso,
    Order,
    RuleAudit,
)
from proofs.audit.space import Space
from proofs.audit.walks import Unfinished, policies, walk

MAX_ORDER = 200_000
WALKS_FOR_EXTREMES = 300
WALKS_FOR_VERDICT = 3000


@final
class Inquiry:
    """The start must have an error.

    `always`, `never` and `endless` are proofs; `shortest` and `longest` are converging orders.
    """

    def __init__(self, rule: Rule, theorem: ByTheorem | None, space: Space, memory: int) -> None:
        self.rule, self.space, self.graph = rule, space, Graph(space, memory)
        self.always: ByTheorem | Exhaustion | None = theorem
        self.never: Cases | Exhaustion | None = None
        self.endless: Lasso | DeadEnd | None = None
        self.shortest: Order | None = None
        self.longest: Order | None = None
        self.exhausted = False
        self.walks, self.errors_seen = 0, 1
        self._walking = Job(f"{rule.name}: trying orders", self._walk())
        self._refuting = Job(f"{rule.name}: seeking multipliers", self._refute())
        self._exploring = Job(f"{rule.name}: visiting vectors", self._explore())

    @property
    def decided(self) -> bool:
        return bool(self.always or self.never or (self.endless and self.shortest is not None))

    def wanted(self) -> list[Job]:
        """Multipliers explain more than an exhaustion does, so they are sought even after one."""
        jobs = [self._walking, self._exploring] if self._is_open() else []
        return jobs if self.always or self.shortest is not None else [*jobs, self._refuting]

    def result(self) -> RuleAudit:
        converging = self.always or self.shortest is not None
        if (self.always and self.endless) or (self.never and converging):
            raise RuntimeError(f"the evidence about {self.rule.name} contradicts itself")
        if self.never:
            return RuleAudit(self.rule, "never", self.never)
        if self.always:
            most = self._most()
            bound = self.always.bound if isinstance(self.always, ByTheorem) else most.at_least
            fewest = self._fewest()
            return RuleAudit(self.rule, "converges", self.always, Fraction(bound), fewest, most)
        fewest_so_far = self._fewest() if converging else None
        if self.decided:
            return RuleAudit(self.rule, "depends-on-order", self.endless, None, fewest_so_far)
        return RuleAudit(
            self.rule, "undecided", self.endless, fewest=fewest_so_far, tried=self._tried()
        )

    def _is_open(self) -> bool:
        if self.never or self.exhausted:
            return False
        if not self.decided or self._fewest().exact is None:
            return True
        return bool(self.always) and self._most().exact is None

    def _fewest(self) -> Extreme:
        graph = self.graph
        if graph.shortest is not None:
            return Extreme(graph.depth, graph.depth, graph.shortest, graph.vectors_to_shortest)
        needed = max(1, graph.depth)
        if self.shortest is None:
            return Extreme(needed, None, None, None)
        vectors = graph.vectors if needed == len(self.shortest) else None
        return Extreme(needed, len(self.shortest), self.shortest, vectors)

    def _most(self) -> Extreme:
        at_least = max(self.graph.depth, self.errors_seen, len(self.longest or ()))
        if self.exhausted:
            return Extreme(at_least, at_least, self.longest, self.graph.vectors)
        at_most = int(self.always.bound) if isinstance(self.always, ByTheorem) else None
        return Extreme(at_least, at_most, self.longest, None)

    def _converged(self, order: Order) -> None:
        if self.shortest is None or len(order) < len(self.shortest):
            self.shortest = order
        if self.longest is None or len(order) > len(self.longest):
            self.longest = order

    def _errs_for_ever(self, proof: Lasso | DeadEnd) -> None:
        """Keep the proof that withholds no row, and among those the shortest."""
        self.endless = min(self.endless or proof, proof, key=lambda x: (_withholds(x), _length(x)))

    def _refute(self) -> Search[None]:
        self.never = (yield from refute(self.space, self.space.start)) or self.never

    def _explore(self) -> Search[None]:
        graph = self.graph
        for work in graph.explore():
            if graph.shortest is not None and self.shortest is None:
                self._converged(graph.shortest)
            yield work
        if graph.complete and graph.shortest is None:
            self.never = self.never or Exhaustion(graph.vectors)
        elif graph.complete or not (self.always or self.endless):
            found = yield from graph.longest()
            if isinstance(found, Lasso):
                self._errs_for_ever(found)
            elif graph.complete:
                self._converged(found)
                self.always, self.exhausted = self.always or Exhaustion(graph.vectors), True

    def _walk(self) -> Search[None]:
        for turn, policy in enumerate(islice(policies(self.space.rows), WALKS_FOR_VERDICT), 1):
            if self.decided and turn > WALKS_FOR_EXTREMES:
                return
            # Most runs are kept short, and ever fewer are allowed ever more errors.
            patience = max(512, 4 * self.space.n**2) * (turn & -turn)
            limit = MAX_ORDER if self.always else min(MAX_ORDER, patience)
            outcome = yield from walk(self.space, policy, limit)
            self.walks = turn
            if isinstance(outcome, Lasso):
                self._errs_for_ever(outcome)
            elif not isinstance(outcome, Unfinished):
                self._converged(outcome)
            elif self.always:
                self.errors_seen = max(self.errors_seen, len(outcome.order))
            elif self.shortest is not None and (not self.endless or _withholds(self.endless)):
                cases = yield from refute(self.space, outcome.theta)
                if cases:
                    self._errs_for_ever(DeadEnd(outcome.order, cases))

    def _tried(self) -> tuple[str, ...]:
        graph = self.graph
        tried = [
            "no theorem applies",
            f"{self.walks:,} orders were tried",
            f"{graph.vectors:,} vectors were reached before the "
            f"{'memory limit' if graph.full else 'budget'} stopped the search",
        ]
        if self.shortest is None:
            tried.append(f"no order converges in fewer than {self._fewest().at_least:,} errors")
            outcome = "found none" if self._refuting.finished else "did not end within the budget"
            tried.append(f"the search for multipliers {outcome}")
        return tuple(tried)


def _withholds(proof: Lasso | DeadEnd) -> bool:
    return isinstance(proof, Lasso) and bool(proof.withheld)


def _length(proof: Lasso | DeadEnd) -> int:
    return len(proof.prefix) + (len(proof.cycle) if isinstance(proof, Lasso) else 0)
