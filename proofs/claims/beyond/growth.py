"""The growth that Appendix D tabulates is exponential, for every n."""

from proofs.claims.appendices.aggravated import is_aggravated, unique_ranking
from proofs.claims.appendices.best_runs import (
    BORDERLINE_RUN,
    cyclic_run,
    errors_on,
    final_values,
    foreign_rows,
    none_before_the_first,
    promotes_l_over_w,
)
from proofs.claims.appendices.descent import sum_change
from proofs.language import And, Expr, Implies, forall, lift, total
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import descending
from proofs.theory.runs import from_zero, r, theta
from proofs.theory.sums import counting, j, k, t, v
from proofs.verdict.claim import claim


@lemma(descending(v), total(n, v) == 0, then=forall(n - 1, lambda k: total(k + 1, v) > 0))
def prefixes_are_positive(proof: Proof) -> Fact:
    before = proof.induct(
        "before a value ≥ 0, all are positive",
        Implies(v(j) >= 0, And(total(j, v) >= 0, Implies(j >= 1, total(j, v) > 0))),
        on=j,
        upto=n - 1,
        by=[descending(v)],
    )
    cut = proof.fix(k, below=n - 1)
    after = cut.assume(v(k + 1) < 0).induct(
        "from a negative value on, the sum falls",
        Implies(j > k + 1, And(v(j - 1) < 0, total(j, v) < total(k + 1, v))),
        on=j,
        upto=n,
        by=[descending(v)],
    )
    positive = cut.have("either way", total(k + 1, v) > 0, by=[before.at(k + 1), after.at(n)])
    return proof.qed(by=[positive])


def _counted(proof: Proof, row: Expr) -> Fact:
    return counting(proof, lambda s: r(s) == row, T)


@claim(
    "aggravated.exponential",
    source="beyond the paper",
    statement="For n ≥ 4, every run with the promotion l/w from zero that converges on the "
    "aggravated matrix makes at least 2^(n−4) errors.",
    given={"n ≥ 4": n >= 4, "aggravated": is_aggravated, **BORDERLINE_RUN},
    then=T >= lift(2) ** (n - 4),
    examples=lambda: cyclic_run(5),
    counterexamples=foreign_rows,
)
def exponential(proof: Proof) -> Fact:
    zero = proof.have("the start is zero", total(n, theta[0]) == 0, by=[from_zero])
    level = proof.induct(
        "the sum of all values stays 0",
        total(n, theta[t]) == 0,
        on=t,
        upto=T,
        by=[zero, sum_change, promotes_l_over_w],
    )
    formula = proof.induct(
        "by (95), three times the sum of the first j + 1 values is α(j) − 2α(j−1) − α(j−2)",
        3 * total(j + 1, theta[T]) == errors_on(j) - 2 * errors_on(j - 1) - errors_on(j - 2),
        on=j,
        upto=n - 4,
        by=[final_values, *none_before_the_first(proof)],
    )
    doubles = proof.fix(k, below=n - 3).have(
        "at convergence that sum is positive, so α(k) > 2α(k−1)",
        And(errors_on(k) > 2 * errors_on(k - 1), errors_on(k - 1) >= 0),
        by=[
            formula.at(k),
            level.at(T),
            proof.cite(unique_ranking, {v: theta[T]}),
            proof.cite(prefixes_are_positive, {v: theta[T]}),
            *(_counted(proof, row) for row in (k - 1, k - 2)),
        ],
    )
    grows = proof.induct(
        "so α(j) ≥ 2^j",
        errors_on(j) >= lift(2) ** j,
        on=j,
        upto=n - 4,
        by=[doubles.at(0), doubles.at(j + 1)],
    )
    last = _counted(proof, n - 4)
    return proof.qed(by=[grows.at(n - 4), last])
