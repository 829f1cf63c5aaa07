"""Why a proof failed: its first false step, with values that show it, or what a step lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, final

from edra_core.support.phrases import listed
from proofs.kernel.solver import Effort
from proofs.kernel.terms import Term
from proofs.language import And, Expr, Not
from proofs.language.printing import Formula, printed
from proofs.models.search import QUICK, Reach, is_plain
from proofs.suite import lacks
from proofs.suite.examples import Example, example
from proofs.suite.falsity import Side, at_each_index, counter_of, denial, first_failure, sides
from proofs.suite.seeking import plain_model, samples
from proofs.suite.witnesses import examples
from proofs.tactics.failure import Assertion, Failure
from proofs.tactics.outline import outline
from proofs.verdict.claim import Claim
from proofs.verdict.evaluate import Model, evaluate

Case = Literal["base", "step"] | None
FEWEST_TRIED = 4
"""On fewer values, nothing is said to seem true."""
_CASES = {None: "it", "base": "its base case", "step": "its inductive step"}


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class FailedStep:
    """If it is `false`, the values meet all that is assumed there. Otherwise there are none."""

    name: str
    case: Case
    line: str
    formula: Formula
    false: bool
    summary: str
    advice: str
    example: Example | None = None
    sides: tuple[Side, ...] = ()

    @property
    def values(self) -> Mapping[str, Any]:
        return self.example.values if self.example else {}

    def as_json(self) -> dict[str, Any]:
        plain = {key: getattr(self, key) for key in ("name", "case", "line", "values", "false")}
        shown = [
            {"term": term, "value": x if isinstance(x, bool) else str(x)} for term, x in self.sides
        ]
        return plain | {"formula": self.formula.text, "sides": shown, "advice": self.advice}


@final
class Diagnosis:
    """The steps before the failed one are proved, so the first false one is it or a later one."""

    def __init__(self, failure: Failure, claim: Claim, effort: Effort) -> None:
        self._failure, self._claim, self._effort = failure, claim, effort
        self._step, self._lemma = failure.step, failure.lemma
        self._fixed = self._lemma.formula.term.symbols

    def failed_step(self, counterexample: Model | None) -> FailedStep:
        """`counterexample` is the claim's."""
        step, lemma = self._step, self._lemma
        if lemma is not self._claim:
            denied = And(*lemma.hypotheses, Not(lemma.then)).term
            counterexample = plain_model(denied, self._effort, Reach())
        known = [] if counterexample is None else [counterexample]
        base = self._failure.case == "base"
        plain = list(filter(is_plain, known))
        found = self._false_in([step], plain) or self._sought(QUICK, base=base)
        if found := found or self._false_in([step], known):
            return found
        uncited = lacks.uncited(self._failure)
        if not uncited and (
            found := self._false_in([step], self._samples) or self._sought(Reach())
        ):
            return found
        later = self._later()
        if found := self._false_in(later, known) or self._false_in(later, self._samples):
            why = (
                f"it does not cite {listed(uncited)}"
                if uncited
                else "no values that were tried make it false"
            )
            note = f" Before it, “{step.name}” at {step.line} is unproved: {why}."
            return replace(found, advice=found.advice + note)
        if uncited:
            advice = f"It does not cite {listed(uncited)}, from which it follows: add that to `by`."
            return self._report(step, self._failure.case, "is true, but cites too little", advice)
        outcome = "is unproved, and no values that were tried make it false"
        outcome += ": the solver reached its resource limit" * self._failure.goal.exhausted
        return self._report(step, self._failure.case, outcome, self._remedy())

    @cached_property
    def _samples(self) -> list[Model]:
        known = examples(self._claim) if self._lemma is self._claim else []
        return samples(And(*self._lemma.hypotheses).term, known, self._effort)

    def _later(self) -> list[Assertion]:
        steps, failed = outline(self._lemma), self._step
        same = (x.line == failed.line and x.formula.term is failed.formula.term for x in steps)
        return steps[next((place + 1 for place, it in enumerate(same) if it), len(steps) - 1) :]

    def _sought(self, reach: Reach, *, base: bool = False) -> FailedStep | None:
        step = self._step
        denied = denial(step, self._lemma, base=base)
        if (model := plain_model(denied, self._effort, reach)) is None:
            return None
        at = model if step.by_algebra else first_failure(step, model, denied.symbols)
        return None if at is None else self._false(step, at)

    def _false_in(self, steps: Sequence[Assertion], models: Sequence[Model]) -> FailedStep | None:
        """Each model meets the hypotheses."""
        for step in steps:
            for model in models:
                if (at := first_failure(step, model, self._fixed)) is not None:
                    return self._false(step, at)
        return None

    def _false(self, step: Assertion, model: Model) -> FailedStep:
        case: Case = None
        found, counter = sides(step.formula.term, model), counter_of(step)
        assumed = [*self._lemma.hypotheses, *step.assumed]
        advice = "Under these values all that is assumed there holds, and the step does not"
        if counter:
            name, j = counter.symbol.name, int(model.get(counter.symbol, {}).get((), 0))
            case, where = "step" if j else "base", f"{name} = {j}"
            advice = "Under these values all that is assumed holds, "
            if j:
                advice += f"and so does the formula at {name} = {j - 1}, but not at {where}"
                model = {**model, counter.symbol: {(): j - 1}}
            else:
                advice += f"and the formula at {where} does not"
        if step.by_algebra:
            assumed = []
            advice = "Algebra knows only what is in its `given`, and it fails under these values"
        values = [
            f"{x.term} is {str(x.value).lower()}"
            for x in found
            if x.term.replace("−", "-") != str(x.value)
        ]
        advice += f": there {', and '.join(values)}." if values else "."
        shown = example(And(*assumed, step.formula).term, model, tight=True)
        report = self._report(step, case, "is false", advice)
        return replace(report, false=True, example=shown, sides=found)

    def _remedy(self) -> str:
        failure, step = self._failure, self._step
        places = [x for model in self._samples for x in at_each_index(step, model, self._fixed)]
        if (counter := counter_of(step)) and failure.case == "step":
            j = counter.symbol
            places = [x for x in places if x[j][()] < evaluate(counter.size, x)]

        def survives(fact: Term) -> bool:
            denied = denial(replace(step, formula=Expr(fact), by_algebra=False), self._lemma)
            return plain_model(denied, self._effort, QUICK) is None

        def seems_true(fact: Term) -> bool:
            return all(evaluate(fact, x) for x in places[:: 1 + len(places) // 60])

        if len(places) >= FEWEST_TRIED and (
            facts := lacks.missing_facts(failure, seems_true, survives)
        ):
            where = "put it in its `given`" if step.by_algebra else "cite it"
            return (
                f"It seems to lack {' and '.join(facts)}, which held for all the values that were "
                f"tried. Prove that in a step of its own, and {where}."
            )
        if failure.goal.exhausted:
            return "Split it into smaller steps, cite less, or raise --limit."
        if step.by_algebra:
            return (
                "Algebra takes each entry, sum and integer as any real number, and knows of it "
                "only what is in its `given`. For some real numbers it fails."
            )
        stronger = "The induction may need a stronger formula. " * (failure.case == "step")
        opaque = lacks.opaque_parts(failure)
        return (
            stronger
            + (f"It knows little of {listed(opaque)} but what it cites. " if opaque else "")
            + "Cite a lemma, or use `induct`, `algebra` or smaller steps. It may also be false for "
            "values that were not tried."
        )

    def _report(self, step: Assertion, case: Case, outcome: str, advice: str) -> FailedStep:
        owner = "" if self._lemma is self._claim else f" of {self._lemma.id}"
        where = f"the step “{step.name}”{owner} failed at {step.line}"
        return FailedStep(
            name=step.name,
            case=case,
            line=step.line,
            formula=printed(step.formula.term),
            false=False,
            summary=f"{where}: {_CASES[case]} {outcome}",
            advice=advice,
        )
