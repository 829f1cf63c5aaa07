"""Data in random order, with no noise: from a bound on the errors to one on the trials.

A state of the chain has its values θ(s, ·), and counts the errors that led to it.
"""

from collections.abc import Callable

from proofs.claims.beyond.chance.drift import drift, priced_drift
from proofs.claims.beyond.chance.loud import SOURCE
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
    Vector,
    forall,
)
from proofs.language.expressions import over_positive
from proofs.language.sizes import T, m
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chance import averaged
from proofs.theory.ercs import a, error, solves
from proofs.theory.markov import (
    U,
    after,
    chain,
    everywhere,
    is_a_trial,
    mean_cost,
    of_trial,
    outcomes,
    over_outcomes,
    state,
    states,
)
from proofs.theory.runs import theta
from proofs.theory.sums import f, i, j, multiplied, power_laws, scaled, t, x, y
from proofs.verdict.claim import claim

fed, made = Function("row", 3, INT), Function("made", 1, INT)
"""The row that an outcome feeds to the learner; the errors that led to a state."""
most, rarest = Int("b"), Real("p")


def errs(t: Expr, s: Expr, i: Expr) -> Expr:
    return error(theta[s], a[fed(t, s, i)])


def unconverged(s: Value) -> Expr:
    return If(solves(theta[s]), 0, 1)


def _chance(t: Expr, s: Expr, event: Callable[[Expr], Expr]) -> Expr:
    return over_outcomes(t, s, lambda i: If(event(i), 1, 0))


def _of_error(t: Expr, s: Expr) -> Expr:
    return _chance(t, s, lambda i: errs(t, s, i))


def _of_row(t: Expr, s: Expr, row: Expr) -> Expr:
    return _chance(t, s, lambda i: fed(t, s, i) == row)


def _learns(t: Expr, s: Expr, i: Expr) -> Expr:
    moves = If(errs(t, s, i), made(after(t, s, i)) == made(s) + 1, after(t, s, i) == s)
    return And(fed(t, s, i) >= 0, fed(t, s, i) < m, moves)


def _likely(t: Expr, s: Expr) -> Expr:
    each_row = forall(m, lambda row: _of_row(t, s, row) >= rarest)
    return Or(each_row, solves(theta[s]), _of_error(t, s) >= rarest)


_error_driven = everywhere(lambda t, s: forall(outcomes, lambda i: _learns(t, s, i)))
_often = everywhere(_likely)
_few = forall(states, lambda s: made(s) <= most)
_starts = And(states >= 1, made(0) == 0)
LEARNING = {"a chain": chain, "error-driven": _error_driven, "chances ≥ p": _often}


def _left(s: Value) -> Expr:
    return most - made(s)


def _next(i: Expr) -> Expr:
    return after(t, state, i)


_here = And(t >= 0, t < T, state >= 0, state < states)
_pays = forall(outcomes, lambda i: f(i) <= x - If(errs(t, state, i), y, 0))


@lemma(
    *LEARNING.values(),
    _here,
    Not(solves(theta[state])),
    y >= 0,
    _pays,
    then=over_outcomes(t, state, f) <= x - y * rarest,
)
def errors_come(proof: Proof) -> Fact:
    """What falls by y at an error falls by y·p on average, until convergence."""

    def erring(i: Expr) -> Expr:
        return If(errs(t, state, i), 1, 0)

    trial = proof.have("a trial", is_a_trial(t, state), by=[chain])
    row = proof.fix(j, below=m).assume(error(theta[state], a[j]))
    fewer = averaged(proof, lambda i: If(fed(t, state, i) == j, 1, 0), erring, **of_trial(t, state))
    among = row.have(
        "to be fed a row that is an error is to err",
        _of_row(t, state, j) <= _of_error(t, state),
        by=[fewer, trial],
    )
    given = proof.have("the chances", _likely(t, state), by=[_often])
    often = proof.have(
        "and some row is one",
        _of_error(t, state) >= rarest,
        by=[given, among, Not(solves(theta[state]))],
    )
    each = proof.fix(i, below=outcomes).have(
        "each outcome",
        f(i) <= x + -y * erring(i),
        by=[_pays, *(scaled(proof, -y, erring(i), x) for x in (0, 1))],
    )
    on_average = proof.have(
        "their mean",
        over_outcomes(t, state, f) <= x + -y * _of_error(t, state),
        by=[averaged(proof, f, erring, x=x, y=-y, **of_trial(t, state)), trial, each],
    )
    more = proof.algebra(
        -y * _of_error(t, state) <= -(y * rarest), given=[y >= 0, _of_error(t, state) >= rarest]
    )
    return proof.qed(by=[on_average, often, more])


def _outcome(t: Expr, s: Expr, i: Expr) -> Expr:
    following = after(t, s, i)
    in_range = And(following >= 0, following < states, made(following) <= most)
    return And(in_range, _learns(t, s, i), Implies(solves(theta[s]), Not(errs(t, s, i))))


@lemma(chain, _error_driven, _few, _here, i >= 0, i < outcomes, then=_outcome(t, state, i))
def one_outcome(proof: Proof) -> Fact:
    moves = proof.have(
        "where it leads",
        And(_next(i) >= 0, _next(i) < states, _learns(t, state, i)),
        by=[chain, _error_driven],
    )
    row = proof.assume(solves(theta[state]), fed(t, state, i) >= 0, fed(t, state, i) < m)
    still = row.have(
        "after convergence no row is an error", Not(errs(t, state, i)), by=[solves(theta[state])]
    )
    return proof.qed(by=[moves, still, _few])


def _at_most(proof: Proof, values: Vector, bound: Value) -> Fact:
    """The mean over the outcomes is at most what each is."""
    return averaged(proof, values, lambda _: 0, x=bound, y=0, **of_trial(t, state))


_WORDS = (
    "In a chain, let each outcome of a trial feed the learner a row. An error leads to a state "
    "with any new values, and one more error made; any other outcome changes nothing. Let the "
    "start, state 0, have made no error, and no state more than b. In each state let each row have "
    "a chance of at least p, or else let an error have it, unless the values have converged. "
)
_WITNESS = {
    **{"a": ["WLe", "eWL"], "T": 2, "S": 5, "J": 2, "b": 3, "p": "1/2"},
    "θ": [[0, 0, 0], [0, -1, 0], [0, 0, -1], [0, -1, -1], [0, -1, -2]],
    "made": [0, 1, 1, 2, 3],
    "π": [[["1/2", "1/2"]] * 5] * 2,
    "row": [[[0, 1]] * 5] * 2,
    "next": [[[1, 2], [1, 3], [3, 2], [3, 4], [4, 4]]] * 2,
}
_counts = And(forall(states, lambda s: U(0, s) == 0), mean_cost(lambda t, s, i: unconverged(s)))


@claim(
    "sampling.trials",
    source=SOURCE,
    statement=_WORDS + "Then of any T trials, the mean number U before convergence is at most b/p.",
    given={
        **LEARNING,
        "p > 0": rarest > 0,
        "the start": _starts,
        "at most b errors": _few,
        "U counts the trials before convergence": _counts,
    },
    then=U(T, 0) <= over_positive(most / rarest),
    witness={**_WITNESS, "U": [[0] * 5, [1, 1, 1, 1, 0], [2, 2, 2, "3/2", 0]]},
    note="For any rule, take as states the values and numbers of errors that some order reaches. "
    "If no order makes more than b errors, they are finitely many. The second form of the chances "
    "is for a learner that picks its own loser.",
)
def trials(proof: Proof) -> Fact:
    def held(i: Expr) -> Expr:
        return rarest * unconverged(state) + _left(_next(i))

    here = proof.fix(t, below=T).fix(state, below=states)
    done, learning = here.assume(solves(theta[state])), here.assume(Not(solves(theta[state])))
    trial = here.have("a trial", is_a_trial(t, state), by=[chain])
    each = here.fix(i, below=outcomes).have(
        "an error leaves one fewer to make",
        held(i)
        <= If(
            solves(theta[state]), _left(state), rarest + _left(state) - If(errs(t, state, i), 1, 0)
        ),
        by=[one_outcome, *(scaled(proof, rarest, unconverged(state), x) for x in (0, 1))],
    )
    pays = over_outcomes(t, state, held) <= _left(state)
    falls = proof.cite(errors_come, f=held, x=rarest + _left(state), y=1)
    before = learning.have("which pays p for a trial", pays, by=[falls, each])
    since = done.have(
        "and later trials are free", pays, by=[_at_most(proof, held, _left(state)), trial, each]
    )
    always = here.have("so each is paid for", pays, by=[before, since])
    general = proof.cite(
        priced_drift, z=rarest, cost=lambda t, s, i: unconverged(s), V=lambda t, s: _left(s)
    )
    start = proof.fix(state, below=states).have(
        "none is owed at the end",
        rarest * U(0, state) <= _left(state),
        by=[_counts, _few, scaled(proof, rarest, U(0, state), 0)],
    )
    covered = proof.have(
        "from each state",
        forall(states, lambda s: rarest * U(T, s) <= _left(s)),
        by=[general, always, start],
    )
    return proof.qed(by=[covered, proof.algebra(rarest * U(T, 0) == U(T, 0) * rarest)])


_shrink = 1 - rarest / 2


def _free(*_: Expr) -> int:
    return 0


_ends = And(forall(states, lambda s: U(0, s) == unconverged(s)), mean_cost(_free))


def _odds(t: Value, s: Value) -> Expr:
    """The bound for t trials from state s, if it has not converged."""
    odds: Expr = 2 ** (_left(s) - 1) * _shrink**t
    return odds


def _potential(t: Value, s: Value) -> Expr:
    return If(solves(theta[s]), 0, _odds(t, s))


@lemma(
    *LEARNING.values(), _few, rarest > 0, _here, Not(solves(theta[state])), then=_left(state) >= 1
)
def an_error_is_left(proof: Proof) -> Fact:
    each = proof.fix(i, below=outcomes).have(
        "an error leaves one fewer, and no fewer than 0",
        0 <= _left(state) - If(errs(t, state, i), 1, 0),
        by=[one_outcome],
    )
    nothing = proof.have(
        "the mean of 0",
        over_outcomes(t, state, lambda _: 0) == 0,
        by=[proof.have("a trial", is_a_trial(t, state), by=[chain])],
    )
    falls = proof.cite(errors_come, f=lambda _: 0, x=_left(state), y=1)
    return proof.qed(by=[falls, each, nothing])


@claim(
    "sampling.tail",
    source=SOURCE,
    statement=_WORDS + "With b ≥ 1, the chance U of not having converged after T trials is at most "
    "2^(b−1)·(1 − p/2)^T.",
    given={
        **LEARNING,
        "0 < p ≤ 1 ≤ b": And(rarest > 0, rarest <= 1, most >= 1),
        "the start": _starts,
        "at most b errors": _few,
        "U is the chance of not converging": _ends,
    },
    then=U(T, 0) <= 2 ** (most - 1) * _shrink**T,
    witness={**_WITNESS, "U": [[1, 1, 1, 1, 0], [1, 1, 1, "1/2", 0], [1, "3/4", "3/4", "1/4", 0]]},
)
def tail(proof: Proof) -> Fact:
    def held(i: Expr) -> Expr:
        return 0 + _potential(t, _next(i))

    here = proof.fix(t, below=T).fix(state, below=states)
    done, learning = here.assume(solves(theta[state])), here.assume(Not(solves(theta[state])))
    doubled = 2 ** (_left(state) - 1)
    odds, shrinking = _odds(t, state), proof.cite(power_laws, x=_shrink, N=t)
    trial = here.have("a trial", is_a_trial(t, state), by=[chain])
    positive = here.have(
        "V ≥ 0",
        odds >= 0,
        by=[
            shrinking,
            proof.cite(power_laws, x=2, N=_left(state) - 1),
            multiplied(proof, doubled, 0, _shrink**t),
        ],
    )
    outcome = learning.fix(i, below=outcomes)
    erring = outcome.assume(errs(t, state, i), Not(solves(theta[_next(i)])))
    doubles = erring.have(
        "an error leaves one fewer to make",
        2 ** (_left(state) - 1) == 2 * 2 ** (_left(_next(i)) - 1),
        by=[
            one_outcome,
            proof.cite(an_error_is_left, s=_next(i)),
            proof.cite(power_laws, x=2, N=_left(_next(i)) - 1),
        ],
    )
    half = _odds(t, _next(i)) == odds / 2
    halves = erring.have(
        "which halves V",
        half,
        by=[doubles, proof.algebra(half, given=[doubled == 2 * 2 ** (_left(_next(i)) - 1)])],
    )
    each = outcome.have(
        "or ends it",
        held(i) <= odds - If(errs(t, state, i), odds / 2, 0),
        by=[one_outcome, halves, positive],
    )
    falls = learning.have(
        "so V shrinks on average",
        over_outcomes(t, state, held) <= odds - odds / 2 * rarest,
        by=[proof.cite(errors_come, f=held, x=odds, y=odds / 2), each, positive],
    )
    shrunk = odds - odds / 2 * rarest == _odds(t + 1, state)
    factor = here.have(
        "by the factor 1 − p/2",
        shrunk,
        by=[shrinking, proof.algebra(shrunk, given=[_shrink ** (t + 1) == _shrink**t * _shrink])],
    )
    stays = done.fix(i, below=outcomes).have("convergence lasts", held(i) <= 0, by=[one_outcome])
    since = done.have(
        "and costs nothing",
        over_outcomes(t, state, held) <= 0,
        by=[_at_most(proof, held, 0), trial, stays],
    )
    always = here.have(
        "so V pays for each trial",
        over_outcomes(t, state, held) <= _potential(t + 1, state),
        by=[falls, factor, since],
    )
    start = proof.fix(state, below=states).have(
        "and covers the end",
        U(0, state) <= _potential(0, state),
        by=[
            _ends,
            proof.cite(power_laws, x=2, N=_left(state) - 1),
            scaled(proof, doubled, _shrink**0, 1),
        ],
    )
    general = proof.cite(drift, cost=_free, V=_potential)
    covered = proof.have(
        "from each state",
        forall(states, lambda s: U(T, s) <= _potential(T, s)),
        by=[general, always, start],
    )
    signs = [proof.cite(power_laws, x=_shrink, N=T), proof.cite(power_laws, x=2, N=most - 1)]
    first = proof.have("and so from the start", U(T, 0) <= _potential(T, 0), by=[covered])
    return proof.qed(by=[first, *signs, multiplied(proof, 2 ** (most - 1), 0, _shrink**T)])
