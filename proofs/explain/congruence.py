"""Equal arguments give equal values: the clauses that say so, where they matter."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cache

from proofs.checker.clauses import pieces
from proofs.checker.polynomials import Monomial
from proofs.checker.terms import BINDS, BOOL, Term
from proofs.explain.arithmetic import Arithmetic
from proofs.explain.budget import Budget
from proofs.explain.sat import Sat


class Congruence:
    """In a `nonlinear` step nothing is an application, just as for the solver that decided it."""

    def __init__(self, budget: Budget, sat: Sat, arithmetic: Arithmetic, linear: bool) -> None:
        self._budget = budget
        self._sat = sat
        self._arithmetic = arithmetic
        self._linear = linear
        self._cuts: dict[Term, tuple[int, list[Term]]] = {}
        self._shapes: dict[Hashable, int] = {}
        self._users: dict[Monomial, list[Term]] = defaultdict(list)  # whose pieces hold each
        self._signatures: dict[Hashable, Term] = {}  # some are out of date
        self._stated: dict[tuple[Term, Term], list[int]] = {}

    def applies(self, term: Term) -> bool:
        if term.op == "*":
            return self._linear and all(arg.op != "number" for arg in term.args)
        return (
            self._linear and bool(term.args) and (term.op in ("symbol", "inv") or term.op in BINDS)
        )

    def cut(self, term: Term) -> tuple[int, list[Term]]:
        """A number for an application's function, and its pieces."""
        if term not in self._cuts:
            parts = [self.cut(a) if a.free else (-1 - (a.sort == BOOL), [a]) for a in term.args]
            remains = term.op, term.payload, *[shape for shape, _ in parts]
            found = [piece for _, inner in parts for piece in inner]
            self._budget.spend(len(found))
            self._cuts[term] = self._shapes.setdefault(remains, len(self._shapes)), found
        return self._cuts[term]

    def register(self, application: Term) -> None:
        numbers = [piece for piece in self.cut(application)[1] if piece.sort != BOOL]
        for monomial in dict.fromkeys(m for t in numbers for m in self._arithmetic.ring.of(t)):
            self._users[monomial].append(application)
        self._look_up(application)

    def follow(self, changed: list[Monomial]) -> None:
        """Relate the applications whose pieces the equations have just made equal."""
        for application in dict.fromkeys([t for x in changed for t in self._users[x]]):
            self._look_up(application)

    def broken(self, terms: Iterable[Term]) -> list[int]:
        """Relate the applications that the present values get wrong. Return equations of pieces."""

        @cache
        def value(term: Term) -> Hashable:
            if term.sort == BOOL:
                return self._sat.true[self._sat.literal((term, True))]
            return self._arithmetic.simplex.evaluate(self._arithmetic.ring.of(term))

        first: dict[Hashable, Term] = {}
        found = []
        for t in filter(self.applies, terms):
            function, arguments = self.cut(t)
            s = first.setdefault((function, *map(value, arguments)), t)
            if s is not t and value(s) != value(t):
                found += self._relate(s, t)
        return found

    def _signature(self, application: Term) -> Hashable:
        function, arguments = self.cut(application)
        of, reduce = self._arithmetic.ring.of, self._arithmetic.equations.reduce
        self._budget.spend(4 * len(arguments))
        return function, *[
            t if t.sort == BOOL else frozenset(reduce(of(t)).items()) for t in arguments
        ]

    def _look_up(self, t: Term) -> None:
        signature = self._signature(t)
        s = self._signatures.setdefault(signature, t)
        if s is not t and self._signature(s) == signature:
            self._relate(s, t)
        else:
            self._signatures[signature] = t

    def _relate(self, s: Term, t: Term) -> list[int]:
        def equal(pair: tuple[Term, Term]) -> int:
            return self._sat.literal((self._budget.apply("=", *pair), True))

        if (s, t) not in self._stated:
            given = self._stated[s, t] = self._stated[t, s] = [
                *map(equal, pieces(self._budget, s, t))
            ]
            self._sat.state([*[p ^ 1 for p in given], equal((s, t))], ("congruence", s, t))
        return self._stated[s, t]
