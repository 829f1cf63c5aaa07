"""Appendix B: rule (79) read literally, without the word "undominated"."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from edra_core import Matrix, Rule, bounds, learn, stratify
from proofs.claims.appendices.calibrated import delta, few_winners, most_winners, within_bound
from proofs.claims.appendices.pater import never_converges
from proofs.language import And, Expr, Not, Value, forall, lift
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import consistent, losers, matrix_is, solves
from proofs.theory.runs import (
    converged,
    equal_start,
    erc,
    errors,
    from_zero,
    p,
    updates_all,
    w,
)
from proofs.theory.sums import t
from proofs.theory.values import matrix_in, replayed, run_model, value_in
from proofs.verdict.claim import Claim, claim, confirm
from proofs.verdict.evaluate import Model, assign

PADDED = Matrix(["WLWeeLL", "eWLWeLL", "eeWLWLL", "eeeWLLe"])
"""Pater's matrix, with Ls added until l/(w+1) is 1 in each row."""
LITERAL_RULE = Rule("l/(w+1)", demote="all")
_MOST = max(len(row.winners) for row in PADDED)


def promotes_by_all(offset: Value) -> Expr:
    return forall(T, lambda t: p(t) * (w(t) + offset) == losers(erc(t)))


def _printed_bound(size: int, most: Fraction) -> Fraction:
    return Fraction(bounds.theorem_2_delta(Fraction(size), Fraction(0), most, Fraction(1)))


def _one_error_too_many() -> list[Model]:
    limit = int(_printed_bound(PADDED.n, Fraction(_MOST))) + 1
    run = learn(PADDED, LITERAL_RULE, max_errors=limit)
    return [{**run_model(PADDED, run), **assign({delta: 1, most_winners: _MOST})}]


def _replay(model: Model) -> Mapping[str, Any]:
    matrix, run = matrix_in(model), replayed(model, LITERAL_RULE)
    confirm(run is not None and not run.converged, "the reference learner makes this run")
    confirm(stratify(matrix).consistent, "the matrix is consistent")
    return {
        "bound (80)": _printed_bound(matrix.n, value_in(model, most_winners)),
        "errors so far": run and run.errors,
        "promotion by row": [LITERAL_RULE.promote(len(x.losers), len(x.winners)) for x in matrix],
    }


delta_as_printed = Claim(
    id="theorem-2.delta-as-printed",
    source="(79), (80)",
    statement="For each δ > 0, demoting all l loser-preferrers, as (79a) has it, and promoting by "
    "l/(w+δ), on a consistent matrix, the learner makes at most ((W+δ)/δ)·n(n−1)/2 errors from "
    "zero, where no row has more than W Ws.",
    given={
        "consistent": consistent,
        "errors": errors,
        "updates, demoting all Ls": updates_all,
        "from zero": from_zero,
        "δ > 0": delta > 0,
        "promotion l/(w+δ)": promotes_by_all(delta),
        "at most W Ws": few_winners,
    },
    then=within_bound(most_winners, lift(0)),
    expected="refuted",
    scope="instance",
    counterexamples=_one_error_too_many,
    cross_check=_replay,
    note="(79a) lacks the word “undominated”. Read literally, it demotes and counts even those Ls "
    "that a W already outranks. The counterexample is Pater's matrix with extra Ls in C6 and C7. "
    "These two sink out of the way at once, yet they raise l until, at δ = 1, each promotion is 1. "
    "On C1 to C5 the learner is then the GLA, so (102) applies: it exceeds the bound, and it never "
    "converges (theorem-2.delta-diverges). The smallest repair is one word: “each of the l "
    "undominated loser-preferrers”. The proof in the paper does assume that word. "
    "To watch it, put the four rows in a file and run: "
    "edra run FILE --promote 'l/(w+1)' --demote all",
    repair="theorem-2.delta",
)


@claim(
    "theorem-2.delta-diverges",
    source="(79)",
    statement=f"The matrix {PADDED} is consistent. Yet with (79) read literally and δ = 1, no run "
    "on it from equal values converges, however long.",
    given={
        "the matrix": matrix_is(PADDED),
        "errors": errors,
        "updates, demoting all Ls": updates_all,
        "promotion l/(w+1)": promotes_by_all(1),
        "equal start": equal_start,
    },
    then=And(solves(lambda k: -k), Not(converged)),
    scope="instance",
)
def delta_diverges(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    sizes = {n: PADDED.n, m: len(PADDED)}
    counts = now.have(
        "in each row, l = w + 1",
        And(losers(erc(t)) == w(t) + 1, w(t) >= 0),
        by=[matrix_is(PADDED), errors],
        finite=sizes,
    )
    defined = p(t) * (w(t) + 1) == losers(erc(t))
    cancel = now.algebra(p(t) == 1, given=[defined, losers(erc(t)) == w(t) + 1, w(t) >= 0])
    one = now.have("so each promotion is 1", p(t) == 1, by=[promotes_by_all(1), counts, cancel])
    ranked = proof.have(
        "C1 ≫ … ≫ C7 satisfies it", solves(lambda k: -k), by=[matrix_is(PADDED)], finite=sizes
    )
    return proof.qed(by=[ranked, never_converges(proof, PADDED, one)])
