"""Unit propagation and clause learning, with a line of proof for each clause.

A literal here is 2v for the variable v, and 2v + 1 for its denial.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple, cast

from proofs.checker.clauses import Line
from proofs.checker.sums import Literal
from proofs.checker.terms import Term
from proofs.explain.budget import Budget


class Clause(NamedTuple):
    literals: list[int]  # the first two are watched
    line: int


class Sat:
    def __init__(self, budget: Budget) -> None:
        self.atoms: list[Term] = []
        self.true: list[bool] = []  # by literal
        self.activity: list[int] = []  # by variable: the last conflict that it took part in
        self.trail: list[int] = []
        self.levels: list[int] = []  # where each decision stands in the trail
        self.conflicts = 0
        self._budget = budget
        self._lines: list[Line] = []
        self._watches: list[list[Clause]] = []
        self._level: dict[int, int] = {}
        self._reason: dict[int, Clause | None] = {}
        self._units: dict[int, int] = {}  # the line that proves what holds before any decision
        self._head = 0
        self._variables: dict[Term, int] = {}
        self._waiting: deque[tuple[Clause, bool]] = deque()  # each with whether it is new
        # By level, the clauses that propagated on arrival, and may do so at a lower level too.
        self._late: dict[int, list[Clause]] = defaultdict(list)

    def literal(self, literal: Literal) -> int:
        atom, holds = literal
        if atom not in self._variables:
            self._variables[atom] = len(self.atoms)
            self.atoms.append(atom)
            self.activity.append(0)
            self.true += [False, False]
            self._watches += [[], []]
        return 2 * self._variables[atom] + (not holds)

    def named(self, literal: int) -> Literal:
        return self.atoms[literal >> 1], not literal & 1

    def assigned(self, literal: int) -> bool:
        return self.true[literal] or self.true[literal ^ 1]

    def by_sum(self, literal: int) -> bool:
        """Whether arithmetic made it true."""
        reason = self._reason[literal >> 1]
        return reason is not None and self._lines[reason.line][0] == "sum"

    def state(self, literals: Iterable[int], line: Line) -> None:
        """Take in the clause of a line, at the next propagation."""
        self._waiting.append((self._clause(literals, line), True))

    @property
    def idle(self) -> bool:
        return not self._waiting and self._head == len(self.trail)

    def assign(self, literal: int, reason: Clause | None) -> None:
        """With no reason, it is a decision."""
        v = literal >> 1
        if reason is None:
            self.levels.append(len(self.trail))
        self._reason[v] = reason
        if reason and not self.levels:
            cited = [self._units[p >> 1] for p in reason.literals if p != literal]
            self._units[v] = self._chain([literal], [*cited, reason.line]).line
        self.true[literal] = True
        self._level[v] = len(self.levels)
        self.trail.append(literal)

    def propagate(self) -> Clause | None:
        """Return a clause that has become false, if any."""
        true = self.true
        while self._waiting:
            if conflict := self._admit(*self._waiting.popleft()):
                return conflict
        while self._head < len(self.trail):
            false = self.trail[self._head] ^ 1
            self._head += 1
            watching, self._watches[false] = self._watches[false], []
            self._budget.spend(4 + len(watching))
            for position, clause in enumerate(watching):
                literals = clause.literals
                if literals[0] == false:
                    literals[0], literals[1] = literals[1], false
                if not true[literals[0]]:
                    for k in range(2, len(literals)):
                        if not true[literals[k] ^ 1]:
                            literals[1], literals[k] = literals[k], false
                            break
                    else:
                        if true[literals[0] ^ 1]:
                            self._watches[false] += watching[position:]
                            return clause
                        self.assign(literals[0], clause)
                self._watches[literals[1]].append(clause)
        return None

    def _retreat(self, level: int) -> None:
        if level < len(self.levels):
            for undone in range(level + 1, len(self.levels) + 1):
                self._waiting += [(clause, False) for clause in self._late.pop(undone, ())]
            self._head = self.levels[level]
            for literal in self.trail[self._head :]:
                self.true[literal] = False
            del self.trail[self._head :], self.levels[level:]

    def learn(self, conflict: Clause) -> Clause:
        """Return what a false clause teaches, and unless that is empty go back to apply it."""
        self.conflicts += 1
        top = max([self._level[p >> 1] for p in conflict.literals], default=0)
        seen: set[int] = set()
        learnt, units, used = [], [], [conflict.line]
        pending, position, reason = 0, len(self.trail), conflict
        while True:
            self._budget.spend(len(reason.literals))
            for p in reason.literals:
                if (v := p >> 1) not in seen:
                    seen.add(v)
                    self.activity[v] = self.conflicts
                    if self._level[v] == top:
                        pending += 1
                    elif self._level[v]:
                        learnt.append(p)
                    else:
                        units.append(self._units[v])
            if not pending:
                return self._chain([], used[::-1])
            position -= 1
            while (v := self.trail[position] >> 1) not in seen or self._level[v] != top:
                position -= 1
            pending -= 1
            if top and not pending:
                clause = self._chain([self.trail[position] ^ 1, *learnt], units + used[::-1])
                self._retreat(max([self._level[p >> 1] for p in learnt], default=0))
                self._waiting.appendleft((clause, True))
                return clause
            reason = cast(Clause, self._reason[v])
            used.append(reason.line)

    def proof(self, last: Clause) -> tuple[Line, ...]:
        """The lines that the last one needs."""
        needed = {last.line}
        for k in range(last.line, -1, -1):
            if k in needed and self._lines[k][0] == "chain":
                needed.update(self._lines[k][2])
        place = {k: new for new, k in enumerate(sorted(needed))}
        return tuple(
            ("chain", tuple(map(self.named, line[1])), tuple([place[k] for k in line[2]]))
            if line[0] == "chain"
            else line
            for line in map(self._lines.__getitem__, place)
        )

    def _admit(self, clause: Clause, new: bool) -> Clause | None:
        literals, true = clause.literals, self.true
        self._budget.spend(4 + len(literals))
        if new and len(literals) > 1:
            literals.sort(key=lambda p: -self._level[p >> 1] if true[p ^ 1] else -len(true))
            self._watches[literals[0]].append(clause)
            self._watches[literals[1]].append(clause)
        left = [p for p in literals if not true[p ^ 1]]
        if len(left) < 2:
            self._late[len(self.levels)].append(clause)
        if len(left) == 1 and not true[left[0]]:
            self.assign(left[0], clause)
        return None if left else clause

    def _clause(self, literals: Iterable[int], line: Line) -> Clause:
        self._lines.append(line)
        return Clause(list(dict.fromkeys(literals)), len(self._lines) - 1)

    def _chain(self, literals: list[int], cited: list[int]) -> Clause:
        if len(cited) == 1:
            return Clause(literals, cited[0])
        return self._clause(literals, ("chain", tuple(literals), tuple(cited)))
