"""Seeking a witness that is not trivial, and saying how far a smaller one reaches."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

from proofs.kernel.solver import Effort
from proofs.kernel.terms import Symbol, Term
from proofs.language import And, Expr
from proofs.language.sizes import SIZES, T, m, n
from proofs.models.forward import sizes_in
from proofs.models.search import Reach, candidates, has_no_real_model, with_wishes
from proofs.suite.given import given_model
from proofs.suite.seeking import seeker
from proofs.tactics.shapes import closed_parts
from proofs.theory.real_runs import NARROWEST, real_runs
from proofs.theory.variety import variety
from proofs.verdict.claim import Claim
from proofs.verdict.evaluate import Model, assign, evaluate, first_model
from proofs.verdict.judge import Judgement, Seek
from proofs.verdict.reach import conjuncts, witness_cases

NON_TRIVIAL = 2
"""A witness should have at least this many constraints, rows and errors."""
_ROOMY = assign({n: 3, m: 2, T: 2})
"""Sizes at which a witness can be varied, and still small."""


def examples(claim: Claim) -> list[Model]:
    return [*given_model(claim, "witness"), *claim.examples()]


def witnesses(claim: Claim, effort: Effort, varied: bool) -> Seek:
    """The author's own, then one that is not trivial, and then the largest of the rest."""

    def seek(case: Term) -> Iterator[Model]:
        for given in given_model(claim, "witness"):
            for least in (NON_TRIVIAL, 0):
                yield from candidates(case, effort, Reach(least), suggestions=[given], others=False)
        yield from _large(claim, case, effort, varied)
        for least in (1, 0):
            yield from seeker((), effort, Reach(least, most=2))(_from(least, case))

    return seek


def _large(claim: Claim, case: Term, effort: Effort, varied: bool) -> Iterator[Model]:
    formula = _from(NON_TRIVIAL, case)
    if suggestions := claim.examples():
        yield from seeker(suggestions, effort, Reach(NON_TRIVIAL))(formula)
        return
    wishes = variety(formula) if varied else []
    if wishes and (model := with_wishes(formula, wishes, _ROOMY, effort)[0]) is not None:
        yield model
    if (model := _first_witness(formula, effort)) is not None:
        yield model


def _from(least: int, case: Term) -> Term:
    return And(
        *(size >= least for size in SIZES if size.term.payload in case.symbols), Expr(case)
    ).term


@cache
def _first_witness(formula: Term, effort: Effort) -> Model | None:
    """Many claims have the same hypotheses, and a short real run often meets them."""
    sought = seeker((), effort, Reach(NON_TRIVIAL))(formula)
    return first_model(formula, chain(real_runs(formula, NARROWEST), sought))


def _could_be_1(size: Symbol, case: Term) -> bool:
    """By the comparisons of that size alone."""
    own = (
        part for part in conjuncts(case) if part.symbols == {size} and not closed_parts(part, "all")
    )
    return all(evaluate(part, {size: {(): 1}}) for part in own)


def with_reach(claim: Claim, proved: Judgement, effort: Effort) -> tuple[Judgement, str]:
    """Where only a small witness was found, a sentence that says so.

    A larger one may need irrational numbers. If real numbers do not help, the scope is lowered.
    """
    for case, witness in zip(witness_cases(claim), proved.witnesses, strict=False):
        sizes = {size: int(x[()]) for size, x in sizes_in(witness).items() if size in case.symbols}
        if min(sizes.values(), default=NON_TRIVIAL) >= NON_TRIVIAL:
            continue
        formula = _from(NON_TRIVIAL, case)
        if first_model(formula, _large(claim, case, effort, False)) is not None:
            continue
        reach = ", ".join(f"{size.name} = {x}" for size, x in sizes.items())
        said = f"The witness reaches only {reach}. With each size {NON_TRIVIAL} or more, none"
        if not has_no_real_model(
            formula, {s: max(x, NON_TRIVIAL) for s, x in sizes.items()}, effort
        ):
            return proved, f"{said} was found in rational numbers."
        if claim.witness is None and any(_could_be_1(s, case) for s, x in sizes.items() if not x):
            reason = f"it may be vacuous: the only witness that was found has {reach}"
            return Judgement("undecided", claim.scope, reason=reason), ""
        return replace(proved, scope="instance"), f"{said} was found, even in real numbers."
    return proved, ""
