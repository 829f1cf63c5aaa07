"""Forms and weights for `gla.mean` on one matrix, worked out in its four values."""

from collections.abc import Sequence

from edra_core import Matrix
from proofs.claims.appendices.pater import each_promotes_1
from proofs.claims.beyond.chance.gla import RUN, change, form, is_good, radius, tilt, tilt_at
from proofs.claims.beyond.chance.potential import aim, forms, gamma, reach
from proofs.language import (
    And,
    Expr,
    If,
    Implies,
    Or,
    Real,
    Value,
    forall,
    table,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import a, entries, error, matrix_is
from proofs.theory.instances import Coefficients, linear, sizes_of
from proofs.theory.runs import r, theta, update_vector
from proofs.theory.sums import N, f, g, i, k, plus, scaled, t, v
from proofs.theory.trials import epsilon, errs, heard, on_a_row
from proofs.theory.vectors import dot

MATRIX = Matrix(["WLLL", "WLWW", "eWLW", "eWWL"])
FORMS = ((1, -1, 0, 0), (0, 1, -1, 0), (0, 0, 1, 0), (0, 0, 0, 1))
AIM = (2, 3, 3, 0)
CONE = ((2, 0, -1, -1), (2, 0, 1, 1), (2, 2, -1, 1), (2, 2, 1, -1))
"""Each is four times the number of errors on one row, so none is ever negative."""

FOUR = range(4)
_UPDATES = [entries(row) for row in MATRIX]
_CHANGES = [
    [sum(x * y for x, y in zip(one, update, strict=True)) for one in FORMS] for update in _UPDATES
]
RADIUS, REACH = max(sum(d * d for d in row) for row in _CHANGES), sum(u * u for u in AIM)
BOUND = RADIUS * REACH

data = And(matrix_is(MATRIX), each_promotes_1)
chosen = And(
    forms == 4,
    radius == RADIUS,
    *(And(gamma(j) == 1, aim(j) == AIM[j]) for j in FOUR),
    *(form(j, k) == FORMS[j][k] for j in FOUR for k in FOUR),
)
_xs = [Real(f"x{k}") for k in FOUR]


@lemma(
    N == 4,
    *(f(k) == _xs[k] for k in FOUR),
    then=total(N, lambda k: f(k) * g(k)) == linear([1] * 4, lambda k: _xs[k] * g(k)),
)
def four_terms(proof: Proof) -> Fact:
    written = proof.have(
        "write them out", total(4, lambda k: f(k) * g(k)) == linear([1] * 4, lambda k: f(k) * g(k))
    )
    return proof.qed(
        by=[
            written,
            *(proof.algebra(f(k) * g(k) == _xs[k] * g(k), given=[f(k) == _xs[k]]) for k in FOUR),
        ]
    )


def _written(
    proof: Proof, size: Expr, factors: Coefficients, values: Sequence[int], others: Coefficients
) -> Fact:
    return proof.cite(four_terms, dict(zip(_xs, values, strict=True)), N=size, f=factors, g=others)


def _times(first: Coefficients, second: Coefficients) -> Coefficients:
    return lambda j: first(j) * second(j)


def _errs_on(values: Coefficients, row: int) -> Expr:
    erc = MATRIX.rows[row]
    return Or(*(And(*(values(k) >= values(h) for h in erc.winners)) for k in erc.losers))


def _tilt_on(values: Coefficients, row: int) -> Expr:
    return linear(_CHANGES[row], lambda j: plus(linear(FORMS[j], values)))


def plain_tilt(values: Coefficients, row: Value) -> Expr:
    """The tilt of a trial, in the four values alone."""
    return table([If(_errs_on(values, i), _tilt_on(values, i), 0) for i in FOUR])(row)


def in_the_cone(values: Coefficients) -> Expr:
    return And(*(linear(side, values) >= 0 for side in CONE))


_on_a_row = And(i >= 0, i < m)
_cells = And(*(update_vector(i, k) == table([row[k] for row in _UPDATES])(i) for k in FOUR))


@lemma(data, _on_a_row, then=_cells)
def the_updates(proof: Proof) -> Fact:
    return proof.qed(by=[data], finite=sizes_of(MATRIX))


@lemma(
    data,
    chosen,
    _on_a_row,
    then=And(is_good(i), reach == REACH, tilt(v, i) == table([_tilt_on(v, i) for i in FOUR])(i)),
)
def the_certificate(proof: Proof) -> Fact:
    def d(j: Value) -> Expr:
        return change(i, j)

    def z(j: Value) -> Expr:
        return dot(form[j], v)

    known = proof.have(
        "the forms, and what the row adds to them",
        And(
            *(
                And(z(j) == linear(FORMS[j], v), d(j) == table([row[j] for row in _CHANGES])(i))
                for j in FOUR
            )
        ),
        by=[
            the_updates,
            *(
                _written(proof, n, form[j], FORMS[j], x)
                for j in FOUR
                for x in (v, lambda k: update_vector(i, k))
            ),
        ],
    )
    pairs: list[tuple[Coefficients, Coefficients]] = [
        (d, d),
        (aim, d),
        (lambda j: plus(z(j)), d),
        (aim, aim),
    ]
    sums = [_written(proof, forms, gamma, [1] * 4, _times(x, y)) for x, y in pairs]
    products = [
        scaled(proof, x(j), y(j), value)
        for x, y in pairs
        for j in FOUR
        for value in ([AIM[j]] if y is aim else sorted({row[j] for row in _CHANGES}))
    ]
    return proof.qed(by=[known, *sums, *products])


quiet = forall(T, lambda t: forall(n, lambda k: epsilon(t, k) == 0))


@lemma(
    data, _on_a_row, then=error(v, a[i]) == Or(*(And(i == row, _errs_on(v, row)) for row in FOUR))
)
def the_errors(proof: Proof) -> Fact:
    return proof.qed(by=[data], finite=sizes_of(MATRIX))


@lemma(
    data,
    chosen,
    *RUN.values(),
    quiet,
    then=forall(T, lambda t: And(in_the_cone(theta[t]), tilt_at(t) == plain_tilt(theta[t], r(t)))),
)
def one_run(proof: Proof) -> Fact:
    start, rows, updates = RUN.values()
    now = proof.fix(t, below=T)
    row = now.have("a row", on_a_row(t), by=[rows])
    column = now.fix(k, below=n).have(
        "a trial",
        And(
            epsilon(t, k) == 0,
            theta(t + 1, k) == theta(t, k) + If(errs(t), update_vector(r(t), k), 0),
        ),
        by=[quiet, updates],
    )
    columns = [column.at(k) for k in FOUR]
    stays = now.have(
        "no update leaves the cone",
        Implies(in_the_cone(theta[t]), in_the_cone(theta[t + 1])),
        by=[row, *columns, proof.cite(the_updates, i=r(t))],
    )
    zero = proof.fix(k, below=n).have("the start", theta(0, k) == 0, by=[start])
    inside = proof.induct(
        "so the run stays in it",
        in_the_cone(theta[t]),
        on=t,
        upto=T,
        by=[stays.at(t), *map(zero.at, FOUR)],
    )
    tilted = now.have(
        "its tilt",
        tilt_at(t) == plain_tilt(theta[t], r(t)),
        by=[
            row,
            *columns,
            proof.cite(the_errors, i=r(t), v=heard(t)),
            proof.cite(the_certificate, i=r(t), v=theta[t]),
        ],
    )
    return now.have(
        "both",
        And(in_the_cone(theta[t]), tilt_at(t) == plain_tilt(theta[t], r(t))),
        by=[inside.at(t), tilted],
    )


@lemma(in_the_cone(v), then=linear([1] * 4, lambda row: plain_tilt(v, row)) <= 0)
def no_outward_drift(proof: Proof) -> Fact:
    return proof.qed()
