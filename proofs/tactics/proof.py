"""Proofs as a few named steps, each citing what it follows from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Unpack, final

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import Effort, NotShown, OutOfResources
from proofs.kernel.terms import BINDS, BOOL, INT, Refused, Term, expand, make
from proofs.language import And, Expr, Implies, Value, lift
from proofs.language.expressions import symbol_of
from proofs.language.quotients import divides, is_guarded
from proofs.tactics.chains import overall, read_links, related
from proofs.tactics.citing import Substitution, mapping_for
from proofs.tactics.facts import Fact, Hints, Index, Reason, Step
from proofs.tactics.failure import Assertion, Failure, StepFailed
from proofs.tactics.goals import Goal
from proofs.tactics.places import defined_at, here, raised_at
from proofs.tactics.probe import Probe
from proofs.tactics.routine import routinely, solve
from proofs.tactics.shapes import as_cleared, closed_parts, visible
from proofs.verdict.lemmas import Lemma

Case = tuple[Literal["base", "step"], Index]
CONCLUSION = "the conclusion"


@final
@dataclass(slots=True)
class Prover:
    """Proves each lemma when it is first needed, and remembers it."""

    effort: Effort = field(default_factory=Effort)
    theorems: dict[Lemma, Theorem] = field(default_factory=dict)
    steps: dict[Lemma, list[Step]] = field(default_factory=dict)
    _begun: set[Lemma] = field(default_factory=set)

    def prove(self, lemma: Lemma) -> Theorem:
        if lemma in self._begun:
            raise StepFailed(f"{lemma.id}: its proof needs itself")
        if lemma not in self.theorems:
            self._begun.add(lemma)
            try:
                self.theorems[lemma] = self._derive(lemma)
            finally:
                self._begun.remove(lemma)
        return self.theorems[lemma]

    def _derive(self, lemma: Lemma) -> Theorem:
        steps = self.steps[lemma] = []
        proof = Proof(self, lemma, steps, Probe(), lemma.hypotheses)
        try:
            last = lemma.proof(proof)
        except Refused as error:
            raise StepFailed(f"{raised_at(error) or lemma.id}: {error}") from error
        if not isinstance(last, Fact):
            raise StepFailed(f"{lemma.id}: the proof must end with `return proof.qed(…)`")
        if rules.formula_of(last.theorem) is not expand(lemma.formula.term):
            try:
                last = proof.qed(by=[last])
            except StepFailed as error:
                name = "the conclusion, as the proof ends with another statement"
                step = Assertion(name, lemma.then, defined_at(lemma.proof), (), ())
                failure = error.failure and replace(error.failure, step=step)
                raise StepFailed(f"{lemma.id}: {name}", failure) from None
        return last.theorem


@dataclass(frozen=True, slots=True, eq=False)
class Proof:
    """A place in a proof. Each step is a theorem: the assumptions here imply its formula."""

    _prover: Prover
    _lemma: Lemma
    _steps: list[Step]
    _probe: Probe
    _assumed: tuple[Expr, ...]
    _indices: tuple[Index, ...] = ()

    @property
    def hypotheses(self) -> tuple[Expr, ...]:
        """All that is assumed here, to cite at once."""
        return self._assumed

    def fix(self, variable: Expr, *, below: Value) -> "Proof":
        """The place where `variable` is any index of the range."""
        index = index_of(variable, below)
        inner = self.assume(variable >= 0, variable < below)
        return replace(inner, _indices=(*self._indices, index))

    def assume(self, *conditions: Expr) -> "Proof":
        """The place where these hold too."""
        return replace(self, _assumed=(*self._assumed, *map(_formula, conditions)))

    def cite(self, lemma: Lemma, values: Substitution | None = None, /, **named: Any) -> Fact:
        """A lemma or a claim, with these values for its variables and functions."""
        if not isinstance(lemma, Lemma):
            raise Refused("`cite` takes a claim or a lemma; put a step straight into `by`")
        mapping = mapping_for(lemma, {**(values or {}), **named})
        theorem = self._prover.prove(lemma)
        return Fact(rules.instance(theorem, mapping) if mapping else theorem)

    def have(self, name: str, formula: Expr, **hints: Unpack[Hints]) -> Fact:
        """A step by logic and arithmetic. Sums are compared term by term."""
        hints = _checked(name, formula, hints)
        theorem, method = self._solved(self._goal(self._given(formula), hints), name, formula)
        return self._record(name, formula, method, theorem, self._indices)

    def qed(self, name: str = CONCLUSION, **hints: Unpack[Hints]) -> Fact:
        """The last step, whose formula is the conclusion."""
        return self.have(name, self._lemma.then, **hints)

    def calc(self, first: Value, *links: tuple[Any, ...], **hints: Unpack[Hints]) -> Fact:
        """A chain of comparisons. Each link is (name, relation, next term, reason, …)."""
        chain, shared = read_links(links), list(hints.get("by", ()))
        whole = related(lift(first), overall(chain), chain[-1].term)
        facts = []
        for before, link in zip([first, *(link.term for link in chain)], chain, strict=False):
            own: Hints = {**hints, "by": [*link.reasons, *shared]}
            formula = related(lift(before), link.relation, link.term)
            facts.append(self.have(link.name, formula, **own))
        return facts[0] if len(facts) == 1 else self._joined(whole, facts)

    def _joined(self, whole: Expr, links: list[Fact]) -> Fact:
        goal = self._goal(self._given(whole), {"by": links})
        return Fact(self._solved(goal, "the whole chain", whole)[0], self._indices)

    def in_one_step(self) -> Fact:
        """The conclusion from all the hypotheses; by algebra, if it is about plain numbers."""
        whole = expand(self._lemma.formula.term)
        try:
            return self.qed(by=self._assumed)
        except StepFailed as error:
            if error.failure and error.failure.goal.exhausted:
                raise StepFailed(
                    f"{self._lemma.id}: the solver reached its resource limit"
                ) from None
        if not any(closed_parts(whole, op) for op in BINDS) and not any(
            s.arity for s in whole.symbols
        ):
            try:
                return self.qed(by=[self.algebra(self._lemma.then, given=self._assumed)])
            except StepFailed:
                pass
        advice = "it has no proof, and one step is not enough; write one, citing THEOREMS"
        raise StepFailed(f"{self._lemma.id}: {advice}")

    def induct(
        self, name: str, formula: Expr, *, on: Expr, upto: Value, **hints: Unpack[Hints]
    ) -> Fact:
        """A step for each value of `on` from 0 to `upto`. `.at(x)` picks one of them."""
        hints, index = _checked(name, formula, hints), index_of(on, upto, inclusive=True)
        claim = Implies(And(*self._assumed, on <= upto), formula).term
        base, step = self._goal(claim, hints).cases(index)
        first, _ = self._solved(base, name, formula, ("base", index))
        following, _ = self._solved(step, name, formula, ("step", index))
        theorem = rules.induct(claim, index.symbol, first, following)
        shown = Implies(And(on >= 0, on <= upto), formula)
        return self._record(name, shown, "induction", theorem, (*self._indices, index))

    def algebra(self, formula: Expr, *, given: Sequence[Expr] = ()) -> Fact:
        """A fact about real numbers alone, where products are products."""
        whole = Implies(And(*given), formula) if given else _formula(formula)
        term, prover = expand(whole.term), self._prover
        parts = visible([term]) if divides(term) else []
        reciprocals = [rules.invert(part) for part in parts if part.op == "inv"]
        try:
            theorem = rules.conclude(term, reciprocals, prover.effort, nonlinear=True)
        except (NotShown, OutOfResources) as error:
            goal = replace(self._goal(term, {}), assumed=())
            goal.exhausted = isinstance(error, OutOfResources)
            raise self._failed(
                self._assertion("algebra", whole, by_algebra=True), None, goal
            ) from None
        return Fact(theorem, self._indices)

    def _given(self, formula: Expr) -> Term:
        return expand(Implies(And(*self._assumed), formula).term)

    def _goal(self, formula: Term, hints: Hints) -> Goal:
        assumed = [expand(condition.term) for condition in self._assumed]
        opened, cited = [], []
        for place, reason in enumerate(hints.get("by", ()), 1):
            if isinstance(reason, Fact | Lemma):
                fact = self.cite(reason) if isinstance(reason, Lemma) else reason
                free = tuple(index for index in fact.indices if index not in self._indices)
                cited.append(Fact(fact.theorem, free))
            elif not isinstance(reason, Expr):
                raise Refused(f"reason {place} is no step, claim, lemma or hypothesis")
            elif expand(reason.term) in assumed:
                opened.append(expand(reason.term))
            else:
                raise Refused(f"reason {place} is a formula that is no hypothesis here")
        prover = self._prover
        tools = (prover.prove, self._probe, prover.effort)
        return Goal(formula, assumed, opened, cited, hints, *tools)

    def _solved(
        self, goal: Goal, name: str, formula: Expr, case: Case | None = None
    ) -> tuple[Theorem, str]:
        """The theorem and its method."""
        counter = case and case[1]
        if divides(formula.term):  # Its own search seldom does, so that comes last.
            goal = replace(goal, cited=[*goal.cited, *self._nonzero(goal, formula, counter)])
            found = solve(goal, most=1) or routinely(goal) or solve(goal)
        elif not (found := solve(goal)):
            found = routinely(
                replace(goal, cited=[*goal.cited, *self._nonzero(goal, formula, counter)])
            )
        if found:
            return found
        raise self._failed(self._assertion(name, formula, counter), case and case[0], goal)

    def _nonzero(self, goal: Goal, formula: Expr, counter: Index | None) -> list[Fact]:
        """That the denominators are not 0. The author need not cite what shows it."""
        needs: list[Term] = []
        for part in visible([formula.term]):
            if is_guarded(part):
                needs += part.args[:-1]
            elif form := as_cleared(part):
                needs.append((Expr(form[3]) != 0).term)
        place, uses = self, list[Value]()
        if counter:
            j = Expr(make("symbol", payload=counter.symbol))
            place, uses = self.assume(j >= 0, j <= Expr(counter.size)), [0, j, j + 1]
        facts: list[Fact] = []
        for need in dict.fromkeys(needs):
            for earlier in ([], self._steps)[: 1 + bool(self._steps)]:
                reasons: list[Reason] = [*place._assumed, *(step.fact for step in earlier)]
                side = place._goal(place._given(Expr(need)), {"by": reasons})
                side = replace(side, cited=[*side.cited, *goal.cited])
                if found := solve(side, most=1) or routinely(side):
                    fact = Fact(found[0], (counter,) if counter else ())
                    facts += map(fact.at, uses) if counter else [fact]
                    break
        return facts

    def _assertion(
        self, name: str, formula: Expr, counter: Index | None = None, *, by_algebra: bool = False
    ) -> Assertion:
        local = self._assumed[len(self._lemma.hypotheses) :]
        indices = (*self._indices, counter) if counter else self._indices
        return Assertion(name, formula, here(name), local, indices, by_algebra)

    def _failed(
        self, step: Assertion, case: Literal["base", "step"] | None, goal: Goal
    ) -> StepFailed:
        failure = Failure(self._lemma, step, case, goal, tuple(self._steps))
        why = "the solver reached its resource limit" if goal.exhausted else "it was not proved"
        return StepFailed(f"{self._lemma.id}, step “{step.name}”: {why}", failure)

    def _record(
        self, name: str, formula: Expr, method: str, theorem: Theorem, indices: tuple[Index, ...]
    ) -> Fact:
        local = self._assumed[len(self._lemma.hypotheses) :]
        shown = Implies(And(*local), formula) if local else formula
        self._steps.append(Step(name, shown, method, fact := Fact(theorem, indices)))
        return fact


def _formula(formula: object) -> Expr:
    if not isinstance(formula, Expr) or formula.term.sort != BOOL:
        raise Refused("a step or an assumption must be a formula, such as x <= y")
    return formula


def index_of(variable: Expr, size: Value, *, inclusive: bool = False) -> Index:
    symbol, limit = symbol_of(variable), expand(lift(size).term)
    if (symbol.sort, symbol.arity, limit.sort) != (INT, 0, INT):
        raise Refused(f"{symbol.name} and its limit must be integers; make one with Int(name)")
    return Index(symbol, limit, inclusive)


def _checked(name: object, formula: object, hints: Hints) -> Hints:
    """The hints, with lists that can be gone through again."""
    if not isinstance(name, str):
        raise Refused("a step begins with its name, in quotes")
    _formula(formula)
    if unknown := sorted(hints.keys() - Hints.__annotations__.keys()):
        raise Refused(f"a step has no option `{unknown[0]}`; list its reasons under `by`")
    by = hints.get("by", ())
    lists = {key: list(hints[key]) for key in ("cases", "unfold") if key in hints}
    return {**hints, **lists, "by": [by] if isinstance(by, Fact | Lemma | Expr) else list(by)}  # type: ignore[typeddict-item]
