"""The comparisons of a search, as bounds and as equations."""

from collections import defaultdict
from functools import reduce

from proofs.checker.polynomials import Monomial, Number, Polynomial, Polynomials
from proofs.checker.sums import Row, signed
from proofs.checker.terms import Term
from proofs.explain.budget import Budget
from proofs.explain.equations import Equations
from proofs.explain.sat import Sat
from proofs.explain.simplex import Bound, Conflict, Simplex, clash


def holds(value: Number, sign: str) -> bool:
    return value > 0 if sign == ">" else value >= 0 if sign == ">=" else value == 0


class Arithmetic:
    """Follows the SAT solver's trail, and states clauses on what the comparisons there rule out."""

    def __init__(self, budget: Budget, sat: Sat, linear: bool, unit: int) -> None:
        self.ring = Polynomials(budget, linear)
        self.simplex = Simplex(budget, unit)
        self.equations = Equations(budget)
        self.facts: dict[int, tuple[Polynomial, str]] = {}  # what each literal says
        self.forced: list[int] = []  # literals that are equations, and follow from other ones
        self._budget = budget
        self._sat = sat
        self._bounds: dict[int, list[Bound]] = {}  # by literal
        self._rivals: dict[tuple[int, int], list[Bound]] = defaultdict(list)  # by variable and side
        self._mentions: dict[Monomial, list[int]] = defaultdict(list)  # the atoms that hold each
        self._marks: list[tuple[int, int]] = []  # the state before each literal of the trail

    def register(self, v: int) -> None:
        """Take in an atom that compares numbers."""
        for p in [2 * v] if self._sat.atoms[v].op == "=" else [2 * v, 2 * v + 1]:
            self.facts[p] = signed(self.ring, self._sat.named(p))
        if not any(self.facts[2 * v][0]):
            self._decide(v)
            return
        for monomial in filter(None, self.facts[2 * v][0]):
            self._mentions[monomial].append(v)
        decided = self._decide(v)
        for p in filter(self.facts.__contains__, (2 * v, 2 * v + 1)):
            self._bounds[p] = self.simplex.bounds(*self.facts[p], p)
            for bound in self._bounds[p]:
                self._rivals[bound.variable, bound.side].append(bound)
                held = self.simplex.held[-bound.side].get(bound.variable)
                decided = decided or bool(held and self._state(clash(held, bound)))

    def agrees(self, p: int) -> bool:
        """Whether a literal, which compares numbers, is true of the present values."""
        polynomial, sign = self.facts.get(p) or self.facts[p ^ 1]
        return holds(self.simplex.evaluate(polynomial), sign) == (p in self.facts)

    def retreat(self) -> None:
        length = len(self._sat.trail)
        if length < len(self._marks):
            self.simplex.restore(self._marks[length][0])
            self.equations.restore(self._marks[length][1])
            del self._marks[length:]

    def follow(self) -> list[Monomial]:
        """Catch up with the trail, or stop at a conflict. Return what equations have changed."""
        sat, changed = self._sat, []
        for p in sat.trail[len(self._marks) :]:
            self._marks.append((self.simplex.mark(), self.equations.mark()))
            if p in self._bounds:
                polynomial, sign = self.facts[p]
                if not any(self.equations.reduce(polynomial)):
                    if self._refute(p):
                        break
                elif any(map(self._require, self._bounds[p])):
                    break
                elif sign == "=":
                    changed += self.equations.add(polynomial, p)
        changed = list(dict.fromkeys(changed))
        for v in dict.fromkeys([v for monomial in changed for v in self._mentions[monomial]]):
            if not sat.assigned(2 * v):
                self._decide(v)
        return changed

    def consistent(self) -> bool:
        return not self._state(self.simplex.check())

    def term(self, polynomial: Polynomial) -> Term:
        """A term that multiplies out to the polynomial. A whole sum of `int`s is an `int`."""
        terms, parts = self._budget, []
        for monomial, c in sorted(polynomial.items()):
            factors = [terms.number(c)] * (c != 1 or not monomial)
            factors += [self.ring.unknowns[x] for x in monomial]
            parts.append(reduce(lambda a, b: terms.apply("*", a, b), factors))
        while len(parts) > 1:  # In pairs, so that the term is shallow.
            pairs = [parts[k : k + 2] for k in range(0, len(parts), 2)]
            parts = [terms.apply("+", *pair) if pair[1:] else pair[0] for pair in pairs]
        return parts[0] if parts else terms.number(0)

    def _require(self, bound: Bound) -> bool:
        """Return whether there is a conflict."""
        if self._state(self.simplex.require(bound)):
            return True
        if self.simplex.held[bound.side][bound.variable] is bound:
            rivals = self._rivals[bound.variable, -bound.side]
            self._budget.spend(4 + len(rivals) // 2)
            for rival in rivals:
                if not self._sat.assigned(rival.tag):
                    self._state(clash(bound, rival))
        return False

    def _decide(self, v: int) -> bool:
        """Return whether the equations settle an atom."""
        if any(self.equations.reduce(self.facts[2 * v][0])):
            return False
        if not any(self._refute(p) for p in (2 * v, 2 * v + 1) if p in self.facts):
            self.forced += [2 * v] * (2 * v + 1 not in self.facts)
        return True

    def _refute(self, p: int) -> bool:
        """Return whether a literal is false, where the equations make its polynomial constant."""
        polynomial, sign = self.facts[p]
        constant = self.equations.reduce(polynomial).get((), 0)
        if holds(constant, sign):
            return False
        way = -1 if constant > 0 else 1
        multiples = self.equations.multiples(polynomial)
        return self._state([(p, way), *[(q, way * c) for q, c in multiples.items()]])

    def _state(self, conflict: Conflict | None) -> bool:
        if conflict:
            self._budget.spend(8 * len(conflict))
            rows = [Row(multiplier, (self._sat.named(p),)) for p, multiplier in conflict]
            self._sat.state([p ^ 1 for p, _ in conflict], ("sum", *rows))
        return bool(conflict)
