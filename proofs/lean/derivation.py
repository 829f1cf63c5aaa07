"""The steps of certificates as theorems for Lean. Equal steps of two claims are one theorem."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from proofs.checker.clauses import read_proof
from proofs.checker.document import array, item
from proofs.checker.errors import Invalid, Undecided
from proofs.checker.reader import Reader
from proofs.checker.steps import at_step, proof_of, unexplained
from proofs.checker.terms import Symbol, Term
from proofs.lean.explicit import Explicit
from proofs.lean.graph import NOT, Node, Variable, constant, forall, fun, let, written
from proofs.lean.plain import FIELD, ORDERED, Scope, plain


@dataclass(frozen=True, slots=True, eq=False)
class Theorem:
    """A named graph. A step's is about the field and then about `symbols`, in that order."""

    name: str
    graph: str
    uses: tuple["Theorem", ...] = ()
    symbols: tuple[Symbol, ...] = ()


@dataclass(slots=True, eq=False)
class _Step:
    formula: Term
    rule: str
    cited: tuple["_Step", ...]
    inputs: tuple[Any, ...]
    theorem: Theorem | None = None


class Derivations:
    """The steps of one run. Their terms must all come from one `Terms`."""

    def __init__(self) -> None:
        self._steps: dict[Hashable, _Step] = {}
        self._count = 0

    def theorems(
        self, reader: Reader, steps: object, formulas: Sequence[Term]
    ) -> dict[Theorem, int]:
        """A theorem for each step that needs one, with its position. The last step's is last."""
        listed = array(steps, "`steps`")
        if not listed:
            raise Invalid("it has no steps")
        if unproved := unexplained({"steps": listed}):
            more = f" and {len(unproved) - 1} more" if unproved[1:] else ""
            raise Undecided(
                f"no explicit proof was found for step {unproved[0]}{more}; split it into smaller "
                "steps, and give each fact about products an `algebra` step of its own"
            )
        read: list[_Step] = []
        for position, (formula, step) in enumerate(zip(formulas, listed, strict=True)):
            with at_step(position):
                cited, inputs = _read(reader, step)
            key = formula, step["rule"], tuple([read[k] for k in cited]), inputs
            read.append(self._steps.setdefault(key, _Step(*key)))
        general = {c for step in read if step.rule in ("instance", "induct") for c in step.cited}
        found: dict[Theorem, int] = {}
        for position, step in enumerate(read):
            direct = step.rule in ("elim", "intro", "unfold", "invert", "instance")
            if not direct or step in general or step is read[-1]:
                with at_step(position):
                    step.theorem = step.theorem or self._theorem(reader, step)
                found.pop(step.theorem, None)
                found[step.theorem] = position
        return found

    def _theorem(self, reader: Reader, step: _Step) -> Theorem:
        outer = Scope()
        formula = outer.term(step.formula)
        symbols, variables = tuple(outer.symbols), [FIELD, ORDERED, *outer.lets]
        writer = _Writer(reader, outer)
        denied = Variable(NOT(formula))
        absurd = let(writer.scope.lets, writer.refutation(step, denied))
        proof = constant("Plain.byDenial")(formula, fun([denied], absurd))
        graph = written(forall(variables, formula), fun(variables, proof))
        self._count += 1
        return Theorem(f"Step.s{self._count}", graph, tuple(writer.uses), symbols)


def _read(reader: Reader, step: dict[str, Any]) -> tuple[Sequence[int], tuple[Any, ...]]:
    """What a step cites, and its other inputs. `derive` has checked their shapes."""
    match step["rule"]:
        case "linear" | "nonlinear":
            return step["premises"], read_proof(reader, step["proof"])
        case "instance":
            pairs = [(reader.symbol(s), reader.expanded(t)) for s, t in step["mapping"]]
            return [step["of"]], tuple(pairs)
        case "induct":
            return [step["base"], step["step"]], (reader.symbol(step["variable"]),)
        case "farkas":
            return [], proof_of(reader, step) or ()
    keys = ("term", "at") if step["rule"] == "elim" else ("term",)
    return [], tuple([reader.expanded(step[key]) for key in keys])


class _Writer:
    """The proof of one theorem."""

    def __init__(self, reader: Reader, outer: Scope) -> None:
        self._terms, self._outer = reader.terms, outer
        self.scope = Scope(outer)
        self.uses: dict[Theorem, None] = {}

    def refutation(self, step: _Step, denied: Node) -> Node:
        """`False`, from the denial of the step's formula."""
        if step.rule == "induct":
            return denied(self._induction(step))
        if step.rule not in ("linear", "nonlinear", "farkas"):
            return denied(self._proof(step))

        def premise(k: int) -> tuple[Term, Node]:
            cited = item(step.cited, k, "a premise")
            return cited.formula, self._proof(cited)

        denied = self.scope.let(NOT(self.scope.term(step.formula)), denied)
        explicit = Explicit(self._terms, self.scope, (step.formula, denied), premise)
        return explicit.refutation(step.rule != "nonlinear", step.inputs)

    def _cite(self, step: _Step, given: Callable[[Symbol], Sequence[Node]]) -> Node:
        assert step.theorem is not None
        self.uses[step.theorem] = None
        values = [each for symbol in step.theorem.symbols for each in given(symbol)]
        return constant(step.theorem.name)(FIELD, ORDERED, *values)

    def _proof(self, step: _Step) -> Node:
        scope = self.scope
        if step.rule == "instance":
            values = {symbol: scope.value(symbol, term) for symbol, term in step.inputs}
            return self._cite(step.cited[0], lambda s: values.get(s) or scope.symbol(s))
        if step.rule == "invert":
            return plain("invert", scope.term(step.inputs[0].args[0]))
        if step.rule not in ("elim", "intro", "unfold"):
            return self._cite(step, scope.symbol)
        binder, *at = step.inputs
        parts = [scope.term(part) for part in (*binder.args[:-1], *at)]
        wholes = [scope.whole(part) for part in (binder.args[0], *at)]
        return plain(step.rule, *parts, scope.body(binder), *wholes)

    def _induction(self, step: _Step) -> Node:
        """The variable is bound again, so its formula is written without `let`."""
        j, whole = self.scope.symbol(step.inputs[0])
        motive = fun([j], self._outer.term(step.formula.args[1]))
        base, following = [self._cite(cited, self.scope.symbol) for cited in step.cited]
        return plain("induct", motive, base, fun([j, whole], following), j, whole)
