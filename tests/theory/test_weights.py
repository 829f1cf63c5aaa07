"""Harmonic Grammar and data with no margin: the formal definitions against the reference."""

from fractions import Fraction
from math import ceil, isqrt

from hypothesis import given, settings
from hypothesis import strategies as st

from edra_core import stratify
from edra_core.harmonic import exponential_weights, learn_weights, product
from proofs.claims import CLAIMS
from proofs.claims.beyond import harmonic, no_margin, separation
from proofs.language.sizes import T, m, n
from proofs.theory.ercs import entries
from proofs.theory.strata import s, strata_model
from proofs.theory.sums import y
from proofs.theory.values import vector_in
from proofs.theory.vectors import difference, radius, slack, u, w
from proofs.verdict.evaluate import assign
from tests.core.strategies import consistent_matrices, vectors
from tests.theory.cases import check_claims, value


def whole_vectors(size, least=-3):
    return st.lists(st.integers(least, 3), min_size=size, max_size=size)


data_sets = st.integers(1, 4).flatmap(lambda x: st.lists(whole_vectors(x), min_size=2, max_size=5))


def root_above(square):
    return isqrt(ceil(square)) + 1


def run_values(rows, start, separator, **options):
    """Two epochs of the reference learner, with the least slack for the separator."""
    updates = list(learn_weights(rows * 2, start, **options))
    used = [rows[place % len(rows)] for place, _ in updates]
    return {
        n: len(start),
        T: len(used),
        w: [start, *(weights for _, weights in updates)],
        difference: used,
        u: separator,
        slack: [max(1 - product(separator, row), 0) for row in used],
        radius: root_above(max(product(row, row) for row in rows)),
    }


@settings(max_examples=30)
@given(consistent_matrices(), st.data())
def test_the_exponential_weights_are_those_of_the_reference(matrix, data):
    rows = [[x * data.draw(st.integers(1, 4)) for x in entries(erc)] for erc in matrix]
    strata = [int(x) for x in vector_in(strata_model(matrix), s)]
    values = {n: matrix.n, m: len(rows), separation.d: rows, s: strata, separation.S: max(strata)}
    values[separation.B] = max(sum(-x for x in row if x < 0) for row in rows)
    check_claims(["hg.separable"], assign(values), {u: exponential_weights(rows)})


def test_the_reference_agrees_that_weights_fit_where_no_ranking_does():
    assert not stratify(separation.GANG).consistent
    assert [product((3, 2, 2), entries(erc)) for erc in separation.GANG] == [1, 1, 1]


@settings(max_examples=50)
@given(
    data_sets,
    st.sampled_from([Fraction(1, 3), 1, 2]),
    st.sampled_from([0, Fraction(1, 2), 3]),
    st.booleans(),
    st.data(),
)
def test_each_harmonic_run_meets_the_bound(rows, rate, noise, truncate, data):
    size = len(rows[0])
    separator = data.draw(whole_vectors(size, 0 if truncate else -3))
    options = {"rate": rate, "noise": noise, "truncate": truncate}
    values = run_values(rows, data.draw(vectors(size)), separator, **options)
    values |= {harmonic.rate: rate, harmonic.noise: noise, harmonic.truncated: truncate}
    check_claims(["hg.bound"], assign(values), {y: rate * values[radius] ** 2 + 2 * noise})


def test_truncation_changes_the_formal_update():
    values = run_values([[1, -1], [0, 1]], [0, 0], [2, 1], truncate=True) | {harmonic.rate: 1}
    for truncated in (True, False):
        model = assign(values | {harmonic.truncated: truncated})
        assert value(harmonic.hg_updates, model) is truncated


@settings(max_examples=30)
@given(data_sets, st.data())
def test_each_perceptron_run_meets_the_bound_with_no_margin(rows, data):
    separator = data.draw(vectors(len(rows[0])))
    values = run_values(rows, [0] * len(separator), separator)
    values[no_margin.length] = root_above(product(separator, separator))
    values[no_margin.deviation] = root_above(product(values[slack], values[slack]))
    check_claims(["perceptron.non-separable"], assign(values))


def test_both_bounds_are_exact_on_orthogonal_rows():
    rows = [[int(i == k) for k in range(4)] for i in range(4)]
    values = run_values(rows, [0] * 4, [1] * 4) | {radius: 1, y: 1, harmonic.rate: 1}
    model = assign(values | {no_margin.length: 2})
    check_claims(ids := ["hg.bound", "perceptron.non-separable"], model)
    assert not any(value(CLAIMS[id].then, {**model, **assign({T: 5})}) for id in ids)
