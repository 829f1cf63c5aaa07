"""Vectors of any dimension n, and runs of the perceptron."""

from proofs.language import Expr, Function, Real, Vector, define, forall, total
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.sums import distributed, f, g, j, v, x

w = Function("w", 2)
"""`w[t]` is the weight vector after t updates."""
difference = Function("ΔΦ", 2)
"""`difference[t]` is (1) for the pair of update t."""
u = Function("u")
"""The oracle's vector."""
margin, radius = Real("δ"), Real("R")
slack = Function("z")
"""What the product of u and the difference of update t may lack of 1."""


dot = define("dot", [f, g], total(n, lambda k: f(k) * g(k)), "the inner product")
norm2 = define("norm2", [f], dot(f, f), "the squared length ‖f‖²")
violation = define("violation", [f, g], dot(f, g) <= 0, "(4): g is a violation for the weights f")

from_zero = forall(n, lambda k: w(0, k) == 0)
updates = forall(T, lambda t: forall(n, lambda k: w(t + 1, k) == w(t, k) + difference(t, k)))
unit = norm2(u) == 1
separated = forall(T, lambda t: dot(u, difference[t]) >= margin)
violations = forall(T, lambda t: violation(w[t], difference[t]))
within_radius = forall(T, lambda t: norm2(difference[t]) <= radius**2)
with_slack = forall(T, lambda t: dot(u, difference[t]) >= 1 - slack(t))

_moved = forall(n, lambda k: g(k) == f(k) + x * v(k))


@lemma(_moved, then=dot(u, g) == dot(u, f) + x * dot(u, v))
def dot_moves(proof: Proof) -> Fact:
    def so_far(values: Vector) -> Expr:
        return total(j, lambda k: u(k) * values(k))

    term = u(j) * g(j) == u(j) * f(j) + x * (u(j) * v(j))
    expanded = proof.algebra(term, given=[g(j) == f(j) + x * v(j)])
    each = proof.fix(j, below=n).have("one column", term, by=[_moved, expanded])
    outside = distributed(proof, x, lambda k: u(k) * v(k))
    summed = so_far(g) == so_far(f) + x * so_far(v)
    return proof.induct("all of them", summed, on=j, upto=n, by=[each.at(j), *outside]).at(n)
