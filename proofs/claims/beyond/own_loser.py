"""A learner that compares the winner with its own output makes the errors of the theorems."""

from proofs.claims.appendices.consistency import by_refinements, worst
from proofs.kernel.terms import INT
from proofs.language import And, Expr, Function, Implies, Not, define, exists, forall
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import (
    L,
    R,
    W,
    a,
    e,
    error,
    ranking_satisfies,
    refines,
    satisfies,
    undominated,
)
from proofs.theory.maxima import one_is_highest
from proofs.theory.runs import erc, errors, r, theta
from proofs.theory.sums import f, g, k, t, v
from proofs.theory.trials import on_rows
from proofs.verdict.claim import claim

winner, loser = Function("winner", 2), Function("loser", 2)
"""The marks of the two candidates of each row."""
rankings = Function("Rs", 2, INT)


def _decides(k: Expr) -> Expr:
    return And(g(k) < f(k), forall(n, lambda h: Implies(R(h) < R(k), g(h) == f(h))))


beats = define(
    "beats",
    [R, g, f],
    exists(n, _decides),
    "the marks g beat the marks f: g has fewer on the highest constraint of R where they differ",
)
compares = define(
    "compares",
    [e, f, g],
    forall(n, lambda k: And(W(e(k)) == (f(k) < g(k)), L(e(k)) == (g(k) < f(k)))),
    "e is the ERC of a winner with the marks f and a loser with the marks g",
)


@lemma(compares(e, f, g), refines(R, v), beats(R, g, f), then=error(v, e))
def beaten_is_an_error(proof: Proof) -> Fact:
    deciding = proof.fix(k, below=n).assume(_decides(k))
    exposed = deciding.have(
        "the constraint that decides is an L, and a W above it would have decided",
        undominated(v, e, k),
        by=[_decides(k), compares(e, f, g), refines(R, v)],
    )
    return proof.qed(by=[exposed, beats(R, g, f)])


_from_marks = forall(m, lambda i: compares(a[i], winner[i], loser[i]))
_refined = forall(T, lambda t: refines(rankings[t], theta[t]))
_beaten = forall(T, lambda t: beats(rankings[t], loser[r(t)], winner[r(t)]))


@claim(
    "own-loser",
    source="beyond the paper",
    statement="Let each row be the ERC of a winner and a loser. At each of T steps, let the loser "
    "of row r(t) beat its winner under some refinement of the values, as the learner's own output "
    "does if its marks are not the winner's. Then each step is an error on a row: the hypothesis "
    "that the bounds for any loser have.",
    given={
        "ERCs from marks": _from_marks,
        "rows": on_rows,
        "refinements": _refined,
        "the loser wins": _beaten,
    },
    then=errors,
    witness={
        **{"a": ["WLe", "eWL"], "r": [1, 2], "θ": [[0, 0, 0], [0, -1, 0], [0, -1, -1]]},
        **{"winner": [[0, 1, 2], [1, 0, 2]], "loser": [[2, 0, 2], [1, 1, 0]]},
        "Rs": [[1, 0, 2], [0, 2, 1]],
    },
    note="So each upper bound, and each verdict of never, holds for a learner that picks its own "
    "loser. A lasso, a dead end or a lower bound on the longest run need not.",
)
def own_loser(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    one = proof.cite(
        beaten_is_an_error, e=erc(t), f=winner[r(t)], g=loser[r(t)], R=rankings[t], v=theta[t]
    )
    each = now.have(
        "step by step", error(theta[t], erc(t)), by=[one, _from_marks, on_rows, _refined, _beaten]
    )
    return proof.qed(by=[each, on_rows])


@lemma(compares(e, f, g), refines(R, v), Not(ranking_satisfies(R, e)), then=beats(R, g, f))
def failed_is_beaten(proof: Proof) -> Fact:
    def is_l(k: Expr) -> Expr:
        return L(e(k))

    first = forall(n, lambda h: Implies(is_l(h), -R(h) <= -R(k)))
    top = proof.fix(k, below=n).assume(is_l(k), first)
    alone = top.have(
        "no W is above the highest L",
        forall(n, lambda h: Implies(W(e(h)), R(h) >= R(k))),
        by=[first, Not(ranking_satisfies(R, e))],
    )
    decides = top.have("so it decides", _decides(k), by=[alone, first, compares(e, f, g)])
    return proof.qed(
        by=[
            decides,
            proof.cite(one_is_highest, P=is_l, v=lambda k: -R(k)),
            Not(ranking_satisfies(R, e)),
        ]
    )


@claim(
    "own-loser.converse",
    source="beyond the paper",
    statement="If the ERC of a winner and a loser is an error, then the loser beats the winner "
    "under some refinement of the values: the one that breaks ties for the Ls. So a learner that "
    "can output only its winners has satisfied every row.",
    given={"an ERC from marks": compares(e, f, g), "an error": error(v, e)},
    then=And(refines(worst, v), beats(worst, g, f)),
    witness={"n": 3, "e": "WLW", "f": [0, 2, 0], "g": [1, 0, 3], "v": [1, 1, 0]},
)
def converse(proof: Proof) -> Fact:
    fails = proof.have("the values fail it", Not(satisfies(v, e)), by=[error(v, e)])
    return proof.qed(by=[by_refinements, fails, proof.cite(failed_is_beaten, R=worst)])
