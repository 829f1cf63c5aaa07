"""Error-Driven Constraint Demotion, after Tesar and Smolensky 1998."""

from edra_core import bounds, learn
from edra_core.edcd import EDCD
from proofs.claims.appendices.descent import counts_at_an_error
from proofs.claims.appendices.invariant import FLOORS, floor, floors_fit
from proofs.claims.beyond.rcd import FITTING, SOURCE, rcd_succeeds
from proofs.language import And, Expr, If, Implies, define, exists, forall, total
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import W, consistent, e, position, top_winner, undominated
from proofs.theory.maxima import highest_is_highest, is_w
from proofs.theory.positions import positions_sum
from proofs.theory.runs import demoted, equal_start, erc, errors, l, theta
from proofs.theory.strata import fits, from_the_top, positions_are_a_hierarchy, rcd, s, strata_model
from proofs.theory.sums import k, least_is_least, t, v
from proofs.theory.values import run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

edcd = define(
    "edcd",
    [v, e, k],
    If(undominated(v, e, k), If(exists(n, is_w), top_winner(v, e), v(k)) - 1, v(k)),
    "the value of k after EDCD's update: an undominated L goes 1 below the highest W, or falls by "
    "1 if there is no W",
)
edcd_updates = forall(
    T, lambda t: forall(n, lambda k: theta(t + 1, k) == edcd(theta[t], erc(t), k))
)

_just_below = forall(n, lambda h: Implies(is_w(h), edcd(v, e, k) >= v(h) - 1))


@lemma(
    then=If(
        undominated(v, e, k), And(edcd(v, e, k) <= v(k) - 1, _just_below), edcd(v, e, k) == v(k)
    )
)
def one_move(proof: Proof) -> Fact:
    top = proof.have(
        "the highest W is a W, and no W is higher",
        Implies(
            exists(n, is_w),
            And(
                exists(n, lambda h: And(is_w(h), v(h) == top_winner(v, e))),
                forall(n, lambda h: Implies(is_w(h), v(h) <= top_winner(v, e))),
            ),
        ),
        by=[proof.cite(highest_is_highest, P=is_w), least_is_least],
    )
    return proof.qed(by=[top])


def _above(t: Expr) -> Expr:
    return forall(n, lambda k: theta(t, k) >= floor(k))


def _run() -> list[Model]:
    run = run_model(FITTING, learn(FITTING, EDCD))
    return [{**run, **strata_model(FITTING), **assign({floor: [0, -1, -2, -1]})}]


_room = total(n, lambda k: theta(0, k) - floor(k))


@claim(
    "edcd.floors",
    source=SOURCE,
    statement="From any start, take floors f, at or below the start, by which each L of each row "
    "has a W at least 1 above it. Then Error-Driven Constraint Demotion takes no value below its "
    "floor, and makes at most Σ (start(k) − f(k)) errors.",
    given={"errors": errors, "EDCD's updates": edcd_updates, **FLOORS},
    then=And(_above(T), T <= _room),
    examples=_run,
)
def floors(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    column, move = now.fix(k, below=n), proof.cite(one_move, v=theta[t], e=erc(t))

    def not_far_below(h: Expr) -> Expr:
        return And(floor(h) >= floor(k) + 1, theta(t + 1, k) >= theta(t, h) - 1)

    has_w = column.have(
        "a demoted constraint has a W with a higher floor",
        Implies(demoted(t, k), exists(n, lambda h: And(W(erc(t)(h)), floor(h) >= floor(k) + 1))),
        by=[floors_fit(floor), errors],
    )
    lands = column.have(
        "and lands at most 1 below it",
        If(demoted(t, k), exists(n, not_far_below), theta(t + 1, k) == theta(t, k)),
        by=[has_w, move, edcd_updates],
    )
    above = proof.induct(
        "so no constraint falls below its floor",
        _above(t),
        on=t,
        upto=T,
        by=[lands, FLOORS["floors ≤ start"]],
    )
    drops = column.have(
        "each demotion is by at least 1",
        theta(t + 1, k) <= theta(t, k) - If(demoted(t, k), 1, 0),
        by=[move, edcd_updates],
    )
    change = now.have(
        "so the sum loses at least l",
        total(n, theta[t + 1]) <= total(n, theta[t]) - l(t),
        by=[drops],
    )
    falls = proof.induct(
        "each error demotes something",
        t <= total(n, theta[0]) - total(n, theta[t]),
        on=t,
        upto=T,
        by=[change, counts_at_an_error],
    )
    limited = proof.have(
        "and the sum can fall only so far",
        total(n, theta[0]) - total(n, theta[T]) <= _room,
        by=[above.at(T)],
    )
    return proof.qed(by=[above.at(T), falls.at(T), limited])


_within = And(forall(n, lambda k: theta(T, k) >= theta(0, k) - s(k)), T <= total(n, s))


@lemma(errors, edcd_updates, equal_start, from_the_top(s), fits(s), then=_within)
def within_a_hierarchy(proof: Proof) -> Fact:
    def floor(k: Expr) -> Expr:
        return theta(0, k) - s(k)

    fit = proof.have("its strata give floors", floors_fit(floor), by=[fits(s), equal_start])
    room = proof.have("the room", total(n, lambda k: theta(0, k) - floor(k)) == total(n, s))
    return proof.qed(by=[proof.cite(floors, f=floor), fit, room, from_the_top(s)])


@claim(
    "edcd.bound",
    source=SOURCE,
    statement="On a consistent matrix, from one stratum, Error-Driven Constraint Demotion makes at "
    "most n(n−1)/2 errors. If s has the strata of Recursive Constraint Demotion, no constraint "
    "falls by more than s(k), and there are at most Σ s(k) errors.",
    given={
        "consistent": consistent,
        "errors": errors,
        "EDCD's updates": edcd_updates,
        "one stratum": equal_start,
    },
    then=And(T <= bounds.edcd(n), Implies(rcd(s), _within)),
    examples=_run,
    note="A stratum is a value, and the next one down is 1 less. An error is a row with an "
    "undominated L, so the marks of tied constraints are not pooled.",
)
def bound(proof: Proof) -> Fact:
    by_position = proof.calc(
        T,
        (
            "ρ gives a hierarchy that fits",
            "<=",
            total(n, position),
            proof.cite(within_a_hierarchy, s=position),
            positions_are_a_hierarchy,
        ),
        ("its strata, added up", "<=", bounds.edcd(n), positions_sum),
    )
    strata = proof.assume(rcd(s))
    fit = strata.have("so does RCD", And(from_the_top(s), fits(s)), by=[rcd_succeeds])
    by_strata = strata.have("and bounds the run", _within, by=[fit, within_a_hierarchy])
    return proof.qed(by=[by_position, by_strata])
