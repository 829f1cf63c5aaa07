"""Proofs as a few named steps, each citing what it follows from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal, Unpack, final

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import Effort, NotShown, OutOfResources
from proofs.kernel.terms import BINDS, BOOL, INT, Refused, Term, expand
from proofs.language import And, Expr, Implies, Value, lift
from proofs.language.expressions import symbol_of
from proofs.tactics.chains import overall, read_links, related
from proofs.tactics.citing import Substitution, mapping_for
from proofs.tactics.facts import Fact, Failure, Gap, Hints, Index, Step, StepFailed
from proofs.tactics.goals import Goal
from proofs.tactics.linearity import split_sums
from proofs.tactics.places import defined_at, here, raised_at
from proofs.tactics.probe import Probe
from proofs.tactics.shapes import closed_parts
from proofs.tactics.termwise import term_by_term
from proofs.verdict.lemmas import Lemma

Case = tuple[Literal["base", "step"], Index]
SETTINGS_WITH_PARTS = 5


@final
@dataclass(slots=True)
class Prover:
    """Proves each lemma when it is first needed, and remembers it."""

    effort: Effort = field(default_factory=Effort)
    theorems: dict[Lemma, Theorem] = field(default_factory=dict)
    steps: dict[Lemma, list[Step]] = field(default_factory=dict)

    def prove(self, lemma: Lemma) -> Theorem:
        if lemma not in self.theorems:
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
                    line = defined_at(lemma.proof)
                    failure = error.failure and replace(error.failure, name=name, line=line)
                    raise StepFailed(f"{lemma.id}: {name}", failure) from None
            self.theorems[lemma] = last.theorem
        return self.theorems[lemma]


@final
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
        index = _index(variable, below)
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

    def qed(self, name: str = "the conclusion", **hints: Unpack[Hints]) -> Fact:
        """The last step, whose formula is the conclusion."""
        return self.have(name, self._lemma.then, **hints)

    def calc(self, first: Value, *links: tuple[Any, ...], **hints: Unpack[Hints]) -> Fact:
        """A chain of comparisons. Each link is (name, relation, next term, reason, …)."""
        chain, shared = read_links(links), list(hints.get("by", ()))
        whole = related(lift(first), overall(chain), chain[-1].term)
        theorems = []
        for before, link in zip([first, *(link.term for link in chain)], chain, strict=False):
            own: Hints = {**hints, "by": [*link.reasons, *shared]}
            formula = related(lift(before), link.relation, link.term)
            theorems.append(self.have(link.name, formula, **own).theorem)
        if len(theorems) == 1:
            return Fact(theorems[0], self._indices)
        goal = self._goal(self._given(whole), {"by": [Fact(x) for x in theorems]})
        return Fact(self._solved(goal, "the whole chain", whole)[0], self._indices)

    def in_one_step(self) -> Fact:
        """The conclusion from all the hypotheses; by algebra, if it is about plain numbers."""
        whole = expand(self._lemma.formula.term)
        try:
            return self.qed(by=self._assumed)
        except StepFailed as error:
            if error.failure and error.failure.gap.exhausted:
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
        hints, index = _checked(name, formula, hints), _index(on, upto, inclusive=True)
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
        try:
            theorem = rules.conclude(whole.term, (), self._prover.effort, nonlinear=True)
        except (NotShown, OutOfResources) as error:
            gap = Gap(
                expand(whole.term), exhausted=isinstance(error, OutOfResources), by_algebra=True
            )
            raise self._failed("algebra", whole, None, gap) from None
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
        """The theorem and its method. Each setting is tried directly, and then term by term."""
        by_terms = term_by_term(goal)
        for theorem in goal.attempts():
            if theorem:
                return theorem, "linear"
            if theorem := next(by_terms, None):
                return theorem, "term by term"
        if parts := list(split_sums(goal)):
            attempts = replace(goal, cited=[*goal.cited, *parts]).attempts()
            if theorem := next(filter(None, islice(attempts, SETTINGS_WITH_PARTS)), None):
                return theorem, "linear"
        raise self._failed(name, formula, case, goal.gap())

    def _failed(self, name: str, formula: Expr, case: Case | None, gap: Gap) -> StepFailed:
        which, counter = (case[0], case[1].symbol) if case else (None, None)
        failure = Failure(self._lemma, name, formula, which, here(name), gap, counter)
        why = "the solver reached its resource limit" if gap.exhausted else "it was not proved"
        return StepFailed(f"{self._lemma.id}, step “{name}”: {why}", failure)

    def _record(
        self, name: str, formula: Expr, method: str, theorem: Theorem, indices: tuple[Index, ...]
    ) -> Fact:
        local = self._assumed[len(self._lemma.hypotheses) :]
        shown = Implies(And(*local), formula) if local else formula
        self._steps.append(Step(name, shown, method, theorem))
        return Fact(theorem, indices)


def _formula(formula: object) -> Expr:
    if not isinstance(formula, Expr) or formula.term.sort != BOOL:
        raise Refused("a step or an assumption must be a formula, such as x <= y")
    return formula


def _index(variable: Expr, size: Value, *, inclusive: bool = False) -> Index:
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
