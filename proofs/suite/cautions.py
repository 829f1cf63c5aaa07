"""Warnings of a true theorem that may say less than it seems to."""

from collections.abc import Iterator
from itertools import product

from proofs.kernel import rules
from proofs.kernel.solver import Effort, NotShown, OutOfResources
from proofs.kernel.terms import Term, expand, make
from proofs.language import And, Expr, Implies, Or
from proofs.language.definitions import definitions_in
from proofs.language.printing import printed
from proofs.language.sizes import SIZES
from proofs.models.search import Reach
from proofs.suite.branches import Branch, branches, standard
from proofs.suite.given import shortcoming
from proofs.suite.seeking import seeker
from proofs.suite.witnesses import examples
from proofs.tactics import Lemma, Prover, StepFailed
from proofs.tactics.shapes import closed_parts
from proofs.verdict.claim import Claim
from proofs.verdict.evaluate import Model, evaluate, first_model
from proofs.verdict.judge import Judgement
from proofs.verdict.reach import conjuncts
from proofs.verdict.statement import statement_hash

_REACH = Reach(most=5, attempts=30)
_LARGE = (10, 11, 60, 61, 1200)


def cautions(claim: Claim, judgement: Judgement, prover: Prover) -> Iterator[str]:
    yield from filter(
        None, (shortcoming(claim, kind, judgement) for kind in ("witness", "counterexample"))
    )
    found = list(branches(claim.then.term, claim.formula.term))
    everywhere = [x for h in claim.given.values() for x in branches(h.term, claim.formula.term)]
    for power in dict.fromkeys(x for x in found + everywhere if x.kind == "power"):
        if not _is_natural(power, claim, prover):
            yield (
                f"The exponent of {printed(power.part).text} may be negative. The power is then 1, "
                "and not a reciprocal."
            )
    for some in dict.fromkeys(x.part for x in found + everywhere if x.kind == "some if"):
        yield f"{printed(some).text} holds if the condition fails just once. Is And meant?"
    yield from _namesakes(claim)
    if judgement.verdict == "proved" and judgement.model is not None:
        parts = [branch for branch in found if branch.kind in ("case", "needed", "range")]
        yield from _unreached(parts, claim, judgement.model, prover.effort)
        if judgement.scope == "all" and _keeps_sizes_small(claim, prover.effort):
            yield "The hypotheses keep some size small, so the scope `all` may say too much."


def _namesakes(claim: Claim) -> Iterator[str]:
    for own in definitions_in(claim.formula.term):
        namesakes = [] if own in standard() else [x for x in standard() if x.name == own.name]
        if namesakes and all(statement_hash(x.body) != statement_hash(own.body) for x in namesakes):
            yield f"Its {own.name} is a definition of its own, and not the suite's {own.name}."


def _unreached(parts: list[Branch], claim: Claim, witness: Model, effort: Effort) -> Iterator[str]:
    """Only the outermost of those is named."""
    given = And(*claim.hypotheses).term
    witnesses = [witness]
    never = {formula.term for formula in claim.never}
    missed = [branch.path for branch in parts if branch.part in never]
    for branch in dict.fromkeys(parts):
        if any(branch.path[: len(path)] == path for path in missed):
            continue
        if any(evaluate(branch.reached(), model) for model in witnesses):
            continue
        formula, model = make("and", given, branch.reached()), None
        if not _follows(make("not", make("and", given, *branch.path)), effort):
            model = first_model(formula, seeker(examples(claim), effort, _REACH)(formula))
        if model is None:
            missed.append(branch.path)
            yield f"No witness was found {branch.words}, so that part may say nothing."
        else:
            witnesses.append(model)


def _follows(formula: Term, effort: Effort, *, nonlinear: bool = False) -> bool:
    try:
        rules.conclude(formula, (), effort, nonlinear=nonlinear)
    except (NotShown, OutOfResources):
        return False
    return True


def _is_natural(power: Branch, claim: Claim, prover: Prover) -> bool:
    given = {str(i): x for i, x in enumerate([*claim.given.values(), *map(Expr, power.path)])}
    sizes = {f"size {i}": size for i, size in enumerate(claim.domain)}
    natural = Lemma(id="exponent", given=given | sizes, then=Expr(power.part.args[1]) >= 0)
    try:
        prover.prove(natural)
    except StepFailed:
        return False
    return True


def _keeps_sizes_small(claim: Claim, effort: Effort) -> bool:
    """Whether the sizes cannot all be large together, by the hypotheses on plain numbers."""
    parts = conjuncts(expand(And(*claim.given.values()).term))
    sizes = {size.term.payload for size in SIZES}
    plain = [part for part in parts if not any(symbol.arity for symbol in part.symbols)]
    if not (used := sorted(sizes.intersection(x for part in plain for x in part.symbols))):
        return False
    bounds = make("and", *(x for x in plain if x.symbols <= sizes and x.op != "="))
    points = product(_LARGE, repeat=len(used))
    if not any(
        evaluate(bounds, {s: {(): x} for s, x in zip(used, xs, strict=True)}) for xs in points
    ):
        return True
    if not any(closed_parts(part, "*") for part in plain) and len(used) == 1:
        return False
    small = Or(*(Expr(make("symbol", payload=size)) < 10**9 for size in used))
    return _follows(Implies(And(*map(Expr, plain)), small).term, effort, nonlinear=True)
