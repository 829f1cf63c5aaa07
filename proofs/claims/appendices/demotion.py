"""Appendix A.2: demotion only."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import edra_core
from edra_core import RULES, bounds, diagonal, learn
from proofs.claims.appendices.descent import counts_at_an_error, sum_change
from proofs.claims.appendices.invariant import RUN, fact_2, lowest
from proofs.kernel.terms import INT
from proofs.language import And, Expr, Function, If, Value, count, forall, lift, total
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import a, descending, equals, position, rho, satisfies, solves, staircase
from proofs.theory.positions import positions_sum
from proofs.theory.readings import MATRIX_26
from proofs.theory.runs import (
    converged,
    demoted,
    errors,
    l,
    p,
    r,
    start_spread,
    theta,
    updates,
)
from proofs.theory.sums import (
    counting,
    i,
    j,
    k,
    least_is_least,
    t,
    v,
)
from proofs.theory.values import replayed, run_model
from proofs.verdict.claim import Claim, claim, confirm
from proofs.verdict.evaluate import Model

no_promotion = forall(T, lambda t: p(t) == 0)
bound = bounds.theorem_1(n, start_spread)


def demotions(t: Value, k: Expr) -> Expr:
    return count(t, lambda s: demoted(s, k))


@claim(
    "theorem-1.demotions",
    source="(74a), (74b)",
    statement="Demoting the undominated Ls and promoting nothing, each value has fallen by its "
    "number of demotions, and there are at least as many demotions as errors.",
    given={"errors": errors, "updates": updates, "no promotion": no_promotion},
    then=And(
        forall(n, lambda k: demotions(T, k) == theta(0, k) - theta(T, k)),
        T <= total(n, lambda k: demotions(T, k)),
    ),
)
def demotions_count(proof: Proof) -> Fact:
    fallen = proof.fix(k, below=n).induct(
        "(74b): each demotion is by 1",
        demotions(t, k) == theta(0, k) - theta(t, k),
        on=t,
        upto=T,
        by=[updates, no_promotion],
    )

    def made(t: Value) -> Expr:
        return total(n, lambda k: demotions(t, k))

    more = proof.fix(t, below=T).have("error t makes l demotions", made(t + 1) == made(t) + l(t))
    enough = proof.induct(
        "(74a): each error demotes something",
        t <= made(t),
        on=t,
        upto=T,
        by=[more, counts_at_an_error],
    )
    return proof.qed(by=[fallen.at(T), enough.at(T)])


@claim(
    "theorem-1",
    source="(73), (74)",
    statement="Demoting the undominated Ls and promoting nothing, on a consistent matrix, from any "
    "start, the learner makes at most Δ + n(n−1)/2 errors.",
    given={**RUN, "no promotion": no_promotion},
    then=T <= bound,
)
def theorem_1(proof: Proof) -> Fact:
    start, end = theta[0], theta[T]
    return proof.calc(
        T,
        ("(74a)", "<=", total(n, lambda k: demotions(T, k)), demotions_count),
        ("(74b)", "==", total(n, lambda k: start(k) - end(k)), demotions_count),
        (
            "(74c)",
            "<=",
            total(n, lambda k: start(k) - (lowest - position(k))),
            fact_2,
            no_promotion,
        ),
        ("(74d)", "==", total(n, lambda k: start(k) - lowest) + total(n, position)),
        ("(74e)", "<=", bound, positions_sum),
    )


is_diagonal = staircase(0)


@lemma(is_diagonal, then=solves(v) == descending(v))
def diagonal_ranking(proof: Proof) -> Fact:
    row = proof.fix(i, below=m).have(
        "row i says that i is above i + 1",
        satisfies(v, a[i]) == (v(i) > v(i + 1)),
        by=[is_diagonal],
    )
    same = proof.have("all rows", solves(v) == forall(m, lambda i: v(i) > v(i + 1)), by=[row])
    return proof.qed(by=[same])


whole = Function("z", 1, INT)
integer_start = forall(n, lambda k: theta(0, k) == whole(k))
first_is_least = forall(n, lambda k: theta(0, 0) <= theta(0, k))


@claim(
    "theorem-1.tight",
    source="A.2",
    statement="With demotion only, on the diagonal matrix, from any integer start whose least "
    "value is C1's, every run to convergence makes exactly Δ + n(n−1)/2 errors.",
    given={
        "diagonal": is_diagonal,
        "errors": errors,
        "updates": updates,
        "no promotion": no_promotion,
        "integer start": integer_start,
        "C1 starts lowest": first_is_least,
        "converged": converged,
    },
    then=T == bound,
    note="By Theorem 1, feeding errors for as long as there are any gives such a run. So the bound "
    "is tight at every n.",
)
def tight(proof: Proof) -> Fact:
    in_order = {rho: lambda k: -k}
    ranked = proof.have(
        "C1 ≫ … ≫ Cn satisfies the matrix",
        solves(lambda k: -k),
        by=[proof.cite(diagonal_ranking, {v: lambda k: -k})],
    )
    now = proof.fix(t, below=T)
    one_l = now.induct(
        "a row has one L",
        count(j, lambda k: demoted(t, k)) <= If(r(t) + 1 < j, 1, 0),
        on=j,
        upto=n,
        by=[is_diagonal, errors],
    )
    falls = proof.induct(
        "so each error lowers the sum by just 1",
        t >= total(n, theta[0]) - total(n, theta[t]),
        on=t,
        upto=T,
        by=[sum_change, one_l.at(n), no_promotion],
    )

    def final(k: Value) -> Expr:
        return whole(k) - demotions(T, lift(k))

    integers = proof.have(
        "the final values are integers",
        forall(n, lambda k: theta(T, k) == final(k)),
        by=[demotions_count, integer_start],
    )
    descend = proof.fix(k, below=n - 1).have(
        "they descend",
        final(k) > final(k + 1),
        by=[integers, proof.cite(diagonal_ranking, {v: theta[T]})],
    )
    apart = proof.induct(
        "so each is at least 1 below the one before",
        final(k) <= final(0) - k,
        on=k,
        upto=n - 1,
        by=[descend],
    )
    low = proof.fix(k, below=n).have(
        "and C1 has not risen",
        theta(T, k) <= lowest - k,
        by=[
            apart.at(k),
            integers,
            integer_start,
            first_is_least,
            counting(proof, lambda s: demoted(s, 0), T),
            proof.cite(least_is_least, {v: theta[0]}),
        ],
    )
    sunk = proof.have(
        "so the sum has fallen by the whole bound",
        total(n, theta[0]) - total(n, theta[T]) >= bound,
        by=[low],
    )
    return proof.qed(by=[proof.cite(theorem_1, in_order), ranked, falls.at(T), sunk])


PRINTED_START = (4, 3, 2, 1)


def _printed_run() -> list[Model]:
    return [run_model(diagonal(4), learn(diagonal(4), RULES["demotion"], start=PRINTED_START))]


def _both_starts(model: Model) -> Mapping[str, Any]:
    run = replayed(model, RULES["demotion"])
    confirm(run is not None and run.converged, "the reference learner makes this run")
    mirrored = learn(diagonal(4), RULES["demotion"], start=PRINTED_START[::-1])
    most = bounds.theorem_1(Fraction(4), edra_core.spread(mirrored.start))
    confirm(mirrored.errors == most, "the mirrored start reaches the bound")
    return {
        "bound": most,
        "errors from (4, 3, 2, 1)": run and run.errors,
        "errors from (1, 2, 3, 4)": mirrored.errors,
    }


example_as_printed = Claim(
    id="theorem-1.example-as-printed",
    source="A.2",
    statement="With demotion only, on the diagonal matrix, the run from the start (4, 3, 2, 1) "
    "reaches the bound of Theorem 1.",
    given={
        "diagonal": is_diagonal,
        "errors": errors,
        "updates": updates,
        "no promotion": no_promotion,
        "the printed start": equals(theta[0], PRINTED_START),
        "converged": converged,
    },
    then=T == bound,
    expected="refuted",
    scope="instance",
    counterexamples=_printed_run,
    cross_check=_both_starts,
    readings=(MATRIX_26,),
    note="That start already satisfies the matrix, so the learner makes no error. The smallest "
    "repair is to reverse it: (1, 2, 3, 4) reaches the bound.",
    repair="theorem-1.tight",
)
