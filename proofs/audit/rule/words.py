"""A decision in sentences."""

from collections.abc import Iterator

from edra_core.support.phrases import count
from proofs.audit.convergence.words import explain
from proofs.audit.rule.result import RuleDecision

MAX_SHOWN = 100


def sentences(decision: RuleDecision) -> Iterator[str]:
    """The grounds of the verdict, a line at a time. Formulas and rows are indented."""
    if decision.verdict == "converges":
        yield "On all consistent data, from any start and in every order, it makes at most"
        yield f"  {decision.bound}"
        yield "errors, for n constraints and a start whose values lie Δ, in all, above the least."
        yield f"This follows from {decision.theorem}, since {decision.condition}."
    elif decision.excess and decision.verdict == "diverges":
        (l, w), threshold = decision.excess, "1/w" if decision.rule.demote == "all" else "l/w"
        yield f"At l = {l}, w = {w} the promotion is above {threshold}."
        yield from _matrix(decision)
    else:
        yield f"What was tried: {'; '.join(decision.tried)}."


def _matrix(decision: RuleDecision) -> Iterator[str]:
    finding = "no order converges" if decision.never else "some order errs for ever"
    kind, ladder, witness = "matrix", decision.ladder, decision.witness
    if ladder:
        columns, height = count(ladder.columns), count(ladder.height)
        kind = f"ladder, of {columns} columns with weights up to M = {height}"
    yield f"From equal values, {finding} on this consistent {kind}:"
    if witness is None:
        yield "  It is too large to write out. --certificates gives the sizes that define it."
    elif max((matrix := witness.data.matrix).n, len(matrix)) > MAX_SHOWN:
        yield f"  --json has its {len(matrix):,} rows of {matrix.n:,} entries."
    else:
        yield from (f"  {row}" for row in matrix)
    if ladder and ladder.flat:
        size = count(ladder.l)
        yield f"Its columns form blocks of {size}. Feed a row whose Ls are all undominated,"
        yield "and whose Ws are each the lowest of their block: there always is one."
    elif witness:
        yield from explain(witness.data, witness.rules[0])
    if ladder:
        yield f"This is a case of the theorem {ladder.theorem}."
    if not decision.never:
        yield "This does not show that every order fails on it."
