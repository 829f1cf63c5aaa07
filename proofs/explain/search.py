"""The search for a proof: assume the premises, deny the goal, learn clauses until one is empty.

Only what an assumed formula calls for is decided. When all is consistent so far, the values at hand
show what is missing: congruence, a split on an integer, or a product of inequalities.
"""

from math import gcd, lcm

from proofs.checker.clauses import Line
from proofs.checker.steps import Inference
from proofs.checker.sums import compares
from proofs.checker.terms import INT, Term
from proofs.explain.arithmetic import Arithmetic
from proofs.explain.budget import Budget, NoProof
from proofs.explain.congruence import Congruence
from proofs.explain.formulas import Choice, Formulas
from proofs.explain.integers import fractional
from proofs.explain.nonlinear import Nonlinear
from proofs.explain.sat import Clause, Sat


class Search:
    def __init__(self, budget: Budget, step: Inference) -> None:
        self._budget = budget
        self._linear = step.linear
        sat = self._sat = Sat(budget)
        arithmetic = self._arithmetic = Arithmetic(budget, sat, step.linear, _unit(step))
        self._congruence = Congruence(budget, sat, arithmetic, step.linear)
        self._formulas = Formulas(budget, sat, arithmetic, self._congruence)
        self._nonlinear = Nonlinear(budget, arithmetic)
        self._open: list[list[Choice]] = []  # the choices that were not met at each decision
        self._splits = 0
        sat.state([sat.literal((step.formula, False))], ("goal",))
        for k, premise in enumerate(step.premises):
            sat.state([sat.literal((premise, True))], ("premise", k))

    def run(self) -> tuple[Line, ...]:
        """The lines of a proof. Raises `NoProof`."""
        sat = self._sat
        while True:
            if not (false := self._propagate()):
                self._advance()
            elif (clause := sat.learn(false)).literals:
                self._arithmetic.retreat()
                self._formulas.retreat()
                del self._open[len(sat.levels) :]
            else:
                return tuple(map(_whole, sat.proof(clause)))

    def _propagate(self) -> Clause | None:
        sat = self._sat
        while True:
            self._formulas.define()
            if false := sat.propagate():
                return false
            self._formulas.follow()
            self._congruence.follow(self._arithmetic.follow())
            self._formulas.define()
            if sat.idle and self._arithmetic.consistent():
                return None

    def _advance(self) -> None:
        """Make a decision, or state a clause."""
        sat, true, activity = self._sat, self._sat.true, self._sat.activity
        recent = sat.trail[sat.levels[-1] :] if sat.levels else sat.trail
        choices = self._open[-1][:] if self._open else []
        choices += [choice for p in recent for choice in self._formulas.choices.get(p, ())]
        self._budget.spend(len(choices) + len(recent))
        choices = [choice for choice in choices if not any(map(true.__getitem__, choice))]
        choices = choices or (self._functions_and_integers() if self._linear else self._products())
        self._formulas.define()
        if sat.idle:
            free = [[p for p in choice if not true[p ^ 1]] for choice in choices]
            choice = max(
                free, key=lambda choice: max([activity[p >> 1] for p in choice], default=0)
            )
            if not choice or any(map(true.__getitem__, choice)):
                raise NoProof
            self._open.append(choices)
            sat.assign(max(choice, key=lambda p: (self._likely(p), activity[p >> 1])), None)

    def _likely(self, p: int) -> int:
        term, holds = self._sat.named(p)
        if term.op == "not":
            return self._likely(self._sat.literal((term.args[0], not holds)))
        return 2 * self._arithmetic.agrees(p) if compares(term) else 1

    def _functions_and_integers(self) -> list[Choice]:
        sat, ring, simplex = self._sat, self._arithmetic.ring, self._arithmetic.simplex
        atoms = [sat.atoms[p >> 1] for p in sat.trail]
        atoms = [t for t in atoms if compares(t) or self._congruence.applies(t)]
        parts = list(dict.fromkeys([x for t in atoms for x in self._formulas.inside(t)]))
        self._budget.spend(2 * len(atoms) + 8 * len(parts))
        equations = [p for p in self._congruence.broken(parts) if not sat.assigned(p)]
        if equations or not sat.idle:
            return [(p, p ^ 1) for p in equations]
        integers = {next(iter(ring.of(t))) for t in parts if t.sort == INT}
        combination = fractional(ring, simplex, integers, self._splits)
        if combination is None:
            raise NoProof
        self._splits += 1
        floor = simplex.evaluate(combination) // simplex.unit
        sides = self._arithmetic.term(combination), self._budget.number(floor)
        return self._split(self._budget.apply("<=", *sides), floor >= 0)

    def _products(self) -> list[Choice]:
        sat, facts = self._sat, self._arithmetic.facts
        found = self._nonlinear.examine({sat.named(p): facts[p] for p in sat.trail if p in facts})
        if isinstance(found, Term):
            return self._split(found, True)
        denied = [sat.literal(literal) ^ 1 for row in found for literal in row.literals]
        sat.state(denied, ("sum", *found))
        return []

    def _split(self, comparison: Term, first: bool) -> list[Choice]:
        p = self._sat.literal((comparison, first))
        return [(p, p ^ 1)]


def _unit(step: Inference) -> int:
    """A number so large that its inverse is negligible beside all that the step mentions."""
    queue = [*step.premises, step.formula]
    seen = set(queue)
    for term in queue:
        queue += [arg for arg in term.args if arg not in seen]
        seen.update(term.args)
    digits = max([len(term.payload) for term in queue if term.op == "number"], default=0)
    return 720720 << 48 + 8 * digits  # With many small factors, so that most values are whole.


def _whole(line: Line) -> Line:
    """A sum gets multipliers that are whole and coprime."""
    if line[0] != "sum":
        return line
    top = gcd(*[row.multiplier.numerator for row in line[1:]])
    bottom = lcm(*[row.multiplier.denominator for row in line[1:]])
    return "sum", *[row._replace(multiplier=row.multiplier * bottom // top) for row in line[1:]]
