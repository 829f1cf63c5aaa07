"""The potential behind `gla.mean`: Σ γ·((z⁺)² − 2y·u·z), over J linear forms z of the values."""

from collections.abc import Callable

from proofs.language import (
    And,
    Expr,
    Function,
    Int,
    Real,
    Value,
    Vector,
    define,
    forall,
    lift,
    total,
)
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.sums import f, g, j, multiplied, plus, sum_scaled, v, x, y, z

forms, gamma, aim = Int("J"), Function("γ"), Function("u")
"""The weight of each form, and the direction in which each update makes progress."""
signs = And(forms >= 0, forall(forms, lambda j: And(gamma(j) >= 0, aim(j) >= 0)))


def weigh(term: Callable[[Expr], Expr], size: Value = forms) -> Expr:
    return total(size, lambda j: gamma(j) * term(j))


def outward(z: Vector, d: Vector, size: Value = forms) -> Expr:
    return weigh(lambda j: plus(z(j)) * d(j), size)


def length(d: Vector, size: Value = forms) -> Expr:
    return weigh(lambda j: lift(d(j)) * d(j), size)


def progress(d: Vector) -> Expr:
    return weigh(lambda j: aim(j) * d(j))


reach = define("H", [], length(aim), "the weighted square of u")()


def _term(z: Value, u: Expr) -> Expr:
    return plus(z) * plus(z) - 2 * (y * (u * z))


def potential(z: Vector, size: Value = forms) -> Expr:
    return weigh(lambda j: _term(z(j), aim(j)), size)


c, u, d = Real("c"), Real("u"), Real("d")
_gain = 2 * (c * (plus(z) * d)) + c * (d * d) - 2 * (y * (c * (u * d)))


@lemma(c >= 0, x == z + d, then=c * _term(x, u) <= c * _term(z, u) + _gain)
def one_form_moves(proof: Proof) -> Fact:
    top, moved = plus(x), plus(z) + d
    gap = (moved - top) * (moved + top)
    below, above = (
        proof.algebra(gap >= 0, given=[top == 0]),
        multiplied(proof, moved - top, 0, moved + top),
    )
    hinge = proof.have("(z + d)⁺ is 0, or lies from 0 to z⁺ + d", gap >= 0, by=[below, above])
    expanded = proof.algebra(
        c * gap == c * _term(z, u) + _gain - c * _term(x, u), given=[x == z + d]
    )
    return proof.qed(by=[hinge, multiplied(proof, c, 0, gap), expanded])


@lemma(c >= 0, u >= 0, y > 0, then=c * _term(z, u) >= -(y * y) * (c * (u * u)))
def one_form_has_a_floor(proof: Proof) -> Fact:
    gap, cut = plus(z) - y * u, (y * u) * (plus(z) - z)
    rest = gap * gap + 2 * cut
    parts = [
        proof.algebra(gap * gap >= 0),
        multiplied(proof, y, 0, u),
        multiplied(proof, y * u, 0, plus(z) - z),
    ]
    square = proof.have("a square, and what the hinge cuts off", rest >= 0, by=parts)
    expanded = proof.algebra(c * rest == c * _term(z, u) - -(y * y) * (c * (u * u)))
    return proof.qed(by=[square, multiplied(proof, c, 0, rest), expanded])


_added = forall(forms, lambda j: g(j) == f(j) + v(j))


@lemma(
    signs,
    _added,
    then=potential(g) <= potential(f) + 2 * outward(f, v) + length(v) - 2 * (y * progress(v)),
)
def potential_moves(proof: Proof) -> Fact:
    def advance(j: Expr) -> Expr:
        return gamma(j) * (aim(j) * v(j))

    gained = 2 * outward(f, v, j) + length(v, j) - 2 * total(j, lambda j: y * advance(j))
    one = proof.cite(one_form_moves, c=gamma(j), u=aim(j), d=v(j), z=f(j), x=g(j))
    summed = proof.induct(
        "form by form",
        potential(g, j) <= potential(f, j) + gained,
        on=j,
        upto=forms,
        by=[one, signs, _added],
    )
    return proof.qed(by=[summed.at(forms), proof.cite(sum_scaled, N=forms, x=y, f=advance)])


@lemma(signs, y > 0, then=potential(f) >= -(y * y) * reach)
def potential_has_a_floor(proof: Proof) -> Fact:
    def square(j: Expr) -> Expr:
        return gamma(j) * (aim(j) * aim(j))

    one = proof.cite(one_form_has_a_floor, c=gamma(j), u=aim(j), z=f(j))
    least = total(j, lambda j: -(y * y) * square(j))
    summed = proof.induct(
        "form by form", potential(f, j) >= least, on=j, upto=forms, by=[one, signs]
    )
    return proof.qed(by=[summed.at(forms), proof.cite(sum_scaled, N=forms, x=-(y * y), f=square)])


_zero = forall(forms, lambda j: f(j) == 0)


@lemma(forms >= 0, _zero, then=potential(f) == 0)
def potential_at_zero(proof: Proof) -> Fact:
    vanishes = gamma(j) * _term(f(j), aim(j)) == 0
    each = proof.fix(j, below=forms).have(
        "each term",
        vanishes,
        by=[_zero, proof.algebra(vanishes, given=[f(j) == 0, plus(f(j)) == 0])],
    )
    return proof.qed(by=[each])
