"""The formal notions of consistency, Δ and position are those of `edra_core`."""

from functools import cache
from itertools import combinations_with_replacement, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import edra_core as core
from edra_core import Erc, Matrix
from proofs.claims.appendices.consistency import worst
from proofs.language import lift
from proofs.language.sizes import m, n
from proofs.theory import ercs
from proofs.theory.ercs import R, a, e, entries, rho
from proofs.theory.sums import least, v
from proofs.theory.values import erc_in, matrix_in, matrix_model, vector_in
from proofs.verdict.evaluate import assign
from tests.core.strategies import consistent_matrices, matrices, vectors
from tests.theory.cases import all_ercs, all_orderings, all_pairs, larger, pairs, small, value

SATISFIES, OUTRANKS = ercs.satisfies(v, e), ercs.outranks(v, e)
ADDITIVE, ERROR = ercs.additive(v, e), ercs.error(v, e)
UNDOMINATED = [ercs.undominated(v, e, k) for k in range(8)]
REFINES, RANKING_SATISFIES = ercs.refines(R, v), ercs.ranking_satisfies(R, e)
SOLVES = ercs.solves(v)


def pair_model(theta, erc):
    return assign({n: len(erc), v: theta, e: entries(erc)})


def rows_model(matrix):
    return assign({n: matrix.n, m: len(matrix), a: map(entries, matrix)})


def places_of(ranking):
    return tuple(map(ranking.index, range(len(ranking))))


@cache
def refines(places, theta):
    return value(REFINES, assign({n: len(theta), R: places, v: theta}))


@cache
def ranking_satisfies(places, erc):
    return value(RANKING_SATISFIES, assign({n: len(erc), R: places, e: entries(erc)}))


def test_the_small_cases_are_complete():
    assert [len(set(all_ercs(size))) for size in range(1, 5)] == [3, 9, 27, 81]
    for size, ordered_bell_number in enumerate([1, 3, 13, 75], 1):
        orders = {tuple(x < y for x in theta for y in theta) for theta in all_orderings(size)}
        assert len(orders) == ordered_bell_number


def check_notions(theta, erc):
    model, case = pair_model(theta, erc), (theta, erc)
    error = core.is_error(theta, erc)
    assert value(ERROR, model) is error, case
    assert value(SATISFIES, model) is not error, case
    assert value(OUTRANKS, model) is core.consistent_by_scan(theta, erc), case
    assert value(ADDITIVE, model) is core.consistent_additively(theta, erc), case
    formal = tuple(k for k in range(len(erc)) if value(UNDOMINATED[k], model))
    assert formal == core.undominated(theta, erc), case


@small
def test_notions_on_every_small_pair(size):
    for theta, erc in all_pairs(size):
        check_notions(theta, erc)


@given(pairs())
def test_notions_on_larger_pairs(pair):
    check_notions(*pair)


@small
def test_entries_on_every_small_erc(size):
    for erc in all_ercs(size):
        model = assign({n: size, e: entries(erc)})
        assert erc_in(model) == erc
        assert value(ercs.winners(e), model) == len(erc.winners)
        assert value(ercs.losers(e), model) == len(erc.losers)
        assert value(ercs.has_w_or_l, model) is bool(erc.winners or erc.losers)


@settings(max_examples=20)
@given(pairs(), st.data())
def test_only_the_sign_of_an_entry_counts(pair, data):
    theta, erc = pair
    scaled = [entry * data.draw(st.integers(1, 5)) for entry in entries(erc)]
    model = assign({n: len(erc), v: theta, e: scaled})
    assert (vector_in(model, v), erc_in(model)) == pair
    for formula in SATISFIES, OUTRANKS, ADDITIVE, ERROR, ercs.winners(e), ercs.losers(e):
        assert value(formula, model) == value(formula, pair_model(theta, erc))


@small
def test_definition_9_on_every_small_ranking(size):
    for ranking, erc in product(permutations(range(size)), all_ercs(size)):
        assert ranking_satisfies(places_of(ranking), erc) is core.ranking_satisfies(ranking, erc)


@given(pairs(), st.data())
def test_definition_9_on_larger_rankings(pair, data):
    _, erc = pair
    ranking = data.draw(st.permutations(range(len(erc))))
    assert ranking_satisfies(places_of(ranking), erc) is core.ranking_satisfies(ranking, erc)


def check_99(theta, some_ercs):
    formal = {places for places in permutations(range(len(theta))) if refines(places, theta)}
    assert formal == set(map(places_of, core.refinements(theta))), theta
    for erc in some_ercs:
        every = all(ranking_satisfies(places, erc) for places in formal)
        assert every is core.consistent_by_refinements(theta, erc), (theta, erc)


@small
def test_refinements_and_99_on_every_small_pair(size):
    for theta in all_orderings(size):
        check_99(theta, all_ercs(size))


@settings(max_examples=15)
@given(pairs(st.integers(5, 6)), st.data())
def test_refinements_and_99_on_larger_pairs(pair, data):
    theta, erc = pair
    refinements = list(core.refinements(theta))
    assert all(refines(places_of(ranking), theta) for ranking in refinements)
    other = tuple(data.draw(st.permutations(range(len(erc)))))
    assert refines(places_of(other), theta) is (other in refinements)

    places = tuple(value(worst(lift(k)), pair_model(theta, erc)) for k in range(len(erc)))
    assert places in map(places_of, refinements)
    assert ranking_satisfies(places, erc) is core.consistent_by_refinements(theta, erc)


@small
def test_a_refinement_is_a_permutation(size):
    tied = (0,) * size
    accepted = {x for x in product(range(-1, size + 1), repeat=size) if refines(x, tied)}
    assert accepted == set(permutations(range(size)))


def check_vector(theta):
    model = assign({n: len(theta), v: theta, rho: theta})
    assert value(least(v), model) == min(theta)
    assert value(ercs.spread(v), model) == core.spread(theta)
    falling = sorted(theta, reverse=True)
    assert value(ercs.descending(v), model) is (list(theta) == sorted(set(theta), reverse=True))
    positions = [value(ercs.position(k), model) for k in range(len(theta))]
    assert positions == list(map(falling.index, theta))
    return positions


@small
def test_min_spread_and_position_on_every_small_vector(size):
    for theta in all_orderings(size):
        places = map(places_of, core.refinements(theta))
        assert check_vector(theta) == [min(column) for column in zip(*places, strict=True)]


@given(larger.flatmap(vectors))
def test_min_spread_and_position_on_larger_vectors(theta):
    check_vector(theta)


def check_rcd(matrix):
    """RCD's own ranking is a formal witness. Where RCD fails, no ordering is one."""
    model = matrix_model(matrix)
    assert matrix_in(model) == matrix
    assert value(ercs.consistent, model) is core.stratify(matrix).consistent, matrix
    if not core.stratify(matrix).consistent:
        for scores in all_orderings(matrix.n):
            assert not value(ercs.consistent, {**model, **assign({rho: scores})}), matrix


@pytest.mark.parametrize(("size", "rows"), [(1, 3), (2, 3), (3, 2), (4, 1)])
def test_consistent_is_rcd_on_every_small_matrix(size, rows):
    for chosen in combinations_with_replacement(all_ercs(size), rows):
        check_rcd(Matrix(chosen))


@given(matrices(4) | consistent_matrices())
def test_consistent_is_rcd_on_larger_matrices(matrix):
    check_rcd(matrix)


@settings(max_examples=30)
@given(matrices() | consistent_matrices(), st.data())
def test_solves_is_99_on_each_row(matrix, data):
    for theta in data.draw(vectors(matrix.n)), vector_in(matrix_model(matrix), rho):
        expected = all(core.consistent_by_refinements(theta, erc) for erc in matrix)
        assert value(SOLVES, {**rows_model(matrix), **assign({v: theta})}) is expected


def neighbours(matrix):
    """The matrices that differ in one entry, or by a last row or column."""
    rows = [erc.cells for erc in matrix]
    for (i, row), k, cell in product(enumerate(rows), range(matrix.n), "WLe"):
        if row[k] != cell:
            yield Matrix([*rows[:i], row[:k] + cell + row[k + 1 :], *rows[i + 1 :]])
    yield Matrix([*rows, "e" * matrix.n])
    yield Matrix([row + "e" for row in rows])
    if len(rows) > 1:
        yield Matrix(rows[:-1])


@pytest.mark.parametrize(
    ("extra", "family"), [(0, core.diagonal), (1, core.pater), (2, core.aggravated)]
)
def test_staircase_holds_of_its_family_alone(extra, family):
    formula = ercs.staircase(extra)
    for size in range(2, 16):
        assert value(formula, rows_model(family(size)))
    for size in 2, 3, 4, 7:
        for other in neighbours(family(size)):
            assert not value(formula, rows_model(other)), other


def test_the_aggravated_staircase_is_the_printed_matrix_93():
    printed = Matrix(["WLWWeee", "eWLWWee", "eeWLWWe", "eeeWLWW", "eeeeWLW", "eeeeeWL"])
    assert value(ercs.staircase(2), rows_model(printed))


def test_matrix_is_holds_of_that_matrix_alone():
    formula = ercs.matrix_is(core.pater())
    assert value(formula, rows_model(core.pater()))
    assert not any(value(formula, rows_model(other)) for other in neighbours(core.pater()))


def test_equals_holds_of_that_vector_alone():
    erc = Erc("WLW")
    formula = ercs.equals(e, entries(erc))
    others = [*all_ercs(2), *all_ercs(3), *all_ercs(4)]
    assert [x for x in others if value(formula, assign({n: len(x), e: entries(x)}))] == [erc]
