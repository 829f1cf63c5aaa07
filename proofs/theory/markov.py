"""A chain of S states. With t + 1 trials to go, state x has outcome i with chance π(t, x, i)."""

from collections.abc import Callable
from typing import Any

from proofs.kernel.terms import INT
from proofs.language import And, Expr, Function, Int, Value, Vector, forall, total
from proofs.language.sizes import T
from proofs.theory.chance import law

states, outcomes, state = Int("S"), Int("J"), Int("s")
pi, after = Function("π", 3), Function("next", 3, INT)
"""The chance of an outcome, and the state that it leads to."""
cost, U = Function("cost", 3), Function("U", 2)
"""What an outcome costs; and the mean cost of t trials from a state."""


def everywhere(holds: Callable[[Expr, Expr], Expr]) -> Expr:
    """At each of the T times, in each state."""
    return forall(T, lambda t: forall(states, lambda s: holds(t, s)))


def over_outcomes(t: Value, s: Value, value: Vector) -> Expr:
    """The mean over the outcomes of one trial."""
    return total(outcomes, lambda i: pi(t, s, i) * value(i))


def of_trial(t: Value, s: Value) -> dict[str, Any]:
    """The values with which to cite a lemma about `mean`, for the outcomes of one trial."""
    return {"Ω": outcomes, "Pr": lambda i: pi(t, s, i)}


def is_a_trial(t: Expr, s: Expr) -> Expr:
    stays = forall(outcomes, lambda i: And(after(t, s, i) >= 0, after(t, s, i) < states))
    return And(law(outcomes, lambda i: pi(t, s, i)), stays)


chain = everywhere(is_a_trial)


def ahead(
    value: Callable[..., Expr], t: Value, s: Value, cost: Callable[..., Value] = cost
) -> Expr:
    """The mean, over one trial, of its cost and of the value where it leads."""
    return over_outcomes(t, s, lambda i: cost(t, s, i) + value(t, after(t, s, i)))


def mean_cost(cost: Callable[..., Value] = cost) -> Expr:
    """This defines U, from its values at 0."""
    return everywhere(lambda t, s: U(t + 1, s) == ahead(U, t, s, cost))
