"""Runs under noise. Here T counts trials, and a trial need not be an error."""

from collections.abc import Callable

from proofs.kernel.terms import BOOL
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Real,
    Value,
    count,
    define,
    exists,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.theory.ercs import W, a, error, undominated, winners
from proofs.theory.runs import erc, p, promotion_nonnegative, r, rule, step, theta, update_vector
from proofs.theory.sums import v, x

epsilon = Function("ε", 2)
"""`epsilon[t]` is the noise on the values at trial t."""
eta = Function("η")
"""The plasticity at trial t, which scales its update."""
down = Function("down", 2, BOOL)
"""`down[t]` has the constraints that trial t demotes."""
noise = Real("N")

loud = define(
    "loud",
    [v, x],
    exists(n, lambda h: exists(n, lambda k: v(h) - v(k) > x)),
    "two entries of the noise v differ by more than x",
)


def heard(t: Value) -> Callable[[Expr], Expr]:
    """The values by which trial t is judged."""
    return lambda k: theta(t, k) + epsilon(t, k)


def errs(t: Value) -> Expr:
    return error(heard(t), erc(t))


def exposed(t: Value, k: Value) -> Expr:
    """At trial t, constraint k is an undominated L."""
    return undominated(heard(t), erc(t), k)


def is_loud(t: Value) -> Expr:
    return loud(epsilon[t], noise)


def on_a_row(t: Value) -> Expr:
    return And(r(t) >= 0, r(t) < m)


on_rows = forall(T, on_a_row)
mistakes = count(T, errs)
loud_trials = count(T, is_loud)
paid = total(T, lambda t: If(errs(t), eta(t), 0))
"""The errors, each counted by its plasticity."""


def _demotes(t: Expr) -> Expr:
    only = forall(n, lambda k: Implies(down(t, k), exposed(t, k)))
    return And(only, Implies(errs(t), exists(n, down[t])))


def _by_the_rule(t: Expr) -> Expr:
    return Implies(errs(t), p(t) == rule(count(n, down[t]), winners(a[r(t)])))


def _moves_by(change: Callable[[Expr, Expr], Expr]) -> Expr:
    def moves(t: Expr, k: Expr) -> Expr:
        return theta(t + 1, k) == theta(t, k) + If(errs(t), change(t, k), 0)

    return forall(T, lambda t: forall(n, lambda k: moves(t, k)))


def _scaled(t: Expr, amount: Expr, plastic: bool) -> Expr:
    return eta(t) * amount if plastic else amount


def noisy_run(*, plastic: bool = False) -> dict[str, Expr]:
    """T trials of a rule that demotes undominated Ls: all of them, or any but none."""
    return {
        "rows": on_rows,
        "an error demotes undominated Ls": forall(T, _demotes),
        "updates": _moves_by(
            lambda t, k: _scaled(t, step(W(erc(t)(k)), p(t), down(t, k)), plastic)
        ),
        "promotion by a rule": forall(T, _by_the_rule),
        "promotion ≥ 0": promotion_nonnegative,
    }


def noisy_run_all(*, plastic: bool = False) -> dict[str, Expr]:
    """T trials of a rule that demotes all the Ls, and promotes by q(i) on row i."""
    return {
        "rows": on_rows,
        "updates, demoting all Ls": _moves_by(
            lambda t, k: _scaled(t, update_vector(r(t), k), plastic)
        ),
    }
