"""Weights that fit the rows of the data bound every run on them."""

from collections.abc import Callable

from edra_core import RULES, Matrix, learn
from proofs.claims.appendices.descent import (
    down_to_the_floors,
    each_falls,
    fall,
    no_negative_weight,
    weight,
    weighted_sum,
)
from proofs.claims.appendices.invariant import FLOORS, floor
from proofs.language import And, Expr, Implies, count, define, exists, forall
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, a, winners
from proofs.theory.lightest import no_later, the_lightest_weigh_least
from proofs.theory.runs import (
    demoted,
    errors,
    l,
    p,
    promotion_nonnegative,
    r,
    rule,
    updates,
    w,
)
from proofs.theory.sums import Q, chosen_sum, counting, h, i, t
from proofs.theory.values import run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign


def _lightest(i: Expr, h: Expr) -> Callable[[Expr], Expr]:
    return lambda k: And(L(a(i, k)), no_later(weight, k, h))


def fall_on(i: Expr, lowered: Callable[[Expr], Expr]) -> Expr:
    """By how much Σ c·θ falls at an update on row i that demotes these."""
    gained = chosen_sum(n, lambda k: W(a(i, k)), weight)
    return chosen_sum(n, lowered, weight) - rule(count(n, lowered), winners(a[i])) * gained


least_fall = define(
    "least_fall",
    [i, h],
    fall_on(i, _lightest(i, h)),
    "by how much Σ c·θ falls at an update on row i that demotes its lightest Ls, up to h",
)
weights_fit = forall(m, lambda i: forall(n, lambda h: Implies(L(a(i, h)), least_fall(i, h) >= 1)))
_by_the_rule = forall(T, lambda t: p(t) == rule(l(t), w(t)))
_some_ls = And(exists(n, Q), forall(n, lambda k: Implies(Q(k), L(a(i, k)))))


@lemma(weights_fit, i >= 0, i < m, _some_ls, then=fall_on(i, Q) >= 1)
def any_ls_weigh_enough(proof: Proof) -> Fact:
    some = proof.have("some are demoted", count(n, Q) >= 1, by=[counting(proof, Q)])
    lightest = proof.cite(the_lightest_weigh_least, P=lambda k: L(a(i, k)), v=weight)
    fit = proof.fix(h, below=n).have(
        "the lightest Ls fit", Implies(L(a(i, h)), least_fall(i, h) >= 1), by=[weights_fit]
    )
    return proof.qed("and as many others weigh no less", by=[some, lightest, fit])


def _calibrated_run() -> list[Model]:
    matrix, calibrated = Matrix(["WLL", "eWL"]), RULES["calibrated"]
    amounts = [[0, 0], *([0, calibrated.promote(size, 1)] for size in (1, 2))]
    chosen = assign({rule: amounts, floor: [0, -1, -2], weight: [0, 1, 2]})
    return [{**run_model(matrix, learn(matrix, calibrated)), **chosen}]


@claim(
    "weighted-sum.rows",
    source="beyond the paper",
    statement="Demoting the undominated Ls, with promotions p ≥ 0 that are any function of l and "
    "w, from any start: take floors f, at or below the start, by which each L of each row has a W "
    "at least 1 above it; and weights c ≥ 0, by which in each row, for each l from 1 to its number "
    "of Ls, the l lightest Ls weigh at least 1 more than that function times the Ws. Then the "
    "learner makes at most Σ c(k)·(start(k) − f(k)) errors.",
    given={
        "errors": errors,
        "updates": updates,
        "promotion by a rule": _by_the_rule,
        "promotion ≥ 0": promotion_nonnegative,
        **FLOORS,
        "weights ≥ 0": no_negative_weight,
        "weights fit": weights_fit,
    },
    then=T <= down_to_the_floors,
    examples=_calibrated_run,
    note="The conditions on f and c speak of the matrix, the rule and the start alone, so the "
    "bound holds for every order of the data.",
)
def rows(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    enough = proof.cite(any_ls_weigh_enough, i=r(t), Q=lambda k: demoted(t, k))
    falls = now.have(
        "an error demotes some Ls of a row", fall(t) >= 1, by=[errors, _by_the_rule, enough]
    )
    always = proof.have("so the weighted sum falls at each error", each_falls, by=[falls])
    return proof.qed(by=[weighted_sum, always])
