"""What all ladders share: N columns with weights, and a row for each column but the first.

No update lowers the weighted sum of the values, which starts at 0. Values that satisfy the rows
fall from left to right, while the weights rise, so their weighted sum is below 0.
"""

from collections.abc import Callable

from proofs.kernel.terms import INT
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Int,
    Not,
    Or,
    Real,
    Value,
    count,
    define,
    exists,
    forall,
    lift,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Lemma, Proof, lemma
from proofs.theory.chains import chain_descends, rung
from proofs.theory.ercs import a, losers, winners
from proofs.theory.sums import M, N, P, chosen_sum, f, g, h, i, j, k, t, v, x, y, z

Terms = Callable[[Expr], Expr]

w, l, A, F = (Int(name) for name in "wlAF")
p0, p1 = Real("p0"), Real("p1")
SHAPE = And(w >= 2, A >= 1, A <= M, F >= 1, N == 2 * M + 2 * w - 2 + F)

chain = N - w
first_flat = w + M - 1
weight = define(
    "c",
    [k],
    If(
        k <= first_flat,
        If(k < w, -M, k - first_flat),
        If(k < first_flat + F, 0, If(k < chain, k - first_flat - F + 1, M)),
    ),
    "the weight of column k: it climbs from −M to M, and is 0 for F columns",
)
alone = define("alone", [i], weight(rung(chain, i)) >= A, "row i of the ladder has just one W")


def spared(size: Expr, i: Expr) -> Expr:
    """The one of the last w columns that has no W in row i."""
    return If(i + 1 < size - w, size - 1, i + 1)


wins = define(
    "wins",
    [i, k],
    Or(k == rung(chain, i), And(Not(alone(i)), k >= chain, k != spared(N, i))),
    "row i of the ladder, whose L is at i + 1, has a W at k: the nearest column to the left of the "
    "L that is not among the last w or, unless that W is alone, one of w − 1 among them",
)


def ws_in(i: Expr) -> Expr:
    return If(alone(i), 1, w)


def counts(i: Expr, origin: Expr) -> Expr:
    """Row i of the matrix has as many Ws as this row of the ladder, and l Ls."""
    return And(winners(a[i]) == ws_in(origin), losers(a[i]) == l)


def high(drop: Value) -> Expr:
    """The promotions, p0 for w Ws and p1 for one, outweigh this drop of an L."""
    return And(
        p0 >= 0,
        p0 * (A - 1 + (w - 1) * M) >= A * drop,
        Implies(A < M, And(p1 >= 0, p1 * A >= (A + 1) * drop)),
    )


def _gain(size: Expr) -> Expr:
    return chosen_sum(size, lambda k: wins(i, k), weight)


def _in_bottom(size: Expr) -> Expr:
    return If(alone(i), 0, If(size > chain, size - chain, 0) - If(spared(N, i) < size, 1, 0))


_ROW = And(i >= 0, i < N - 1)


@lemma(SHAPE, _ROW, then=count(N, lambda k: wins(i, k)) == ws_in(i))
def ws_of_a_row(proof: Proof) -> Fact:
    so_far = count(j, lambda k: wins(i, k)) == If(rung(chain, i) < j, 1, 0) + _in_bottom(j)
    return proof.induct("the Ws among the first j columns", so_far, on=j, upto=N).at(N)


@lemma(SHAPE, _ROW, then=_gain(N) == weight(rung(chain, i)) + If(alone(i), 0, (w - 1) * M))
def weight_of_the_ws(proof: Proof) -> Fact:
    passed = If(j > chain, (j - chain) * M, 0) - If(spared(N, i) < j, M, 0)
    first = If(rung(chain, i) < j, weight(rung(chain, i)), 0)
    so_far = _gain(j) == first + If(alone(i), 0, passed)
    return proof.induct("all but the first weigh M", so_far, on=j, upto=N).at(N)


@lemma(SHAPE, then=total(N, weight) == 0)
def weights_cancel(proof: Proof) -> Fact:
    def climb(steps: Expr) -> Expr:
        return steps * (steps - 1) - M * (M - 1) - 2 * M * w

    rising = If(j < first_flat + F, climb(lift(0)), climb(j - first_flat - F + 1))
    middle = If(j <= first_flat, climb(j - first_flat), rising)
    so_far = 2 * total(j, weight) == If(j < w, -2 * M * j, If(j < chain, middle, 2 * M * (j - N)))
    return proof.induct("twice the sum of the first j weights", so_far, on=j, upto=N).at(N)


def _covers(gain: Expr, loss: Expr) -> Expr:
    return And(gain >= 0, gain >= loss)


_rest, _next = Real("rest"), Real("next")


@lemma(
    And(y >= 0, p0 >= 0, p0 * (A - 1 + _rest) >= A * y, _rest >= 1),
    And(A >= 1, x + _rest >= 0, x <= A - 1, _next <= x + 1, z == x + _rest),
    then=_covers(p0 * z, y * _next),
)
def many_outweigh(proof: Proof) -> Fact:
    """The higher the first W's weight x, the less the rest add to it in proportion."""
    ratio = p0 * z * A >= (x + 1) * p0 * (A - 1 + _rest)
    worst = proof.algebra(ratio, given=[p0 >= 0, _rest >= 1, x <= A - 1, z == x + _rest])
    enough = proof.algebra(
        p0 * z >= y * (x + 1), given=[ratio, p0 * (A - 1 + _rest) >= A * y, A >= 1, x + 1 >= 0]
    )
    return proof.qed(by=[worst, enough, *_signs(proof, p0)])


@lemma(
    And(y >= 0, p1 >= 0, p1 * A >= (A + 1) * y),
    And(A >= 1, x >= A, _next <= x + 1, z == x),
    then=_covers(p1 * z, y * _next),
)
def one_outweighs(proof: Proof) -> Fact:
    given = [y >= 0, p1 * A >= (A + 1) * y, A >= 1, x >= A, z == x]
    return proof.qed(by=[proof.algebra(p1 * z >= y * (x + 1), given=given), *_signs(proof, p1)])


def _signs(proof: Proof, promotion: Expr) -> list[Fact]:
    return [
        proof.algebra(promotion * z >= 0, given=[promotion >= 0, z >= 0]),
        proof.algebra(y * _next <= y * (x + 1), given=[y >= 0, _next <= x + 1]),
        proof.algebra(y * _next <= 0, given=[y >= 0, _next <= 0]),
    ]


def weighted(values: Terms) -> Expr:
    return total(N, lambda k: weight(k) * values(k))


def promotion_of(i: Expr, many: Expr, one: Expr) -> Expr:
    return If(alone(i), one, many)


u, row, drop = Function("u", 2), Function("row", 1, INT), Function("drop")


def _changed(size: Expr) -> Expr:
    before, after = total(size, lambda k: f(k) * v(k)), total(size, lambda k: f(k) * g(k))
    return after == before + x * chosen_sum(size, P, f) - If(h < size, y * f(h), 0)


_moved = forall(N, lambda k: g(k) == v(k) + If(P(k), x, 0) - If(k == h, y, 0))


@lemma(N >= 0, h >= 0, _moved, then=_changed(N))
def one_loser_change(proof: Proof) -> Fact:
    return proof.induct("column by column", _changed(j), on=j, upto=N, by=[_moved]).at(N)


def update(before: Terms, after: Terms, i: Expr, down: Value, drop: Value) -> Expr:
    """On row i, the Ws are promoted. The L falls by `down`, which is 0 or `drop`."""

    def column(k: Expr) -> Expr:
        up = If(wins(i, k), promotion_of(i, p0, p1), 0)
        return after(k) == before(k) + up - If(k == i + 1, down, 0)

    return And(i >= 0, i < N - 1, Or(lift(down) == 0, lift(down) == drop), forall(N, column))


_times = Lemma(id="times", then=Implies(x == y, x * z == y * z))


@lemma(SHAPE, y >= 0, high(y), update(v, g, i, z, y), then=weighted(g) >= weighted(v))
def no_update_lowers(proof: Proof) -> Fact:
    first, gain, loser = weight(rung(chain, i)), _gain(N), weight(i + 1)
    steps = proof.have(
        "the L weighs at most 1 more than the first W",
        And(first >= -M, first < M, loser <= first + 1),
    )
    rest = proof.algebra((w - 1) * M >= M, given=[w >= 2, M >= 1])
    sums = {x: first, z: gain, _next: loser}
    many, one = proof.cite(many_outweigh, sums, rest=(w - 1) * M), proof.cite(one_outweighs, sums)
    amount = promotion_of(i, p0, p1)
    change = proof.have(
        "the Ws add to the sum, and the L takes from it",
        weighted(g) == weighted(v) + amount * gain - z * loser,
        by=[
            proof.cite(one_loser_change, f=weight, P=lambda k: wins(i, k), x=amount, y=z, h=i + 1),
            update(v, g, i, z, y),
        ],
    )
    cases = [proof.cite(_times, x=amount, y=p, z=gain) for p in (p0, p1)]
    cases += [proof.cite(_times, x=z, y=down, z=loser) for down in (y, 0)]
    return proof.qed(by=[change, steps, rest, weight_of_the_ws, many, one, *cases])


def tilted(values: Terms, level: Expr) -> Expr:
    """The values are above the level where the weight is negative, and not where it is positive."""
    return forall(
        N,
        lambda k: And(
            Implies(k < first_flat, values(k) > level),
            Implies(k >= first_flat + F, values(k) <= level),
        ),
    )


_opposed = forall(N, lambda k: And(Implies(f(k) < 0, v(k) > x), Implies(f(k) > 0, v(k) <= x)))


@lemma(N >= 1, f(0) < 0, total(N, f) == 0, _opposed, then=total(N, lambda k: f(k) * v(k)) < 0)
def opposed_signs(proof: Proof) -> Fact:
    term = proof.fix(k, below=N).have(
        "f(k)·(v(k) − x) is never positive",
        And(f(k) * v(k) <= f(k) * x, Implies(f(k) < 0, f(k) * v(k) < f(k) * x)),
        by=[_opposed],
    )
    gap = total(j, lambda k: f(k) * v(k)) - total(j, f) * x
    so_far = And(gap <= 0, Implies(j > 0, gap < 0))
    return proof.induct("and the first is negative", so_far, on=j, upto=N, by=[term.at(j)]).at(N)


_level = forall(N, lambda k: v(k) == x)


@lemma(N >= 0, total(N, f) == 0, _level, then=total(N, lambda k: f(k) * v(k)) == 0)
def level_values(proof: Proof) -> Fact:
    so_far = total(j, lambda k: f(k) * v(k)) == total(j, f) * x
    return proof.induct("take out the common value", so_far, on=j, upto=N, by=[_level]).at(N)


_start = forall(N, lambda k: u(0, k) == z)
_run = forall(T, lambda t: update(u[t], u[t + 1], row(t), drop(t), y))


@lemma(SHAPE, y >= 0, high(y), _start, _run, then=Not(tilted(u[T], x)))
def never_tilted(proof: Proof) -> Fact:
    """A run from equal values, in which each L falls by y or not at all."""
    step = proof.cite(no_update_lowers, v=u[t], g=u[t + 1], i=row(t), z=drop(t))
    start = proof.cite(level_values, f=weight, v=u[0], x=z)
    always = proof.induct(
        "the weighted sum starts at 0, and never falls",
        weighted(u[t]) >= 0,
        on=t,
        upto=T,
        by=[start, weights_cancel, step, _run],
    )
    below = proof.cite(opposed_signs, f=weight, v=u[T])
    return proof.qed(by=[always.at(T), weights_cancel, below])


def beaten(values: Terms) -> Expr:
    """The values satisfy each row of the ladder."""
    return forall(N - 1, lambda i: exists(N, lambda h: And(wins(i, h), values(h) > values(i + 1))))


def descending(values: Terms) -> Expr:
    return forall(chain, lambda h: forall(N, lambda k: Implies(k > h, values(h) > values(k))))


@lemma(SHAPE, beaten(v), then=descending(v))
def rungs_descend(proof: Proof) -> Fact:
    ladder = {n: N, m: N - 1, a: lambda i, k: If(k == i + 1, -1, If(wins(i, k), 1, 0))}
    return proof.qed(by=[proof.cite(chain_descends, ladder, d=chain), beaten(v)])
