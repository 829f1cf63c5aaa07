"""Appendices A.3 and B: calibrated promotion."""

from edra_core import bounds
from proofs.claims.appendices.descent import (
    K,
    counts_at_an_error,
    drop,
    falling_plain_sum,
    sum_change,
    sum_drops,
)
from proofs.claims.appendices.invariant import (
    RUN,
    fact_2,
    lowest,
    spread_as_a_sum,
    spread_sign,
    sum_floor,
)
from proofs.language import And, Expr, Implies, Real, Value, exists, forall, lift, total
from proofs.language.expressions import over_positive
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import W, a, consistent, position, winners
from proofs.theory.positions import positions_sum
from proofs.theory.runs import (
    erc,
    errors,
    l,
    p,
    start_spread,
    theta,
    updates,
    w,
)
from proofs.theory.sums import j, k, multiplied, t
from proofs.verdict.claim import claim

delta, most_winners = Real("δ"), Real("Wmax")


def promotes(offset: Value) -> Expr:
    """p = l/(w + offset), written without division."""
    return forall(T, lambda t: p(t) * (w(t) + offset) == l(t))


generic, calibrated = promotes(delta), promotes(1)
few_winners = And(most_winners >= 0, forall(m, lambda i: winners(a[i]) <= most_winners))


def _falls_by(now: Proof, offset: Value, most: Expr) -> Fact:
    """The sum falls by l − p·w = p·δ, which is at least δ/(most + δ)."""
    defined = p(t) * (w(t) + offset) == l(t)
    return now.algebra(
        And(p(t) >= 0, sum_drops(t, most + offset, offset)),
        given=[defined, l(t) >= 1, w(t) >= 0, w(t) <= most, lift(offset) > 0],
    )


def _fallen(t: Expr) -> Expr:
    return total(n, theta[0]) - total(n, theta[t])


@claim(
    "theorem-2.descent",
    source="(78)",
    statement="Demoting the undominated Ls and promoting by l/(w+1), T errors lower the sum of the "
    "values by at least T/n.",
    given={"errors": errors, "updates": updates, "promotion l/(w+1)": calibrated},
    then=_fallen(T) >= over_positive(T / n),
)
def descent(proof: Proof) -> Fact:
    now, before, after = proof.fix(t, below=T), _fallen(t), _fallen(t + 1)
    scaled_up = now.algebra(
        after * n >= before * n + 1,
        given=[after == before + (l(t) - p(t) * w(t)), sum_drops(t, n - 1 + 1, 1)],
    )
    each = now.have(
        "each update lowers it by at least 1/n",
        after * n >= before * n + 1,
        by=[calibrated, counts_at_an_error, sum_change, _falls_by(now, 1, n - 1), scaled_up],
    )
    zero = proof.algebra(_fallen(lift(0)) * n == 0)
    falls = proof.induct("add up", before * n >= t, on=t, upto=T, by=[each.at(t), zero])
    return proof.qed(by=[falls.at(T)])


def _positive(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    return now.have(
        "each promotion is above 0",
        p(t) > 0,
        by=[
            calibrated,
            counts_at_an_error,
            now.algebra(p(t) > 0, given=[p(t) * (w(t) + 1) == l(t), l(t) >= 1, w(t) >= 0]),
        ],
    )


@claim(
    "theorem-2",
    source="(76)–(78)",
    statement="Demoting the undominated Ls and promoting by l/(w+1), on a consistent matrix, from "
    "any start, the learner makes at most nΔ + n²(n−1)/2 errors.",
    given={**RUN, "promotion l/(w+1)": calibrated},
    then=T <= bounds.theorem_2(n, start_spread),
)
def theorem_2(proof: Proof) -> Fact:
    start, bound = total(n, theta[0]), bounds.theorem_2(n, start_spread)
    room = start - (n * lowest - bounds.depth(n))
    closed = proof.algebra(n * room == bound, given=[start_spread == start - n * lowest])
    return proof.calc(
        T,
        ("(78)", "<=", n * _fallen(T), descent, proof.algebra(n * _fallen(T) == _fallen(T) * n)),
        (
            "(77)",
            "<=",
            n * room,
            sum_floor,
            _positive(proof),
            multiplied(proof, n, _fallen(T), room),
        ),
        ("(71)", "==", bound, proof.cite(spread_as_a_sum, v=theta[0]), closed),
    )


@claim(
    "theorem-2.strict",
    source="(77), (78)",
    statement="The text before Theorem 2 has the errors below the bound, where the theorem has "
    "“at most”. For n ≥ 2 that holds too: demoting the undominated Ls and promoting by l/(w+1), on "
    "a consistent matrix, the learner makes fewer than nΔ + n²(n−1)/2 errors.",
    given={"n ≥ 2": n >= 2, **RUN, "promotion l/(w+1)": calibrated},
    then=T < bounds.theorem_2(n, start_spread),
)
def strict(proof: Proof) -> Fact:
    positive = _positive(proof)
    last = proof.assume(T >= 1)
    now = proof.fix(t, below=T)
    lifted = now.fix(k, below=n).have(
        "an error lifts its Ws off their floors",
        Implies(W(erc(t)(k)), theta(t + 1, k) > lowest - position(k)),
        by=[updates, positive, fact_2],
    )
    some = now.have("and has one", exists(n, lambda k: W(erc(t)(k))), by=[consistent, errors])
    rose = last.have(
        "so the last error left a value above its floor",
        exists(n, lambda k: theta(T, k) > lowest - position(k)),
        by=[some.at(T - 1), lifted],
    )
    above = exists(j, lambda k: theta(T, k) > lowest - position(k))
    fallen = total(j, theta[0]) - total(j, theta[T])
    room = total(j, lambda k: theta(0, k) - lowest) + total(j, position)
    added = proof.induct(
        "so (77) is strict",
        And(fallen <= room, Implies(above, fallen < room)),
        on=j,
        upto=n,
        by=[positive, fact_2],
    )
    limit = start_spread + bounds.depth(n)
    short = proof.have(
        "and with no error, the bound is above 0",
        _fallen(T) < limit,
        by=[
            rose,
            added.at(n),
            positions_sum,
            proof.cite(spread_sign, v=theta[0]),
            proof.algebra(bounds.depth(n) > 0, given=[n >= 2]),
        ],
    )
    scaled_up = proof.algebra(strict.then, given=[_fallen(T) < limit, _fallen(T) * n >= T, n >= 2])
    return proof.qed("with (78)", by=[short, descent, scaled_up])


def within_bound(most: Expr, spread: Expr = start_spread) -> Expr:
    return T <= over_positive(bounds.theorem_2_delta(n, spread, most, delta))


@claim(
    "theorem-2.delta",
    source="(80), (81)",
    statement="For each δ > 0, demoting the undominated Ls and promoting by l/(w+δ), on a "
    "consistent matrix, from any start, the learner makes at most ((W+δ)/δ)·(Δ + n(n−1)/2) errors, "
    "where no row has more than W Ws. The same holds with n − 1 for W.",
    given={**RUN, "δ > 0": delta > 0, "promotion l/(w+δ)": generic, "at most W Ws": few_winners},
    then=And(within_bound(most_winners), within_bound(n - 1)),
)
def theorem_2_delta(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    few = now.have(
        "an error has an L, so at most n − 1 Ws",
        And(w(t) <= most_winners, w(t) <= n - 1, w(t) >= 0, l(t) >= 1),
        by=[errors, few_winners, counts_at_an_error],
    )

    def bound(name: str, most: Expr) -> Fact:
        falls = now.have(
            "each update lowers the sum by δl/(w+δ)",
            And(p(t) >= 0, sum_drops(t, most + delta, delta)),
            by=[generic, few, _falls_by(now, delta, most)],
        )
        general = proof.cite(falling_plain_sum, {K: most + delta, drop: delta})
        return proof.have(name, within_bound(most), by=[general, falls])

    return proof.qed(by=[bound("(80)", most_winners), bound("(81)", n - 1)])
