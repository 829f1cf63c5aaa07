"""The ranking learner under bounded noise and corrupted data, after Magri 2016."""

from edra_core import Matrix, bounds
from proofs.claims.appendices.descent import K
from proofs.claims.appendices.invariant import lowest
from proofs.kernel.terms import INT
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Int,
    Not,
    Value,
    count,
    define,
    exists,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import W, a, e, satisfies, undominated
from proofs.theory.runs import p, promotion_nonnegative, start_spread, step, theta
from proofs.theory.strata import fits, from_the_top, s
from proofs.theory.sums import distributed, h, j, k, least_is_least, multiplied, t
from proofs.theory.trials import epsilon, noise
from proofs.verdict.claim import claim

fed = Function("b", 2, INT)
"""`fed[t]` is the ERC of update t, which may be no row of the matrix."""
most_corrupted = Int("E")

genuine = define(
    "genuine",
    [e],
    exists(m, lambda i: forall(n, lambda k: e(k) == a(i, k))),
    "the ERC is a row of the matrix a",
)
corrupted = define(
    "corrupted",
    [t],
    count(t, lambda earlier: Not(genuine(fed[earlier]))),
    "how many of the first t updates are on an ERC b that is no row of a",
)


def _demoted(t: Expr, k: Expr) -> Expr:
    return undominated(lambda h: theta(t, h) + epsilon(t, h), fed[t], k)


def _moves(t: Expr, k: Expr) -> Expr:
    return theta(t + 1, k) == theta(t, k) + step(W(fed(t, k)), p(t), _demoted(t, k))


_updates = forall(T, lambda t: forall(n, lambda k: _moves(t, k)))
_bounded = forall(
    T, lambda t: forall(n, lambda h: forall(n, lambda k: epsilon(t, h) - epsilon(t, k) <= noise))
)
_sum_falls = forall(T, lambda t: K * (total(n, theta[t]) - total(n, theta[t + 1])) >= 1)

NOISY_RUN = {
    "s ≥ 0": from_the_top(s),
    "s fits": fits(s),
    "updates": _updates,
    "promotion ≥ 0": promotion_nonnegative,
    "N ≥ 0": noise >= 0,
    "bounded noise": _bounded,
}


def _floor(k: Expr) -> Expr:
    return lowest - (noise + 1) * s(k)


def _above(t: Value) -> Expr:
    return forall(n, lambda k: theta(t, k) >= _floor(k) - corrupted(t))


@lemma(fits(s), genuine(e), then=satisfies(lambda k: -s(k), e))
def genuine_rows_fit(proof: Proof) -> Fact:
    return proof.qed(by=proof.hypotheses)


@lemma(*NOISY_RUN.values(), then=_above(T))
def noisy_floors(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    column = now.fix(k, below=n)
    lowered = column.assume(genuine(fed[t]), _demoted(t, k))
    support = lowered.have(
        "on a genuine row, a demoted constraint is within N of a W in a higher stratum",
        exists(n, lambda h: And(s(h) < s(k), theta(t, k) >= theta(t, h) - noise)),
        by=[proof.cite(genuine_rows_fit, e=fed[t]), _demoted(t, k), _bounded],
    )
    apart = column.fix(h, below=n).have(
        "whose floor is 1 + N higher", Implies(s(h) + 1 <= s(k), _floor(h) >= _floor(k) + 1 + noise)
    )
    room = lowered.assume(_above(t)).have(
        "so it has room to fall",
        theta(t, k) >= _floor(k) - corrupted(t) + 1,
        by=[support.at(k), apart, _above(t)],
    )
    falls = column.have(
        "only what is demoted falls, and by 1",
        theta(t + 1, k) >= theta(t, k) - If(_demoted(t, k), 1, 0),
        by=[_updates, promotion_nonnegative],
    )
    counted = now.have(
        "a corrupted update lowers each floor by 1",
        corrupted(t + 1) == corrupted(t) + If(genuine(fed[t]), 0, 1),
    )
    kept = column.assume(_above(t)).have(
        "so the floors survive each update",
        theta(t + 1, k) >= _floor(k) - corrupted(t + 1),
        by=[room.at(k), falls.at(k), counted.at(t), _above(t)],
    )
    start = proof.fix(k, below=n).have(
        "the start lies above them",
        theta(0, k) >= _floor(k),
        by=[proof.cite(least_is_least, v=theta[0]), from_the_top(s)],
    )
    following = now.assume(_above(t)).have("all of them", _above(t + 1), by=[kept])
    return proof.induct("by induction", _above(t), on=t, upto=T, by=[start, following.at(t)]).at(T)


@claim(
    "noise.bound",
    source="after Magri 2016",
    statement="Let a hierarchy s ≥ 0 fit the matrix. From any start, let each update promote the "
    "Ws of an ERC b by any p ≥ 0, and demote the Ls that are undominated in θ + ε, where any two "
    "entries of the noise ε differ by at most N. If at most E updates are on ERCs that are not in "
    "the matrix, and each update lowers the sum of the values by at least 1/K, there are at most "
    "K·(Δ + (1+N)·Σ s(k) + n·E) updates.",
    given={
        **NOISY_RUN,
        "at most E corrupted": corrupted(T) <= most_corrupted,
        "K ≥ 0": K >= 0,
        "the sum falls": _sum_falls,
    },
    then=T <= bounds.noisy(n, start_spread, K, noise, total(n, s), most_corrupted),
    witness=(
        Matrix(["WLe", "eWL"]),
        {
            "b": ["WLe", "LWe", "eWL"],
            "s": [0, 1, 2],
            "N": 1,
            "E": 1,
            "K": 2,
            "p": ["1/2"] * 3,
            "ε": [[0, 1, 0], [0, 0, 0], [0, 0, 1]],
            "θ": [[1, 0, 0], ["3/2", -1, 0], ["1/2", "-1/2", 0], ["1/2", 0, -1]],
        },
    ),
    note="The strata of Recursive Constraint Demotion give the least Σ s(k). An update that lowers "
    "the sum has an undominated L, so it is an error on θ + ε: that needs no hypothesis. With the "
    "promotion l/(w+1), K = n will do. Gaussian noise is not bounded: see noise.mean.",
)
def bound(proof: Proof) -> Fact:
    fallen = total(n, theta[0]) - total(n, theta[T])
    falls = proof.induct(
        "t updates lower the sum by t/K",
        t <= K * (total(n, theta[0]) - total(n, theta[t])),
        on=t,
        upto=T,
        by=[_sum_falls],
    )
    floors = proof.fix(k, below=n).have(
        "no value has passed its floor",
        theta(T, k) >= _floor(k) - most_corrupted,
        by=[noisy_floors],
    )

    def room(size: Expr) -> Expr:
        above = total(size, lambda k: theta(0, k) - lowest)
        return above + (noise + 1) * total(size, s) + size * most_corrupted

    laws = [
        *distributed(proof, noise + 1, s),
        proof.algebra((j + 1) * most_corrupted == j * most_corrupted + most_corrupted),
    ]
    so_far = total(j, theta[0]) - total(j, theta[T]) <= room(j)
    limited = proof.induct(
        "so the sum can fall only so far", so_far, on=j, upto=n, by=[floors.at(j), *laws]
    )
    return proof.qed(by=[falls.at(T), limited.at(n), multiplied(proof, K, fallen, room(n))])
