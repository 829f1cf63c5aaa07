"""The equations of a given matrix: each value in terms of the numbers of errors on the rows."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from edra_core import Matrix, Rule
from edra_core.best_case import value_equations
from proofs.language import And, Expr, Implies, Or, Vector, lift
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, a, dominated, matrix_is, solves
from proofs.theory.runs import combination, errors, theta, times, update_vector
from proofs.theory.sums import i, k, scaled, t, v

Coefficients = Callable[[Any], Expr]


def linear(row: Iterable[Fraction | int], alpha: Coefficients) -> Expr:
    """Σ row(i)·α(i), written as one would by hand."""
    result = None
    for place, factor in enumerate(row):
        if factor:
            term = alpha(place) if abs(factor) == 1 else lift(abs(Fraction(factor))) * alpha(place)
            if result is None:
                result = term if factor > 0 else -term
            else:
                result = result + term if factor > 0 else result - term
    return lift(0) if result is None else result


def sizes_of(matrix: Matrix) -> dict[Expr, int]:
    return {n: matrix.n, m: len(matrix)}


@lemma(
    solves(v), And(i >= 0, i < m, k >= 0, k < n), then=Implies(L(a(i, k)), dominated(v, a[i], k))
)
def each_l_is_dominated(proof: Proof) -> Fact:
    return proof.qed(by=[solves(v)])


def first_ls_are_dominated(proof: Proof, matrix: Matrix, values: Vector) -> Fact:
    """If the values satisfy the matrix, one of each row's Ws is above its first L."""
    rows = [(i, row.losers[0], row.winners) for i, row in enumerate(matrix)]
    below = (Or(*(lift(values(lift(h))) > values(lift(k)) for h in ws)) for _, k, ws in rows)
    cited = [proof.cite(each_l_is_dominated, v=values, i=i, k=k) for i, k, _ in rows]
    return proof.have(
        "write out the rows", Implies(solves(values), And(*below)), by=[*cited, matrix_is(matrix)]
    )


def combination_equations(
    proof: Proof, matrix: Matrix, rule: Rule, alpha: Coefficients, promotions: Fact | Expr
) -> Fact:
    """Work out `combination(α, k)` for each k, given the promotion of each row."""
    rows = value_equations(matrix, rule)
    cells = [(i, k, entry) for k, row in enumerate(rows) for i, entry in enumerate(row)]
    return proof.have(
        "(84), for this matrix",
        And(*(combination(alpha, k) == linear(row, alpha) for k, row in enumerate(rows))),
        by=[
            matrix_is(matrix),
            promotions,
            *(scaled(proof, alpha(i), update_vector(i, k), entry) for i, k, entry in cells),
        ],
        finite=sizes_of(matrix),
    )


def run_equations(proof: Proof, matrix: Matrix, rule: Rule, by: Sequence[Fact | Expr]) -> Fact:
    """Work out the values after T errors. `by` must say how each error moves each value."""
    rows = value_equations(matrix, rule)

    def equations(t: Expr) -> Expr:
        counts = [times(t, i) for i in range(len(matrix))]
        moved = (
            theta(t, k) == theta(0, k) + linear(row, counts.__getitem__)
            for k, row in enumerate(rows)
        )
        return And(
            *moved, *(x >= 0 for x in counts), linear([1] * len(counts), counts.__getitem__) == t
        )

    hints = [matrix_is(matrix), errors, *by]
    return proof.induct(
        "(84), for this matrix", equations(t), on=t, upto=T, by=hints, finite=sizes_of(matrix)
    ).at(T)
