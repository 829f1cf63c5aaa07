"""A potential that pays for each trial on average bounds the mean cost."""

from proofs.claims.beyond.chance.loud import SOURCE
from proofs.language import Expr, Function, forall
from proofs.language.sizes import T
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chance import averaged
from proofs.theory.markov import (
    U,
    after,
    ahead,
    chain,
    cost,
    everywhere,
    is_a_trial,
    mean_cost,
    of_trial,
    outcomes,
    state,
    states,
)
from proofs.theory.sums import i, t, z
from proofs.verdict.claim import claim

V = Function("V", 2)


def _priced(t: Expr, s: Expr, i: Expr) -> Expr:
    return z * cost(t, s, i)


def _covers(t: Expr | int) -> Expr:
    return forall(states, lambda s: z * U(t, s) <= V(t, s))


_pays = everywhere(lambda t, s: ahead(V, t, s, _priced) <= V(t + 1, s))


@lemma(chain, mean_cost(), _covers(0), _pays, then=_covers(T))
def priced_drift(proof: Proof) -> Fact:
    """The same with a price z on the cost, so that V need not divide by it."""
    now = proof.fix(t, below=T).assume(_covers(t))
    here = now.fix(state, below=states)

    def spent(i: Expr) -> Expr:
        return cost(t, state, i) + U(t, after(t, state, i))

    def held(i: Expr) -> Expr:
        return _priced(t, state, i) + V(t, after(t, state, i))

    trial = here.have("a trial", is_a_trial(t, state), by=[chain])
    each = here.fix(i, below=outcomes).have(
        "each outcome",
        z * spent(i) <= held(i),
        by=[
            trial,
            _covers(t),
            proof.algebra(z * spent(i) == _priced(t, state, i) + z * U(t, after(t, state, i))),
        ],
    )
    on_average = averaged(proof, spent, held, z=z, **of_trial(t, state))
    summed = here.have(
        "their mean",
        z * ahead(U, t, state) <= ahead(V, t, state, _priced),
        by=[on_average, trial, each],
    )
    one = here.have(
        "so V covers one more trial",
        z * U(t + 1, state) <= V(t + 1, state),
        by=[summed, mean_cost(), _pays],
    )
    step = now.have("from each state", _covers(t + 1), by=[one])
    return proof.induct("trial by trial", _covers(t), on=t, upto=T, by=[step.at(t)]).at(T)


_at_the_end = forall(states, lambda s: U(0, s) <= V(0, s))
_drifts = everywhere(lambda t, s: ahead(V, t, s) <= V(t + 1, s))


@claim(
    "chance.drift",
    source=SOURCE,
    statement="In a chain of S states, let U(t, s) be the mean cost of t trials from state s, with "
    "U(0, s) due at the end. Let V be at least U at the end, and let the mean of a trial's cost "
    "and of V after it be at most V before it. Then U ≤ V, for any number T of trials.",
    given={
        "a chain": chain,
        "U is the mean cost": mean_cost(),
        "V covers the end": _at_the_end,
        "V pays for each trial": _drifts,
    },
    then=forall(states, lambda s: U(T, s) <= V(T, s)),
    witness={
        **{"T": 2, "S": 2, "J": 2},
        "π": [[["1/2", "1/2"]] * 2] * 2,
        "next": [[[0, 1], [1, 1]]] * 2,
        "cost": [[[1, 1], [0, 0]]] * 2,
        "U": [[0, 0], [1, 0], ["3/2", 0]],
        "V": [[2, 0]] * 3,
    },
    note="The witness tosses a coin until it shows heads, and counts the tosses.",
)
def drift(proof: Proof) -> Fact:
    here = proof.fix(t, below=T).fix(state, below=states)
    same = here.assume(outcomes >= 0).have(
        "the price is 1",
        ahead(V, t, state, lambda *at: 1 * cost(*at)) == ahead(V, t, state),
    )
    pays = here.have(
        "so V pays it",
        ahead(V, t, state, lambda *at: 1 * cost(*at)) <= V(t + 1, state),
        by=[same, chain, _drifts],
    )
    return proof.qed(by=[proof.cite(priced_drift, z=1), pays, _at_the_end])
