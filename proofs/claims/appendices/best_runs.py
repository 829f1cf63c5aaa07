"""Appendix D, for real runs: (95) and (97) at every n, and so the optima of (98) bound them."""

from edra_core import Matrix, aggravated, learn
from proofs.claims.appendices.aggravated import (
    CASES,
    RULE,
    SEVEN,
    is_aggravated,
    is_seven,
    least_sum,
    unique_ranking,
)
from proofs.language import And, Expr, If, Or, Value, count, define, forall, lift
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import W, a, entries
from proofs.theory.instances import linear, sizes_of
from proofs.theory.runs import (
    converged,
    demoted,
    erc,
    errors,
    from_zero,
    l,
    p,
    r,
    theta,
    times,
    updates,
    w,
)
from proofs.theory.sums import i, j, k, scaled, t
from proofs.theory.values import run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

promotes_l_over_w = forall(T, lambda t: p(t) * w(t) == l(t))
BORDERLINE_RUN = {
    "errors": errors,
    "updates": updates,
    "promotion l/w": promotes_l_over_w,
    "from zero": from_zero,
    "converged": converged,
}
_RUN = (is_aggravated, errors, updates, promotes_l_over_w, from_zero)
_GAPS = (0, 2, 3)
"""Row i has its Ws this far to the right of column i, where there is room."""


def errors_on(i: Value, t: Value = T) -> Expr:
    """α(i), after t errors."""
    return times(t, i)


@lemma(errors, Or(i < 0, i >= m), then=errors_on(i) == 0)
def no_such_row(proof: Proof) -> Fact:
    return proof.induct("error by error", errors_on(i, t) == 0, on=t, upto=T, by=[errors]).at(T)


def none_before_the_first(proof: Proof) -> list[Fact]:
    return [proof.cite(no_such_row, i=row) for row in (-1, -2, -3)]


def _in_sixths(i: Expr, amount: Value) -> Expr:
    """Six times the amount, divided by the number of Ws in row i."""
    return If(i + 3 < n, 2 * amount, If(i + 2 < n, 3 * amount, 6 * amount))


_first, _second, _third = (_in_sixths(k - gap, errors_on(k - gap, t)) for gap in _GAPS)
_sixths = define("sixths", [t, k], _first + _second + _third - 6 * errors_on(k - 1, t))
"""Six times the value of column k after t errors. It is a whole number."""


@lemma(*_RUN, then=forall(n, lambda k: 6 * theta(T, k) == _sixths(T, k)))
def final_values(proof: Proof) -> Fact:
    """(95), for every n."""
    now = proof.fix(t, below=T)
    row = now.have("error t is on a row", And(r(t) >= 0, r(t) < m), by=[errors])
    shape = now.fix(k, below=n).have(
        "an error on row i demotes i + 1, and promotes i, i + 2 and i + 3",
        And(
            demoted(t, k) == (k == r(t) + 1),
            W(erc(t)(k)) == Or(*(k == r(t) + gap for gap in _GAPS)),
        ),
        by=[is_aggravated, errors],
    )
    counts = now.induct(
        "count them",
        And(
            count(j, lambda k: W(erc(t)(k))) == sum(If(r(t) + gap < j, 1, 0) for gap in _GAPS),
            count(j, lambda k: demoted(t, k)) == If(r(t) + 1 < j, 1, 0),
        ),
        on=j,
        upto=n,
        by=[row, shape.at(j)],
    )
    amount = now.have(
        "so the promotion is 1/3, 1/2 or 1",
        6 * p(t) == _in_sixths(r(t), 1),
        by=[row, counts.at(n), promotes_l_over_w, *(scaled(now, p(t), w(t), x) for x in (1, 2, 3))],
    )
    return (
        proof.fix(k, below=n)
        .induct(
            "(95)",
            6 * theta(t, k) == _sixths(t, k),
            on=t,
            upto=T,
            by=[from_zero, updates, row, shape.at(t, k), amount],
        )
        .at(T)
    )


_FAR = 5
"""Line k of (97) depends only on n − k, and is the same for any n − k from this on."""


def _line(proof: Proof, to_end: int) -> Fact:
    """A line of (97), for every n. Its factors are those at n = 9, where no line is cut short."""
    factors = CASES[9].rows[9 - to_end][6 - to_end :]
    gap = linear(factors, lambda place: errors_on(k + (place - 3)))
    here = proof.fix(k, below=n).assume(n - k >= _FAR if to_end == _FAR else n - k == to_end)
    descend = proof.cite(unique_ranking, v=theta[T])
    above = here.have("(96a)", theta(T, k) > theta(T, k + 1), by=[descend])
    last = proof.cite(no_such_row, i=k + 1)
    strict = here.have("(96c), from (95)", gap > 0, by=[above, final_values, last])
    return here.have("(97): between integers, > is ≥ 1 +", gap >= 1, by=[strict])


def cyclic_run(size: int) -> list[Model]:
    return [run_model(aggravated(size), learn(aggravated(size), RULE))]


def foreign_rows() -> list[Model]:
    """Errors on rows that are not the matrix's can sort the constraints quickly."""
    rows = ["WLeWWeL", "eeWWLLe", "WLeLeLL", "eWeeeLL"]
    start = {theta: [[0] * 7], a: map(entries, Matrix([*SEVEN, *rows]))}
    return [assign({n: 7, m: 6, T: len(rows), r: range(6, 6 + len(rows)), **start})]


def _by_size() -> Expr:
    *others, last = CASES
    found = lift(CASES[last].optimum)
    for size in reversed(others):
        found = If(i == size, CASES[size].optimum, found)
    return found


least_errors = define(
    "optimum", [i], _by_size(), "the optimum of (98) for i = 5, 7, …, 15 constraints"
)


@claim(
    "aggravated.lower-bounds",
    source="(98)",
    statement="For each of n = 5, 7, …, 15, the optimum of (98) does bound the best case: every "
    "run with the promotion l/w from zero that converges on the aggravated matrix makes at least "
    "that many errors.",
    given={
        "n is 5, 7, …, 15": Or(*(n == size for size in CASES)),
        "aggravated": is_aggravated,
        **BORDERLINE_RUN,
    },
    then=T >= least_errors(n),
    scope="instance",
    note="aggravated.best-case proves that these are the optima.",
    examples=lambda: cyclic_run(5),
    counterexamples=foreign_rows,
)
def lower_bounds(proof: Proof) -> Fact:
    counts = [times(t, row) for row in range(max(CASES) - 1)]
    counted = proof.induct(
        "each error is on one row",
        And(sum(counts) <= t, *(number >= 0 for number in counts)),
        on=t,
        upto=T,
    ).at(T)
    lines = {to_end: _line(proof, to_end) for to_end in range(2, _FAR + 1)}
    none = none_before_the_first(proof)

    def bounded(size: int) -> Fact:
        rows = [lines[min(size - row, _FAR)].at(row) for row in range(size - 1)]
        return proof.assume(n == size).have(
            f"at n = {size}, those are the conditions of (98)",
            T >= CASES[size].optimum,
            by=[*rows, *none, counted, least_sum(proof, size, errors_on)],
        )

    return proof.qed(by=[bounded(size) for size in CASES])


@claim(
    "aggravated.lower-bound",
    source="(98)",
    statement="The optimum of (98) does bound the best case: every run from zero that converges on "
    "matrix (93) makes at least that many errors.",
    given={"matrix (93)": is_seven, **BORDERLINE_RUN},
    then=T >= CASES[7].optimum,
    scope="instance",
    note="aggravated.lower-bounds has the same for all six sizes of (98).",
    examples=lambda: cyclic_run(7),
    counterexamples=foreign_rows,
)
def lower_bound(proof: Proof) -> Fact:
    same = proof.have(
        "(93) is the aggravated matrix", is_aggravated, by=[is_seven], finite=sizes_of(SEVEN)
    )
    return proof.qed(by=[same, lower_bounds])
