"""Appendix E.3: Pater's matrix."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from edra_core import RULES, Matrix, pater
from edra_core.best_case import solve
from proofs.language import And, Expr, Implies, Not, Real, define, forall, lift, table
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import L, W, a, matrix_is, satisfies, solves
from proofs.theory.instances import (
    combination_equations,
    first_ls_are_dominated,
    linear,
    run_equations,
)
from proofs.theory.readings import MATRIX_42
from proofs.theory.runs import (
    alpha,
    combination,
    converged,
    equal_start,
    errors,
    p,
    q,
    theta,
    times,
    updates_all,
)
from proofs.theory.sums import i, k, v
from proofs.verdict.claim import claim

PRINTED_102 = ((2, -1, 0, 0), (-2, 2, -1, 0), (1, -2, 2, -1), (0, 1, -2, 2))
PRINTED_103 = ((1, 0, -1, 1), (-1, 0, 1, -1))

is_pater = matrix_is(pater())
sides = [linear(row, alpha) for row in PRINTED_102]
inequalities = [side > 0 for side in sides]


def _in_order(values: Callable[[int], Expr]) -> Expr:
    return And(*(values(k) > values(k + 1) for k in range(4)))


@claim(
    "pater.unique-ranking",
    source="E.3",
    statement="A ranking vector satisfies all of Pater's matrix just when θ1 > θ2 > θ3 > θ4 > θ5.",
    given={"Pater's matrix": is_pater},
    then=solves(v) == _in_order(v),
    scope="instance",
    readings=(MATRIX_42,),
)
def unique_ranking(proof: Proof) -> Fact:
    row = proof.assume(_in_order(v)).fix(i, below=m)
    column = row.fix(k, below=n)
    cells = column.have(
        "its cells", And(L(a(i, k)) == (k == i + 1), Implies(k == i, W(a(i, k)))), by=[is_pater]
    )
    each = row.have(
        "each row has a W just before its L", satisfies(v, a[i]), by=[cells, cells.at(i)]
    )
    enough = proof.assume(_in_order(v)).have("so all are satisfied", solves(v), by=[each])
    return proof.qed(by=[enough, first_ls_are_dominated(proof, pater(), v)])


def _gap(k: int) -> Expr:
    return combination(alpha, k) - combination(alpha, k + 1)


_satisfied = solves(lambda k: combination(alpha, k))
each_promotes_1 = forall(m, lambda i: q(i) == 1)


@claim(
    "pater.inequalities",
    source="(102)",
    statement="With promotion 1, the gaps between neighbouring values, derived from the matrix, "
    "are the printed left sides of (102). So the values satisfy the matrix just when (102) holds.",
    given={"Pater's matrix": is_pater, "promotion 1": each_promotes_1},
    then=And(
        *(_gap(k) == side for k, side in enumerate(sides)),
        _satisfied == And(*inequalities),
    ),
    never=(_satisfied,),
    note="By pater.infeasible, neither side of the equivalence ever holds.",
    scope="instance",
    readings=(MATRIX_42,),
)
def derived(proof: Proof) -> Fact:
    values = combination_equations(proof, pater(), RULES["gla"], alpha, each_promotes_1)
    ranking = proof.cite(unique_ranking, {v: lambda k: combination(alpha, k)})
    return proof.qed("compare with (102)", by=[values, ranking])


def multipliers() -> tuple[Fraction, ...]:
    """The weights, with 1 for the last row, under which the rows of (102) add up to zero."""
    *columns, _ = [[Fraction(x) for x in column] for column in zip(*PRINTED_102, strict=True)]
    return (*solve([column[:-1] for column in columns], [-c[-1] for c in columns]), Fraction(1))


@claim(
    "pater.infeasible",
    source="(102), (103)",
    statement="The four rows of (102) add up to (103a), the middle two to (103b), and (102) has no "
    "solution in real numbers.",
    then=And(
        sides[0] + sides[1] + sides[2] + sides[3] == linear(PRINTED_103[0], alpha),
        sides[1] + sides[2] == linear(PRINTED_103[1], alpha),
        Not(And(*inequalities)),
    ),
    scope="instance",
    cross_check=lambda _: {"multipliers": multipliers()},
)
def infeasible(proof: Proof) -> Fact:
    weighted = sum(y * side for y, side in zip(multipliers(), sides, strict=True))
    absurd = proof.have("the rows, so weighted, add up to 0", lift(weighted) == 0)
    return proof.qed("(103)", by=[absurd])


def never_converges(proof: Proof, matrix: Matrix, promotion_is_1: Fact | Expr) -> Fact:
    """For Pater's matrix, with or without further columns of Ls."""
    values = run_equations(proof, matrix, RULES["gla"], [updates_all, promotion_is_1])
    ranked = proof.have(
        "convergence needs θ1 > … > θ5",
        Implies(converged, _in_order(theta[T])),
        by=[first_ls_are_dominated(proof, matrix, theta[T])],
    )
    level = proof.have(
        "the start cancels",
        And(*(theta(0, k) == theta(0, 0) for k in range(5))),
        by=[equal_start],
        finite={n: matrix.n},
    )
    unsolvable = proof.cite(infeasible, {alpha: lambda i: times(T, i)})
    return proof.have("that is (102)", Not(converged), by=[values, ranked, level, unsolvable])


always_1 = forall(T, lambda t: p(t) == 1)


@claim(
    "pater.gla-diverges",
    source="E.3",
    statement="From equal values, no run of the GLA on Pater's matrix converges, however long.",
    given={
        "Pater's matrix": is_pater,
        "errors": errors,
        "updates, demoting all Ls": updates_all,
        "promotion 1": always_1,
        "equal start": equal_start,
    },
    then=Not(converged),
    scope="instance",
    readings=(MATRIX_42,),
)
def gla_diverges(proof: Proof) -> Fact:
    return never_converges(proof, pater(), always_1)


x = Real("p")


def _gaps(amount: Expr, alpha: Callable[[int], Expr]) -> list[Expr]:
    """The left sides of (102) for this promotion, from the matrix."""

    def value(k: int) -> Expr:
        rises = linear([k in row.winners for row in pater()], alpha)
        return amount * rises - linear([k in row.losers for row in pater()], alpha)

    return [upper - lower for upper, lower in pairwise(map(value, range(5)))]


solution = define(
    "solution",
    [x, alpha],
    And(*(alpha(i) >= 0 for i in range(4)), *(gap > 0 for gap in _gaps(x, alpha))),
    "α is a non-negative solution of (102), with the promotion p in place of 1",
)
_FOUND = [
    (2 * x + 1) * (x**2 + 1),
    (x + 1) ** 2 * (x + 2),
    (3 - x) * (x + 1) * (2 * x + 1),
    2 * (x + 2) * (1 + x - x**2),
]


@claim(
    "pater.threshold",
    source="beyond the paper",
    statement="With a constant promotion p > 0 in place of 1, (102) has a non-negative solution "
    "just when p < 1.",
    note="For p ≥ 1 no α is a solution. For p < 1 the statement gives one, as polynomials in p.",
    given={"p > 0": x > 0},
    then=And(
        solution(1, alpha) == And(*(alpha(i) >= 0 for i in range(4)), *inequalities),
        Implies(x >= 1, Not(solution(x, alpha))),
        Implies(x < 1, solution(x, table(_FOUND))),
    ),
    never=(solution(1, alpha),),
    scope="instance",
    readings=(MATRIX_42,),
)
def threshold(proof: Proof) -> Fact:
    golden = x**2 - x - 1

    def impossible(when: Expr, weights: list[Expr], third: Expr, fourth: Expr) -> Fact:
        """The rows, so weighted, give third·α3 + fourth·α4 > 0, yet no factor is positive."""
        rows = [weight * gap for weight, gap in zip(weights, _gaps(x, alpha), strict=False)]
        first, *others = weights
        signs = And(first >= 0, *(weight > 0 for weight in others), third <= 0, fourth <= 0)
        remainder = third * alpha(2) + fourth * alpha(3)
        return proof.assume(x >= 1, when).have(
            "a weighted sum of the rows is absurd",
            Not(solution(x, alpha)),
            by=[
                proof.algebra(signs, given=[x >= 1, when]),
                proof.algebra(linear([1] * len(rows), rows.__getitem__) == remainder),
            ],
        )

    near = impossible(golden <= 0, [-golden, x - golden, x + 1, x], (x - 1) * golden, lift(0))
    far = impossible(golden > 0, [x + 1, 2 * x + 1, x + 1], -golden, -x * (x + 1))
    works = proof.algebra(solution(x, table(_FOUND)), given=[x > 0, x < 1])
    return proof.qed("and for p < 1, put in the given α", by=[near, far, works])
