"""The reference learner meets `floor.any-promotion` and `weighted-sum`."""

from fractions import Fraction
from itertools import combinations

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from edra_core import RULES, Matrix, Rule, bounds, learn, stratify
from proofs.claims import CLAIMS
from proofs.claims.appendices.descent import weight
from proofs.claims.appendices.invariant import floor
from proofs.language.sizes import T
from proofs.theory.runs import r, theta
from proofs.theory.runs import rule as amounts
from proofs.theory.values import matrix_model, run_model
from proofs.verdict.evaluate import assign
from tests.core.strategies import consistent_matrices, settings_for, vectors
from tests.theory.cases import check_claims, value


def strata_of(matrix):
    depth = {k: s for s, stratum in enumerate(stratify(matrix).strata) for k in stratum}
    return [depth[k] for k in range(matrix.n)]


def table_of(rule, size):
    sizes = range(size + 1)
    return [[rule.promote(l, w) if l and w else 0 for w in sizes] for l in sizes]


def least_fall(matrix, rule, weights):
    """Over each row and each non-empty set of its Ls."""
    return min(
        sum(weights[k] for k in chosen)
        - rule.promote(size, len(row.winners)) * sum(weights[h] for h in row.winners)
        for row in matrix
        for size in range(1, len(row.losers) + 1)
        for chosen in combinations(row.losers, size)
    )


@settings(max_examples=20)
@given(consistent_matrices(), st.data())
def test_the_floor_holds_when_each_value_rises_by_its_own_amount(matrix, data):
    rows = data.draw(st.lists(st.integers(0, len(matrix) - 1), min_size=3, max_size=8))
    run = [data.draw(vectors(matrix.n))]
    for row in rows:
        lowered = RULES["demotion"].update(run[-1], matrix.rows[row])
        rises = data.draw(vectors(matrix.n))
        run.append([x + max(rise, 0) for x, rise in zip(lowered, rises, strict=True)])
    check_claims(["floor.any-promotion"], matrix_model(matrix), {T: len(rows), r: rows, theta: run})


@settings(max_examples=30)
@given(
    settings_for(consistent_matrices(), endless=True),
    st.sampled_from(["0", "l/(w+1)", "l/w", "1/w", "1/3"]).map(Rule),
    st.integers(2, 7),
)
def test_weights_that_fit_the_data_bound_each_run(setting, rule, base):
    matrix, start = setting["matrix"], setting["start"]
    strata = strata_of(matrix)
    floors = [min(start) - s for s in strata]
    shape = [2 - Fraction(1, base**s) for s in strata]
    assume((fall := least_fall(matrix, rule, shape)) > 0)
    weights = [c / fall for c in shape]
    run = learn(rule=rule, **setting)
    assert run.converged
    assert run.errors <= sum(map(bounds.weighted_term, weights, start, floors))
    first = learn(rule=rule, max_errors=10, **setting)
    chosen = {floor: floors, weight: weights, amounts: table_of(rule, matrix.n)}
    check_claims(["weighted-sum", "weighted-sum.rows"], run_model(matrix, first), chosen)


@settings(max_examples=40)
@given(consistent_matrices(), st.sampled_from(["l/(w+1)", "l*l/(4*w)", "1/(l*w)"]), st.data())
def test_the_lightest_ls_fit_just_when_every_set_of_ls_does(matrix, formula, data):
    assume(any(row.losers for row in matrix))
    rule, fit = Rule(formula), CLAIMS["weighted-sum.rows"].given["weights fit"]
    weights = data.draw(st.lists(st.integers(1, 3), min_size=matrix.n, max_size=matrix.n))
    weights = [c * 3**s for c, s in zip(weights, strata_of(matrix), strict=True)]
    fall = least_fall(matrix, rule, weights)
    for scale in [1 / fall, Fraction(99, 100) / fall] if fall > 0 else [1]:
        chosen = {weight: [c * scale for c in weights], amounts: table_of(rule, matrix.n)}
        assert value(fit, {**matrix_model(matrix), **assign(chosen)}) == (fall * scale >= 1)


def test_the_weighted_sum_can_be_exact():
    matrix, chosen = Matrix(["WLe", "eWL"]), {floor: [0, -1, -2], weight: [0, 1, 1]}
    model = run_model(matrix, run := learn(matrix, RULES["demotion"]))
    check_claims(["weighted-sum"], model, chosen)
    one_more = {**model, **assign({**chosen, T: run.errors + 1})}
    assert not value(CLAIMS["weighted-sum"].then, one_more)
