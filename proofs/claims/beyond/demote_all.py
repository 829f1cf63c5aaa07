"""Rules that demote all the Ls converge if they promote by at most 1/w."""

from collections.abc import Callable
from fractions import Fraction

from edra_core import Matrix, Rule, bounds, learn
from proofs.claims.appendices.demotion import no_promotion
from proofs.claims.appendices.descent import an_error_has_a_winner, counts_at_an_error
from proofs.claims.appendices.invariant import lowest, spread_sign
from proofs.claims.beyond.borderline import ping_pong
from proofs.claims.beyond.leaders import leads_few_without_promotion, starts_within
from proofs.claims.beyond.levels import leads_few, level, level_by_level, multiplies
from proofs.claims.beyond.squares import (
    MODEST,
    at_most_one_over_w,
    leads_few_with_promotion,
    root,
    short_run,
)
from proofs.language import And, Expr, Implies, Value, define, recursion
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Lemma, Proof, lemma
from proofs.theory.ercs import consistent
from proofs.theory.runs import (
    equal_start,
    errors,
    p,
    promotion_nonnegative,
    r,
    start_spread,
    theta,
    updates_all,
)
from proofs.theory.sums import N, h, least_is_least, powers_grow, sum_of_nonnegatives, t
from proofs.theory.values import matrix_model, run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

RUN_ALL = {"consistent": consistent, "errors": errors, "updates, demoting all Ls": updates_all}

factorial = define("factorial", [N], recursion(N, 1, lambda so_far, k: so_far * (k + 1)), "N!")


@lemma(then=starts_within(lowest, start_spread))
def start_in_band(proof: Proof) -> Fact:
    terms = proof.cite(sum_of_nonnegatives, N=n, f=lambda k: theta(0, k) - lowest)
    return proof.qed(by=[terms, proof.cite(least_is_least, v=theta[0])])


def _all_levels(
    proof: Proof,
    leader: Lemma,
    offset: Expr,
    factor: Callable[[Expr], Expr],
    product: Callable[[Value], Expr],
) -> Fact:
    """From a bound on the errors that one constraint leads, to a bound on them all."""
    few = proof.fix(h, below=n).have(
        "each constraint leads few errors",
        leads_few(h, factor(level(h)), offset),
        by=[proof.cite(leader, low=lowest, width=start_spread), start_in_band],
    )
    factors = proof.have("the factors of the levels", multiplies(product, factor))
    return proof.have(
        "each level multiplies the count by its factor",
        T + offset <= product(n - 1) * offset,
        by=[proof.cite(level_by_level, f=product, g=factor, y=offset), few, factors, start_in_band],
    )


def _demoting_a_dominated_l(promotion: str) -> list[Model]:
    matrix = Matrix(["WWL", "WLL"])
    return [run_model(matrix, learn(matrix, Rule(promotion, demote="all")))]


@claim(
    "demote-all.factorial",
    source="beyond the paper",
    statement="Demoting all the Ls and promoting nothing, on a consistent matrix, from any start, "
    "the learner makes at most (n! − 1)·(Δ + 1) errors. From equal values that is fewer than n!.",
    given={**RUN_ALL, "no promotion": no_promotion},
    then=And(
        T <= bounds.demote_all_factorial(factorial(n), start_spread),
        Implies(equal_start, T < factorial(n)),
    ),
    examples=lambda: _demoting_a_dominated_l("0"),
)
def factorial_bound(proof: Proof) -> Fact:
    levels = _all_levels(
        proof,
        leads_few_without_promotion,
        start_spread + 1,
        lambda j: j,
        lambda j: factorial(j + 1),
    )
    last = proof.have("the top level is n − 1", factorial(n - 1 + 1) == factorial(n))
    return proof.qed(by=[levels, last, proof.cite(spread_sign, v=theta[0])])


_growth = (3 * n) ** (n - 1)


@lemma(
    *MODEST, n >= 2, short_run, then=T + (root + start_spread) <= _growth * (root + start_spread)
)
def short_runs_are_shorter(proof: Proof) -> Fact:
    """A run of at most 2s² errors has only a multiple of s."""
    offset = root + start_spread
    return _all_levels(
        proof, leads_few_with_promotion, offset, lambda _: 3 * n - 1, lambda j: (3 * n) ** j
    )


def _long_runs() -> list[Model]:
    """One in which no value moves, one in which both fall, and one with large promotions."""
    steps = int(bounds.demote_all(Fraction(2), Fraction(0))) + 1

    def moving_by(amount: int) -> Model:
        values = [[time * amount] * 2 for time in range(steps + 1)]
        run = assign({T: steps, r: [0] * steps, p: [amount] * steps, theta: values})
        return {**matrix_model(Matrix(["WL"])), **run}

    return [moving_by(0), moving_by(-1), ping_pong(bounds.demote_all(Fraction(3), Fraction(0)))]


@claim(
    "demote-all.bound",
    source="beyond the paper",
    statement="Demoting all the Ls, with any promotions from 0 to 1/w, on a consistent matrix, "
    "from any start, the learner makes at most (C − 1)·(C + 4Δ)/2 errors, where C = (3n)^(n−1).",
    given={
        **RUN_ALL,
        "promotion ≥ 0": promotion_nonnegative,
        "promotion ≤ 1/w": at_most_one_over_w,
    },
    then=T <= bounds.demote_all(n, start_spread),
    examples=lambda: _demoting_a_dominated_l("1/w"),
    counterexamples=_long_runs,
    note="The bound is far from tight. It shows that each such rule converges.",
)
def demote_all_bound(proof: Proof) -> Fact:
    """With s = C/2 + Δ, the bound is (C − 1)·(s + Δ), and one error more is still within 2s²."""
    bound, s = bounds.demote_all(n, start_spread), _growth / 2 + start_spread
    offset = s + start_spread
    powers = [proof.cite(powers_grow, x=3 * n, i=least, j=n - 1) for least in (0, 1)]
    now = proof.fix(t, below=T)
    two = now.have(
        "an error has a W and an L",
        And(n >= 2, _growth >= 2),
        by=[counts_at_an_error, an_error_has_a_winner, *powers],
    )
    shorter = now.assume(s > 0, t + 1 <= 2 * s**2).have(
        "the first t + 1 errors are a run too",
        t + 1 + offset <= _growth * offset,
        by=[proof.cite(short_runs_are_shorter, {T: t + 1, root: s}), two, *MODEST[1:]],
    )
    arithmetic = [
        proof.algebra(bound + offset == _growth * offset),
        proof.algebra(bound >= 0, given=[_growth >= 1, start_spread >= 0]),
        proof.algebra(bound + 1 <= 2 * s**2, given=[_growth >= 2, start_spread >= 0]),
    ]
    return proof.induct(
        "so no error is the first beyond the bound",
        t <= bound,
        on=t,
        upto=T,
        by=[shorter, two, *arithmetic, powers[0], start_in_band],
    ).at(T)
