"""Appendix D: the aggravated matrices, on which `borderline` is slow."""

from collections.abc import Callable
from fractions import Fraction as F
from math import lcm

from edra_core import RULES, aggravated
from edra_core.best_case import BestCase, best_case
from proofs.kernel.terms import INT
from proofs.language import And, Expr, Function, Implies, Not, Or, define, forall, table
from proofs.language.sizes import m, n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import (
    a,
    descending,
    matrix_is,
    satisfies,
    solves,
    staircase,
    winners,
)
from proofs.theory.instances import combination_equations, linear, sizes_of
from proofs.theory.runs import (
    alpha,
    combination,
    q,
)
from proofs.theory.sums import i, j, scaled, v
from proofs.theory.values import matrix_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

is_aggravated = staircase(2)


@claim(
    "aggravated.unique-ranking",
    source="(93)",
    statement="For every n, values satisfy the aggravated matrix just when they descend strictly: "
    "only C1 ≫ … ≫ Cn is consistent with it.",
    given={"aggravated": is_aggravated},
    then=solves(v) == descending(v),
)
def unique_ranking(proof: Proof) -> Fact:
    def falls(i: Expr) -> Expr:
        return v(i) > v(i + 1)

    def over(gap: int) -> Expr:
        return And(i + gap < n, v(i + gap) > v(i + 1))

    row = proof.fix(i, below=m).have(
        "row i says that i, i + 2 or i + 3 is above i + 1",
        satisfies(v, a[i]) == Or(falls(i), over(2), over(3)),
        by=[is_aggravated],
    )
    last = m - j - 1
    upwards = proof.assume(solves(v)).induct(
        "from the last row upwards, only the first of these is possible",
        forall(m, lambda i: Implies(i >= m - j, falls(i))),
        on=j,
        upto=m,
        by=[row.at(last), solves(v)],
    )
    same = proof.have("and it is enough", solves(v) == forall(m, falls), by=[row, upwards.at(m)])
    return proof.qed(by=[same])


_3rd = F(1, 3)
PRINTED_95: tuple[tuple[F | int, ...], ...] = (
    (_3rd, 0, 0, 0, 0, 0),
    (-1, _3rd, 0, 0, 0, 0),
    (_3rd, -1, _3rd, 0, 0, 0),
    (_3rd, _3rd, -1, _3rd, 0, 0),
    (0, _3rd, _3rd, -1, F(1, 2), 0),
    (0, 0, _3rd, _3rd, -1, 1),
    (0, 0, 0, _3rd, F(1, 2), -1),
)
PRINTED_97 = (
    ((1, 0, 0, 0, 0, 0), (-3, 1, 0, 0, 0, 0)),
    ((-3, 1, 0, 0, 0, 0), (1, -3, 1, 0, 0, 0)),
    ((1, -3, 1, 0, 0, 0), (1, 1, -3, 1, 0, 0)),
    ((2, 2, -6, 2, 0, 0), (0, 2, 2, -6, 3, 0)),
    ((0, 2, 2, -6, 3, 0), (0, 0, 2, 2, -6, 6)),
    ((0, 0, 2, 2, -6, 6), (0, 0, 0, 2, 3, -6)),
)
"""Each is (left, right), for left ≥ 1 + right."""

SEVEN, RULE = aggravated(7), RULES["borderline"]
is_seven = matrix_is(SEVEN)
counts = Function("α", 1, INT)
_by_row = forall(m, lambda i: q(i) * winners(a[i]) == 1)


def _final(k: int) -> Expr:
    return combination(counts, k)


def _cleared(proof: Proof, k: int) -> Fact:
    left, right = (linear(side, counts) for side in PRINTED_97[k])
    upper, lower = (linear(row, counts) for row in PRINTED_95[k : k + 2])
    return proof.have("(96b), (96c): clear the denominators", (upper > lower) == (left > right))


def _some_counts() -> list[Model]:
    """Ones, then counts that meet no line of (97), and counts that meet them all."""
    least = best_case(7).primal
    whole = [int(x * lcm(*(y.denominator for y in least))) for x in least]
    return [{**matrix_model(SEVEN), **assign({counts: x})} for x in ([1] * 6, [0] * 6, whole)]


@claim(
    "aggravated.equations",
    source="(95)–(97)",
    statement="Derived from the matrix at n = 7, the final values are the printed (95). For whole "
    "numbers of errors, each is above the next just when the printed line of (97) holds.",
    given={"matrix (93)": is_seven, "promotion 1/w": _by_row},
    then=And(
        *(_final(k) == linear(row, counts) for k, row in enumerate(PRINTED_95)),
        *(
            (_final(k) > _final(k + 1)) == (linear(left, counts) >= 1 + linear(right, counts))
            for k, (left, right) in enumerate(PRINTED_97)
        ),
    ),
    scope="instance",
    examples=_some_counts,
)
def equations(proof: Proof) -> Fact:
    sizes = [len(row.winners) for row in SEVEN]
    promotions = proof.have(
        "count the Ws",
        And(*(q(i) == RULE.promote(1, size) for i, size in enumerate(sizes))),
        by=[
            is_seven,
            _by_row,
            *(scaled(proof, q(i), winners(a[i]), x) for i, x in enumerate(sizes)),
        ],
        finite=sizes_of(SEVEN),
    )
    values = combination_equations(proof, SEVEN, RULE, counts, promotions)
    cleared = [_cleared(proof, k) for k in range(len(PRINTED_97))]
    return proof.qed("(96d): between integers, > is ≥ 1 +", by=[values, *cleared])


def _rows(case: BestCase, weights: Callable[[int], Expr] = alpha) -> list[Expr]:
    return [linear(row, weights) >= 1 for row in case.rows]


def _errors(size: int, weights: Callable[[int], Expr]) -> Expr:
    return linear([1] * (size - 1), weights)


def _is_optimal(size: int, case: BestCase) -> Expr:
    feasible = define(
        f"feasible{size}",
        [alpha],
        And(*_rows(case), *(alpha(i) >= 0 for i in range(size - 1))),
        f"α meets the conditions of (98) for n = {size}",
    )
    best = define(f"best{size}", [i], table(case.primal)(i), "an optimal α")
    return And(
        Implies(feasible(alpha), _errors(size, alpha) >= case.optimum),
        feasible(best),
        _errors(size, best) == case.optimum,
    )


CASES = {size: best_case(size) for size in range(5, 16, 2)}


def least_sum(proof: Proof, size: int, weights: Callable[[int], Expr]) -> Fact:
    """Weights that meet the rows of (98) add up to no less than its optimum."""
    case = CASES[size]
    rows = [*_rows(case, weights), _errors(size, weights) < case.optimum]
    return proof.have(f"no smaller sum for n = {size}", Not(And(*rows)))


@claim(
    "aggravated.best-case",
    source="(98)",
    statement="For n = 5, 7, …, 15, the optimum of (98) is as given: no feasible α has a smaller "
    "sum, and the given α attains it.",
    then=And(*(_is_optimal(size, case) for size, case in CASES.items())),
    scope="instance",
    note="The rows are computed from the matrix by edra_core. As in (97), each is cleared of its "
    "denominators by their least common multiple before 1 is added. "
    "aggravated.lower-bounds proves that they bound real runs. Table I of the main paper is not at "
    "hand, so these optima are not compared with it.",
    examples=lambda: [assign({alpha: case.primal}) for case in reversed(CASES.values())],
    cross_check=lambda _: {str(size): case.optimum for size, case in CASES.items()},
)
def optimum(proof: Proof) -> Fact:
    least = [least_sum(proof, size, alpha) for size in CASES]
    return proof.qed("and the primal solutions, by arithmetic", by=least)
