"""The clauses that give formulas their meaning, and what each literal leaves to be decided."""

from collections import defaultdict
from collections.abc import Sequence

from proofs.checker.clauses import meaning
from proofs.checker.sums import compares
from proofs.checker.terms import BINDS, BOOL, Term
from proofs.explain.arithmetic import Arithmetic
from proofs.explain.budget import Budget
from proofs.explain.congruence import Congruence
from proofs.explain.sat import Sat

_CLAUSES = {"not": 2, "implies": 3, "=": 4, "ite": 4}  # how many give a connective its meaning
Choice = Sequence[int]  # literals, one of which must be made true


class Formulas:
    """A branch of an `ite` is looked at once it is taken, and a ≠ b is split only if need be."""

    def __init__(
        self, budget: Budget, sat: Sat, arithmetic: Arithmetic, congruence: Congruence
    ) -> None:
        self.choices: dict[int, list[Choice]] = defaultdict(
            list
        )  # of each literal, while it is true
        self._budget = budget
        self._sat = sat
        self._arithmetic = arithmetic
        self._congruence = congruence
        self._defined = 0
        self._followed = 0
        self._inside: dict[Term, list[Term]] = {}
        self._branches: dict[int, list[tuple[Term, int]]] = defaultdict(list)  # by condition
        self._split: set[int] = set()

    def define(self) -> None:
        """Take in the SAT solver's new atoms."""
        sat, forced = self._sat, self._arithmetic.forced
        while forced or self._defined < len(sat.atoms):
            if forced:
                self._trichotomy(forced.pop())
                continue
            v, term = self._defined, sat.atoms[self._defined]
            self._defined += 1
            if compares(term):
                self._arithmetic.register(v)
            elif term.op in (*_CLAUSES, "and", "or"):
                for k in range(_CLAUSES.get(term.op, len(term.args) + 1)):
                    choice = self._state(term, k)
                    self.choices[choice[0] ^ 1].append(choice)
                continue
            for part in self.inside(term):
                if part is not term and (part.sort == BOOL or part.op == "ite"):
                    p = sat.literal((part if part.sort == BOOL else part.args[0], True))
                    self.choices[2 * v].append((p, p ^ 1))
                    self.choices[2 * v + 1].append((p, p ^ 1))

    def retreat(self) -> None:
        self._followed = min(self._followed, len(self._sat.trail))

    def follow(self) -> None:
        sat = self._sat
        for p in sat.trail[self._followed :]:
            for term, k in self._branches.pop(p, ()):
                self._state(term, k)
            atom = sat.atoms[p >> 1]
            if p & 1 and atom.op == "=" and compares(atom) and not sat.by_sum(p):
                self._trichotomy(p ^ 1)
        self._followed = len(sat.trail)

    def inside(self, term: Term) -> list[Term]:
        """The unknowns and the `bool` pieces on which the value of an atom or a number depends.

        The branches of an `ite` are left out: the one that is taken comes in with an equation.
        """
        if term not in self._inside:
            below, own = list(term.args), [term]
            if applies := self._congruence.applies(term):
                below = self._congruence.cut(term)[1]
            elif term.op in ("symbol", "inv", "ite", *BINDS):
                below = []
            else:
                own = []
            found = [x for t in below for x in ([t] if t.sort == BOOL else self.inside(t))]
            self._budget.spend(4 + len(found))
            self._inside[term] = list(dict.fromkeys(found + own))
            if applies:
                self._congruence.register(term)
            elif term.op == "ite":
                for k in (0, 1):
                    self._await(self._sat.literal((term.args[0], k == 0)), term, k)
        return self._inside[term]

    def _await(self, condition: int, term: Term, k: int) -> None:
        if self._sat.true[condition]:
            self._state(term, k)
        else:
            self._branches[condition].append((term, k))

    def _trichotomy(self, equation: int) -> None:
        if equation not in self._split:
            self._split.add(equation)
            self.choices[equation ^ 1].append(self._state(self._sat.atoms[equation >> 1], 0))

    def _state(self, term: Term, k: int) -> Choice:
        literals = [self._sat.literal(p) for p in meaning(self._budget, term, k)]
        self._sat.state(literals, ("meaning", term, k))
        return literals
