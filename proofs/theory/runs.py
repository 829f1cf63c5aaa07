"""Runs of the ranking learner. Time counts errors only, since other data change nothing."""

from collections.abc import Callable

from proofs.kernel.terms import INT
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Value,
    count,
    define,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.theory.ercs import L, W, a, error, losers, solves, spread, undominated, winners
from proofs.theory.sums import i, k, t

theta = Function("θ", 2)
"""The run: `theta[t]` is the ranking vector after t errors."""
r = Function("r", 1, INT)
"""The row on which error t is made."""
p = Function("p")
"""The promotion at error t."""
q = Function("q")
"""The promotion for row i, where that depends on the row alone."""
rule = Function("rule", 2)
"""The promotion for l demoted constraints and w Ws."""
alpha = Function("α")
"""A coefficient for each row."""


def erc(t: Value) -> Callable[[Value], Expr]:
    return a[r(t)]


def demoted(t: Value, k: Value) -> Expr:
    return undominated(theta[t], erc(t), k)


l = define("l", [t], count(n, lambda k: demoted(t, k)), "the number of undominated Ls at error t")
w = define("w", [t], winners(erc(t)), "the number of Ws at error t")

errors = forall(T, lambda t: And(r(t) >= 0, r(t) < m, error(theta[t], erc(t))))
"""Each of the T steps is an error on a row of the matrix."""


def step(promoted: Expr, amount: Value, lowered: Expr) -> Expr:
    return If(promoted, amount, If(lowered, -1, 0))


def _updates(lowered: Callable[[Expr, Expr], Expr]) -> Expr:
    def moves(t: Expr, k: Expr) -> Expr:
        return theta(t + 1, k) == theta(t, k) + step(W(erc(t)(k)), p(t), lowered(t, k))

    return forall(T, lambda t: forall(n, lambda k: moves(t, k)))


updates = _updates(demoted)
"""Each step promotes the Ws by p(t), and demotes the undominated Ls by 1."""
updates_all = _updates(lambda t, k: L(erc(t)(k)))
"""The same, but every L is demoted."""

promotion_nonnegative = forall(T, lambda t: p(t) >= 0)
from_zero = forall(n, lambda k: theta(0, k) == 0)
equal_start = forall(n, lambda k: theta(0, k) == theta(0, 0))
converged = solves(theta[T])
start_spread = spread(theta[0])

one_l_a_row = forall(m, lambda i: losers(a[i]) == 1)
promotion_by_row = forall(T, lambda t: p(t) == q(r(t)))

update_vector = define(
    "ā",
    [i, k],
    step(W(a(i, k)), q(i), L(a(i, k))),
    "(83): entry k of the update vector of row i, whose promotion is q(i)",
)
combination = define(
    "combination",
    [alpha, k],
    total(m, lambda i: alpha(i) * update_vector(i, k)),
    "entry k of the sum of the update vectors, weighted by α",
)
times = define(
    "times", [t, i], count(t, lambda s: r(s) == i), "how many of the first t errors are on row i"
)
