"""The one argument behind the error bounds: a weighted sum falls, and it has a floor."""

from edra_core import bounds
from proofs.claims.appendices.invariant import (
    FLOORS,
    NONNEGATIVE_RUN,
    floor,
    floors_hold,
    only_undominated_fall,
    spread_as_a_sum,
    sum_floor,
)
from proofs.language import And, Expr, Function, If, Real, Value, Vector, define, forall, total
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import W, consistent
from proofs.theory.runs import (
    demoted,
    erc,
    errors,
    l,
    p,
    promotion_nonnegative,
    start_spread,
    theta,
    updates,
    w,
)
from proofs.theory.sums import chosen_sum, counting, k, multiplied, scaled, sum_scaled, t, v
from proofs.verdict.claim import claim

K = Real("K")


@claim(
    "error-counts",
    source="B, before (81)",
    statement="An error has at least one undominated L, so it has at most n − 1 Ws: l ≥ 1 and l + "
    "w ≤ n.",
    given={"errors": errors},
    then=forall(T, lambda t: And(l(t) >= 1, w(t) >= 0, l(t) + w(t) <= n)),
)
def counts_at_an_error(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    promoted, lowered = (lambda k: W(erc(t)(k))), (lambda k: demoted(t, k))
    apart = now.have("no W is an L", l(t) + w(t) <= n)
    both = now.have(
        "an error demotes something",
        And(l(t) >= 1, w(t) >= 0, l(t) + w(t) <= n),
        by=[errors, apart, counting(now, promoted), counting(now, lowered)],
    )
    return proof.qed(by=[both])


@claim(
    "error-counts.winner",
    source="(94)",
    statement="On a consistent matrix an error has a W, so l/w is defined.",
    given={"consistent": consistent, "errors": errors},
    then=forall(T, lambda t: w(t) >= 1),
)
def an_error_has_a_winner(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    some = now.have(
        "its L is outranked by a W",
        w(t) >= 1,
        by=[consistent, errors, counting(now, lambda k: W(erc(t)(k)))],
    )
    return proof.qed(by=[some])


weight = Function("c")
gain = define(
    "gain",
    [t, v],
    chosen_sum(n, lambda k: W(erc(t)(k)), v),
    "the total weight, by v, of the Ws at error t",
)
loss = define(
    "loss",
    [t, v],
    chosen_sum(n, lambda k: demoted(t, k), v),
    "the total weight, by v, of the undominated Ls at error t",
)


def weighted(t: Value) -> Expr:
    return total(n, lambda k: weight(k) * theta(t, k))


def fall(t: Expr, weight: Vector = weight) -> Expr:
    """By how much error t lowers the weighted sum."""
    return loss(t, weight) - p(t) * gain(t, weight)


no_negative_weight = forall(n, lambda k: weight(k) >= 0)
each_falls = forall(T, lambda t: fall(t) >= 1)
down_to_the_floors = total(n, lambda k: bounds.weighted_term(weight(k), theta(0, k), floor(k)))


@claim(
    "weighted-sum",
    source="beyond the paper",
    statement="Demoting the undominated Ls, with any promotions p ≥ 0, from any start: take floors "
    "f, at or below the start, by which each L of each row has a W at least 1 above it; and "
    "weights c ≥ 0, by which at each error the undominated Ls weigh at least 1 more than p times "
    "the Ws. Then the learner makes at most Σ c(k)·(start(k) − f(k)) errors.",
    given={
        "errors": errors,
        "updates": updates,
        "promotion ≥ 0": promotion_nonnegative,
        **FLOORS,
        "weights ≥ 0": no_negative_weight,
        "the weighted sum falls": each_falls,
    },
    then=T <= down_to_the_floors,
    note="The condition on the weights is about one run; weighted-sum.rows has one on the data, "
    "for every run. Floors that fit show that the data are consistent.",
)
def weighted_sum(proof: Proof) -> Fact:
    def gained(k: Expr) -> Expr:
        return If(W(erc(t)(k)), weight(k), 0)

    now, amount = proof.fix(t, below=T), theta(t + 1, k) - theta(t, k)
    rise = weight(k) * theta(t + 1, k) - weight(k) * theta(t, k)
    one = now.fix(k, below=n).have(
        "one column",
        rise == p(t) * gained(k) - If(demoted(t, k), weight(k), 0),
        by=[
            updates,
            *(proof.algebra(rise == x * weight(k), given=[amount == x]) for x in (p(t), -1, 0)),
            scaled(proof, p(t), gained(k), 0),
        ],
    )
    summed = now.have(
        "column by column",
        weighted(t + 1) == weighted(t) + total(n, lambda k: p(t) * gained(k)) - loss(t, weight),
        by=[one],
    )
    change = now.have(
        "so the sum loses its fall",
        weighted(t + 1) == weighted(t) - fall(t),
        by=[summed, proof.cite(sum_scaled, N=n, x=p(t), f=gained)],
    )
    falls = proof.induct(
        "each error lowers the weighted sum by at least 1",
        t <= weighted(0) - weighted(t),
        on=t,
        upto=T,
        by=[change, each_falls],
    )
    floors = proof.have(
        "no value has passed its floor",
        forall(n, lambda k: theta(T, k) >= floor(k)),
        by=[floors_hold, only_undominated_fall],
    )
    term = weight(k) * theta(0, k) - weight(k) * theta(T, k) <= bounds.weighted_term(
        weight(k), theta(0, k), floor(k)
    )
    weighed = proof.fix(k, below=n).algebra(term, given=[weight(k) >= 0, theta(T, k) >= floor(k)])
    limited = proof.have(
        "so the sum can fall only so far",
        weighted(0) - weighted(T) <= down_to_the_floors,
        by=[floors, no_negative_weight, weighed],
    )
    return proof.qed(by=[falls.at(T), limited])


def _sum_changes(t: Expr) -> Expr:
    return total(n, theta[t + 1]) == total(n, theta[t]) + p(t) * w(t) - l(t)


@lemma(updates, then=forall(T, _sum_changes))
def sum_change(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    return now.have("the sum gains p·w and loses l", _sum_changes(t), by=[updates])


def sum_drops(t: Expr, scale: Expr, amount: Value) -> Expr:
    """Update t lowers the plain sum of the values, by l − p·w, at least amount/scale."""
    return scale * (l(t) - p(t) * w(t)) >= amount


drop = Real("d")
_plain_drops = forall(T, lambda t: sum_drops(t, K, drop))
_room = bounds.theorem_1(n, start_spread)


@lemma(*NONNEGATIVE_RUN.values(), K >= 0, _plain_drops, then=T * drop <= K * _room)
def falling_plain_sum(proof: Proof) -> Fact:
    start = total(n, theta[0])

    def fallen(t: Value) -> Expr:
        return K * (start - total(n, theta[t])) >= t * drop

    laws = [
        proof.algebra(fallen(0)),
        proof.algebra(fallen(t + 1), given=[fallen(t), _sum_changes(t), sum_drops(t, K, drop)]),
    ]
    falls = proof.induct(
        "t errors lower the sum by t·d/K",
        fallen(t),
        on=t,
        upto=T,
        by=[sum_change, _plain_drops, *laws],
    )
    spread = proof.cite(spread_as_a_sum, v=theta[0])
    limited = proof.have("(77)", start - total(n, theta[T]) <= _room, by=[sum_floor, spread])
    return proof.qed(
        by=[falls.at(T), limited, multiplied(proof, K, start - total(n, theta[T]), _room)]
    )


@claim(
    "falling-sum",
    source="beyond the paper",
    statement="On a consistent matrix, demoting the undominated Ls and with any promotions ≥ 0: if "
    "each update lowers the sum of the values by at least 1/K, the learner makes at most K·(Δ + "
    "n(n−1)/2) errors.",
    given={
        **NONNEGATIVE_RUN,
        "K ≥ 0": K >= 0,
        "the sum falls": forall(T, lambda t: sum_drops(t, K, 1)),
    },
    then=T <= bounds.falling_sum(n, start_spread, K),
)
def falling_sum(proof: Proof) -> Fact:
    return proof.qed(by=[proof.cite(falling_plain_sum, {drop: 1})])
