"""Appendix C: why the learner cannot loop."""

from proofs.claims.appendices.conic import ONE_L_RUN, conic_form
from proofs.claims.appendices.independence import (
    POSITIVE,
    X,
    cancelling_rows,
    nothing_cancels,
    offset_above,
)
from proofs.language import (
    And,
    Expr,
    If,
    Implies,
    Int,
    Not,
    Value,
    exists,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import consistent
from proofs.theory.runs import (
    combination,
    errors,
    r,
    theta,
    times,
    updates,
    updates_all,
)
from proofs.theory.sums import i, j, k, t
from proofs.verdict.claim import claim

t1 = Int("s")


def _same(first: Value, second: Value) -> Expr:
    return forall(n, lambda k: theta(first, k) == theta(second, k))


def _between(i: Expr) -> Expr:
    return times(T, i) - times(t1, i)


@claim(
    "fact-7",
    source="(90)–(92)",
    statement="With one L a row, and a promotion that depends on the row alone, conic independence "
    "rules out a loop. For if the learner comes back to an earlier vector, then the numbers of "
    "errors in between meet (85a), (85b) and (85c).",
    given={**ONE_L_RUN, "an earlier time": And(t1 >= 0, t1 < T), "(90) a loop": _same(t1, T)},
    then=And(
        forall(n, lambda k: combination(_between, k) == 0),
        forall(m, lambda i: _between(i) >= 0),
        exists(m, lambda i: _between(i) != 0),
    ),
)
def fact_7(proof: Proof) -> Fact:
    def weighted(time: Expr) -> Expr:
        return combination(lambda i: times(time, i), k)

    null = proof.fix(k, below=n).calc(
        combination(_between, k),
        ("(92a): move everything to one side", "==", weighted(T) - weighted(t1)),
        ("(84)", "==", theta(T, k) - theta(t1, k), conic_form),
        ("(90a)", "==", 0, _same(t1, T)),
    )
    grows = proof.fix(i, below=m).induct(
        "(91b), (91c): the counts only grow, and that of row r(s) does",
        Implies(t1 <= t, times(t, i) >= times(t1, i) + If(And(t1 < t, r(t1) == i), 1, 0)),
        on=t,
        upto=T,
    )
    row = proof.fix(t, below=T).have("an error is on a row", And(r(t) >= 0, r(t) < m), by=[errors])
    return proof.qed(by=[null, grows.at(T), row.at(t1)])


@claim(
    "fact-5",
    source="(82)",
    statement="On a consistent matrix, with any number of Ls a row, demoting the undominated ones, "
    "with any promotions above 0 and from any start, the learner never comes back to an earlier "
    "vector.",
    given={"consistent": consistent, "errors": errors, "updates": updates, **POSITIVE},
    then=forall(T, lambda s: Not(_same(s, T))),
    counterexamples=cancelling_rows,
    note="The paper goes by Facts 6 and 7. This proof applies the argument of Fact 6 directly to "
    "the steps of the run, so it needs no list of subsets.",
)
def fact_5(proof: Proof) -> Fact:
    return _cannot_loop(proof, updates)


@claim(
    "fact-5.all",
    source="(82)",
    statement="On a consistent matrix, the learner cannot loop either if it demotes all the Ls, as "
    "the GLA does.",
    given={
        "consistent": consistent,
        "errors": errors,
        "updates, demoting all Ls": updates_all,
        **POSITIVE,
    },
    then=forall(T, lambda s: Not(_same(s, T))),
    counterexamples=cancelling_rows,
)
def fact_5_demoting_all(proof: Proof) -> Fact:
    return _cannot_loop(proof, updates_all)


def _cannot_loop(proof: Proof, updates: Expr) -> Fact:
    def change(t: Expr, k: Expr) -> Expr:
        return If(t1 <= t, theta(t + 1, k) - theta(t, k), 0)

    since = proof.fix(t1, below=T)
    offset = (
        since.fix(t, below=T)
        .fix(k, below=n)
        .have(
            "take the steps since time s as rows: above each demotion is a promotion",
            offset_above(lambda k: change(t, k), k),
            by=proof.hypotheses,
        )
    )
    adds_up = since.fix(k, below=n).induct(
        "they add up to the whole change",
        total(j, lambda t: change(t, k)) == If(t1 <= j, theta(j, k) - theta(t1, k), 0),
        on=j,
        upto=T,
    )
    still = since.have(
        "so in a loop, no step changes anything",
        Implies(_same(t1, T), forall(n, lambda k: change(t1, k) == 0)),
        by=[since.cite(nothing_cancels, {X: change, m: T}), offset, adds_up.at(T)],
    )
    moves = since.have(
        "but an error demotes something", Not(_same(t1, T)), by=[still, errors, updates]
    )
    return proof.qed(by=[moves])
