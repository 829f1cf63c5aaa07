"""The formal ladder and pooled chain are those of `edra_core`, and real runs meet their claims."""

from fractions import Fraction
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edra_core import RULES, Rule, aggravated, families, learn
from edra_core.best_case import best_case
from proofs.claims import CLAIMS
from proofs.claims.appendices.best_runs import least_errors
from proofs.claims.beyond import cubic
from proofs.claims.beyond.ladders import columns as ladder
from proofs.claims.beyond.ladders import rungs
from proofs.language import lift
from proofs.theory.sums import M, N
from proofs.theory.values import run_model
from proofs.verdict.evaluate import assign
from tests.theory.cases import check_claims, value
from tests.theory.test_consistency import neighbours, rows_model

seeds = st.integers(0, 999)
few = settings(max_examples=5)


def holds(formula, matrix, sizes):
    return value(formula, {**rows_model(matrix), **assign(sizes)})


@pytest.mark.parametrize("w", [1, 2, 3, 6])
@pytest.mark.parametrize("height", [1, 2, 5])
def test_the_formal_ladder_and_its_weights_are_the_reference(w, height):
    matrix, sizes = families.ladder(w, height), {ladder.w: w, M: height}
    assert holds(ladder.is_ladder, matrix, sizes)
    sizes |= {N: matrix.n, rungs.F: 1}
    weights = [holds(rungs.weight(lift(k)), matrix, sizes) for k in range(matrix.n)]
    assert weights == families.ladder_weights(w, height)


@pytest.mark.parametrize("half", range(1, 9))
def test_the_formal_pooled_chain_is_the_reference(half):
    assert holds(cubic.is_pooled, families.pooled(half), {M: half})


@pytest.mark.parametrize(
    ("formula", "matrix", "sizes"),
    [
        (ladder.is_ladder, families.ladder(3, 1), {ladder.w: 3, M: 1}),
        (cubic.is_pooled, families.pooled(3), {M: 3}),
    ],
    ids=["ladder", "pooled"],
)
def test_each_formula_holds_of_its_matrix_alone(formula, matrix, sizes):
    assert not any(holds(formula, other, sizes) for other in neighbours(matrix))


@few
@given(
    st.integers(2, 4),
    st.fractions(Fraction(1, 2), 4, max_denominator=3),
    st.sampled_from(["undominated", "all"]),
    st.integers(-3, 100),
    seeds,
)
def test_ladder(w, excess, demote, level, seed):
    p = (1 + excess) / w
    height = ceil(p / excess)
    matrix, rule = families.ladder(w, height), Rule(str(p), demote=demote)
    run = learn(matrix, rule, start=[level] * matrix.n, order="random", seed=seed, max_errors=15)
    check_claims(["ladder"], run_model(matrix, run), {ladder.w: w, M: height, ladder.p0: p})


@few
@given(st.integers(1, 5), seeds)
def test_cubic_growth(half, seed):
    matrix = families.pooled(half)
    run = learn(matrix, RULES["calibrated"], order="random", seed=seed)
    check_claims(["cubic-growth"], run_model(matrix, run), {M: half})


@few
@given(seeds)
def test_the_lower_bound_at_five(seed):
    run = learn(aggravated(5), RULES["borderline"], order="random", seed=seed)
    check_claims(["aggravated.lower-bounds"], run_model(aggravated(5), run))


def test_the_lower_bounds_are_the_optima_at_just_the_six_sizes():
    allowed = CLAIMS["aggravated.lower-bounds"].given["n is 5, 7, …, 15"]
    sizes = [size for size in range(2, 20) if value(allowed, rows_model(aggravated(size)))]
    assert sizes == [5, 7, 9, 11, 13, 15]
    assert all(value(least_errors(size), {}) == best_case(size).optimum for size in sizes)
