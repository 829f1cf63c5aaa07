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
from proofs.language import And, Expr, Function, Implies, count, define, forall
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import L, W, a, winners
from proofs.theory.lightest import no_later, the_lightest_weigh_least
from proofs.theory.runs import demoted, erc, errors, l, p, promotion_nonnegative, r, updates, w
from proofs.theory.sums import chosen_sum, counting, h, i, t
from proofs.theory.values import run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

rule = Function("rule", 2)
"""The promotion for l demoted constraints and w Ws."""


def _lightest(i: Expr, h: Expr) -> Callable[[Expr], Expr]:
    return lambda k: And(L(a(i, k)), no_later(weight, k, h))


least_fall = define(
    "least_fall",
    [i, h],
    chosen_sum(n, _lightest(i, h), weight)
    - rule(count(n, _lightest(i, h)), winners(a[i])) * chosen_sum(n, lambda k: W(a(i, k)), weight),
    "by how much Σ c·θ falls at an update on row i that demotes its lightest Ls, up to h",
)
_weights_fit = forall(m, lambda i: forall(n, lambda h: Implies(L(a(i, h)), least_fall(i, h) >= 1)))
_by_the_rule = forall(T, lambda t: p(t) == rule(l(t), w(t)))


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
        "weights fit": _weights_fit,
    },
    then=T <= down_to_the_floors,
    examples=_calibrated_run,
    note="The conditions on f and c speak of the matrix, the rule and the start alone, so the "
    "bound holds for every order of the data.",
)
def rows(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)

    def lowered(k: Expr) -> Expr:
        return demoted(t, k)

    row = now.have(
        "an error on a row demotes some of its Ls",
        And(r(t) >= 0, r(t) < m, l(t) >= 1, p(t) == rule(l(t), w(t))),
        by=[errors, _by_the_rule, counting(now, lowered)],
    )
    lightest = proof.cite(the_lightest_weigh_least, P=lambda k: L(erc(t)(k)), Q=lowered, v=weight)
    fit = now.fix(h, below=n).have(
        "its lightest Ls fit",
        Implies(L(erc(t)(h)), least_fall(r(t), h) >= 1),
        by=[row, _weights_fit],
    )
    falls = now.have("and as many others weigh no less", fall(t) >= 1, by=[row, lightest, fit])
    always = proof.have("so the weighted sum falls at each error", each_falls, by=[falls])
    return proof.qed(by=[weighted_sum, always])
