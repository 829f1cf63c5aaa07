"""An explicit bound for every promotion up to l/w, which the appendices cite without one.

At p = l/w the plain sum of the values does not fall, so weight it: the lower a constraint ranks,
the more it costs. An error demotes Ls that all cost far more than its highest-ranked W.
"""

from fractions import Fraction

from edra_core import Matrix, bounds
from proofs.claims.appendices.consistency import errors_are_failures
from proofs.claims.appendices.descent import (
    an_error_has_a_winner,
    counts_at_an_error,
    each_falls,
    fall,
    gain,
    loss,
    weight,
    weighted_sum,
)
from proofs.claims.appendices.invariant import (
    NONNEGATIVE_RUN,
    by_position,
    floor,
    positions_give_floors,
)
from proofs.language import And, Expr, Implies, Real, Value, exists, forall, total
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Lemma, Proof, lemma
from proofs.theory.ercs import L, W, consistent, e, position, rho
from proofs.theory.maxima import one_winner_leads
from proofs.theory.positions import positions_follow_the_ranking, positions_in_range, positions_sum
from proofs.theory.runs import (
    demoted,
    erc,
    errors,
    l,
    p,
    r,
    start_spread,
    theta,
    w,
)
from proofs.theory.sums import (
    h,
    i,
    j,
    k,
    multiplied,
    power_laws,
    powers_grow,
    sum_at_least,
    sum_at_most,
    sum_scaled,
    t,
    v,
    x,
)
from proofs.theory.values import matrix_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

top = (n - 1) * n ** (n - 1)
at_most_l_over_w = forall(T, lambda t: p(t) * w(t) <= l(t))


def height(k: Expr) -> Expr:
    return n - 1 - position(k)


def cost(k: Expr) -> Expr:
    """0 for the top constraint, and nearer to (n−1)·n^(n−1) with each place further down."""
    return top - (n - 1) * n ** height(k)


def leads(h: Expr) -> Expr:
    """h is a W of error t, and ρ ranks it above every L."""
    return And(W(erc(t)(h)), forall(n, lambda k: Implies(L(erc(t)(k)), rho(h) > rho(k))))


def _powers(proof: Proof, lower: Value, upper: Value) -> Fact:
    return proof.cite(powers_grow, {x: n, i: lower, j: upper})


@lemma(then=forall(n, lambda k: And(cost(k) >= 0, cost(k) <= top)))
def costs_in_range(proof: Proof) -> Fact:
    each = proof.fix(k, below=n).have(
        "a lower power of n is smaller",
        And(cost(k) >= 0, cost(k) <= top),
        by=[
            positions_in_range,
            _powers(proof, height(k), n - 1),
            multiplied(proof, n - 1, 0, n ** height(k)),
            multiplied(proof, n - 1, n ** height(k), n ** (n - 1)),
        ],
    )
    return proof.qed(by=[each])


gap = (n - 1) * n ** (height(h) - 1)
"""How far below `top` the cost is, one place under h."""
_at_an_error = And(t >= 0, t < T, h >= 0, h < n)
_ls_are_dear = forall(n, lambda k: Implies(L(erc(t)(k)), cost(k) >= top - gap))


@lemma(
    errors, _at_an_error, leads(h), then=And(gap >= n - 1, cost(h) == top - gap * n, _ls_are_dear)
)
def the_leader_is_cheap(proof: Proof) -> Fact:
    ranked: list[Expr | Lemma] = [leads(h), positions_follow_the_ranking, positions_in_range]
    low = proof.have(
        "it has an L below it, so it is not last", height(h) >= 1, by=[errors, *ranked]
    )
    power = n ** (height(h) - 1)
    laws = [
        multiplied(proof, n - 1, 1, power),
        proof.algebra(cost(h) == top - gap * n, given=[n ** height(h) == power * n]),
    ]
    cheap = proof.have(
        "so the next power of n is its cost",
        And(gap >= n - 1, cost(h) == top - gap * n),
        by=[
            low,
            _powers(proof, height(h) - 1, height(h) - 1),
            proof.cite(power_laws, x=n, N=height(h) - 1),
            *laws,
        ],
    )
    dear = proof.fix(k, below=n).have(
        "each L is at least one place lower",
        Implies(L(erc(t)(k)), cost(k) >= top - gap),
        by=[
            *ranked,
            _powers(proof, height(k), height(h) - 1),
            multiplied(proof, n - 1, n ** height(k), power),
        ],
    )
    return proof.qed(by=[cheap, dear])


gained, lost, most, ls, ws, amount = map(Real, ("gain", "loss", "C", "l", "w", "p"))


@lemma(
    And(ls >= 1, ws >= 1, ws <= n - 1, x >= n - 1, amount * ws <= ls),
    And(gained >= 0, gained <= ws * most - x * n, lost >= ls * (most - x)),
    then=lost - amount * gained >= 1,
)
def the_loss_outweighs_the_gain(proof: Proof) -> Fact:
    """The fall is linear in p, and least at p = l/w."""
    at_l_over_w, least = ws * lost - ls * gained, ls * (x * (n - ws))
    sums = [gained <= ws * most - x * n, lost >= ls * (most - x), ls >= 1, ws >= 1]
    apart = proof.algebra(at_l_over_w >= least, given=sums)
    large = proof.algebra(least >= ws, given=[ls >= 1, ws >= 1, ws <= n - 1, x >= ws])
    scaled_up = proof.calc(
        ws * (lost - amount * gained),
        ("p is at most l/w", ">=", at_l_over_w),
        ("the Ls are dear, and a W is cheap", ">=", least, apart),
        ("w < n, and w ≤ x", ">=", ws, large),
    )
    return proof.qed("divide by w", by=[scaled_up])


_in_range = forall(n, lambda k: And(weight(k) >= 0, weight(k) <= most))
_room = bounds.theorem_1(n, start_spread)


@lemma(*NONNEGATIVE_RUN.values(), _in_range, each_falls, then=T <= most * _room)
def bounded_weights(proof: Proof) -> Fact:
    """`weighted-sum` with the floors of Fact 2, and weights that are at most C."""

    def room(k: Expr) -> Expr:
        return theta(0, k) - by_position(k)

    signs = proof.have(
        "the start is above the floors",
        forall(n, lambda k: room(k) >= 0),
        by=[positions_give_floors],
    )
    general = proof.cite(weighted_sum, {floor: by_position})
    lighter = proof.fix(k, below=n).algebra(
        weight(k) * room(k) <= most * room(k), given=[weight(k) <= most, room(k) >= 0]
    )
    added = proof.have("their distance", total(n, room) == start_spread + total(n, position))
    heavy = proof.fix(k, below=n).have("C ≥ 0", most >= 0, by=[_in_range]).at(0)
    return proof.calc(
        T,
        (
            "the weighted sum",
            "<=",
            total(n, lambda k: weight(k) * room(k)),
            general,
            positions_give_floors,
        ),
        ("no weight is above C", "<=", total(n, lambda k: most * room(k)), signs, lighter),
        (
            "add up the positions",
            "<=",
            most * _room,
            positions_sum,
            added,
            heavy,
            proof.cite(sum_scaled, N=n, x=most, f=room),
            multiplied(proof, most, total(n, room), _room),
        ),
        by=[_in_range],
    )


def ping_pong(bound: Fraction) -> Model:
    """A run from zero that passes the bound: large promotions keep two rows wrong in turn."""
    steps = range(int(bound) + 1)
    run, amounts = [(0, 0, 0)], []
    for time in steps:
        first, second, third = run[-1]
        amounts.append(up := max(first - second if time % 2 else second - 1 - third, 0))
        run.append(
            (first, second + up, third - 1) if time % 2 else (first + up, second - 1, third + up)
        )
    turns = assign({T: len(steps), r: [time % 2 for time in steps], theta: run, p: amounts})
    return {**matrix_model(Matrix(["WLW", "eWL"])), **turns}


@claim(
    "theorem-3",
    source="beyond the paper",
    statement="Demoting the undominated Ls, with any promotions from 0 to l/w, on a consistent "
    "matrix, from any start, the learner makes at most (n−1)·n^(n−1)·(Δ + n(n−1)/2) errors.",
    given={**NONNEGATIVE_RUN, "promotion ≤ l/w": at_most_l_over_w},
    then=T <= bounds.theorem_3(n, start_spread),
    counterexamples=lambda: [ping_pong(bounds.theorem_3(Fraction(3), Fraction(0)))],
)
def theorem_3(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    ranking = [
        now.cite(fact, {v: rho, e: erc(t)}) for fact in (errors_are_failures, one_winner_leads)
    ]
    leader = now.have(
        "(101), for ρ: one W outranks every L", exists(n, leads), by=[consistent, errors, *ranking]
    )

    led = now.fix(h, below=n).assume(leads(h))
    ws_cost = led.cite(sum_at_most, N=n, P=lambda k: W(erc(t)(k)), f=cost, x=top)
    promoted = led.have(
        "with that one among them, the w Ws cost little",
        And(gain(t, cost) >= 0, gain(t, cost) <= w(t) * top - gap * n, gap >= n - 1),
        by=[ws_cost, costs_in_range, the_leader_is_cheap],
    )
    ls_cost = led.cite(sum_at_least, N=n, P=lambda k: demoted(t, k), f=cost, x=top - gap)
    lowered = led.have(
        "the l demoted Ls cost much",
        loss(t, cost) >= l(t) * (top - gap),
        by=[ls_cost, the_leader_is_cheap],
    )
    sums = {gained: gain(t, cost), lost: loss(t, cost), most: top, x: gap}
    balance = led.cite(the_loss_outweighs_the_gain, {**sums, ls: l(t), ws: w(t), amount: p(t)})
    drops = led.have(
        "so with p ≤ l/w, the error lowers the weighted sum by at least 1",
        fall(t, cost) >= 1,
        by=[
            balance,
            promoted,
            lowered,
            at_most_l_over_w,
            counts_at_an_error,
            an_error_has_a_winner,
        ],
    )
    each = now.have("whichever W it is", fall(t, cost) >= 1, by=[leader, drops])

    general = proof.cite(bounded_weights, {weight: cost, most: top})
    return proof.qed("that sum can fall only so far", by=[general, costs_in_range, each])
