from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given

from edra_core import (
    Erc,
    Matrix,
    consistent_additively,
    consistent_by_refinements,
    consistent_by_scan,
    diagonal,
    is_error,
    ranking_satisfies,
    refinements,
    spread,
    stratify,
    undominated,
)
from tests.core.strategies import consistent_matrices, matrices, vectors_and_ercs


@pytest.mark.parametrize(
    ("ranking", "cells", "expected"),
    [
        ((0, 1, 2), "WLL", True),
        ((1, 0, 2), "WLL", False),
        ((2, 0, 1), "LWW", True),
        ((1, 2, 0), "WLW", False),
        ((0, 1), "ee", True),
        ((0, 1), "eL", False),
    ],
)
def test_every_l_must_be_outranked_by_some_w(ranking, cells, expected):
    assert ranking_satisfies(ranking, Erc(cells)) is expected


def test_refinements_break_ties_and_nothing_else():
    assert list(refinements((1, 2, 1, 0))) == [(1, 0, 2, 3), (1, 2, 0, 3)]


@given(vectors_and_ercs())
def test_the_scan_agrees_with_the_refinements(case):
    theta, erc = case
    by_refinements = consistent_by_refinements(theta, erc)
    assert consistent_by_scan(theta, erc) == (by_refinements and set(erc.cells) != {"e"})
    assert is_error(theta, erc) != by_refinements


def test_the_notions_on_every_case_with_three_constraints():
    for theta, cells in product(product((-1, 0, 1), repeat=3), product("WLe", repeat=3)):
        erc = Erc("".join(cells))
        scan = consistent_by_scan(theta, erc)
        assert scan == (consistent_by_refinements(theta, erc) and erc.cells != "eee")
        if scan or all(theta[h] != theta[k] for h in erc.winners for k in erc.losers):
            assert consistent_additively(theta, erc) == scan


def test_the_scan_refuses_a_vector_of_another_length():
    with pytest.raises(ValueError, match="zip"):
        consistent_by_scan((1, 0), Erc("WLe"))


@pytest.mark.parametrize(
    ("theta", "cells", "expected"),
    [
        ((2, 2, 1), "WLW", True),
        ((2, 2, 1), "WLL", False),
        ((2, 2, 1), "WLe", False),
        ((0, 0, 0), "WWL", True),
        ((0, 0, 0), "WLL", False),
    ],
)
def test_additive_consistency_cancels_ties(theta, cells, expected):
    assert consistent_additively(theta, Erc(cells)) is expected
    assert not consistent_by_scan(theta, Erc(cells))


def test_an_l_that_ties_with_the_highest_w_is_undominated():
    assert undominated((2, 0, 1, 2, 3, 9), Erc("WWLLLe")) == (3, 4)
    assert undominated((0, 5), Erc("Le")) == (0,)


def test_spread():
    assert spread((Fraction(1, 2), Fraction(-1), Fraction(2))) == Fraction(9, 2)
    assert spread((Fraction(7),) * 3) == 0


@given(matrices() | consistent_matrices())
def test_rcd_agrees_with_brute_force(matrix):
    fits = [
        ranking
        for ranking in permutations(range(matrix.n))
        if all(ranking_satisfies(ranking, erc) for erc in matrix)
    ]
    result = stratify(matrix)
    assert result.consistent == bool(fits)
    if fits:
        height = {k: -level for level, stratum in enumerate(result.strata) for k in stratum}
        assert sorted(k for stratum in result.strata for k in stratum) == list(range(matrix.n))
        assert set(refinements([height[k] for k in range(matrix.n)])) <= set(fits)
        assert set(result.strata[0]) == {ranking[0] for ranking in fits}
    else:
        assert not stratify(Matrix(matrix.rows[i] for i in result.residue)).consistent


@pytest.mark.parametrize(
    ("rows", "strata", "residue"),
    [
        ("WLWe eWLe WeLe", ((0, 3), (1,), (2,)), ()),
        ("WWL WWL eee", ((0, 1), (2,)), ()),
        ("WLe eWL eLW eWe", ((0,),), (1, 2)),
        ("L", (), (0,)),
    ],
)
def test_rcd_ranks_each_constraint_as_high_as_it_can(rows, strata, residue):
    result = stratify(Matrix(rows.split()))
    assert (result.strata, result.residue) == (strata, residue)


def test_rcd_has_no_limit_on_strata():
    assert stratify(Matrix(reversed(diagonal(1000).rows))).strata == tuple(zip(range(1000)))
