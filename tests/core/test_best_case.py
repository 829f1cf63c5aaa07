"""The linear programme (98), with its optima checked by duality."""

from fractions import Fraction as F
from math import prod

import pytest

from edra_core import RULES, EdraError, InputError, Matrix, aggravated, learn
from edra_core import best_case as module
from edra_core.best_case import best_case, solve, value_equations

OPTIMA = {
    5: F(101, 5),
    7: F(5989, 21),
    9: F(24029, 9),
    11: F(701264, 33),
    13: F(6091595, 39),
    15: F(3288473, 3),
}


def dot(u, v):
    return sum(map(prod, zip(u, v, strict=True)))


@pytest.mark.parametrize(("n", "optimum"), OPTIMA.items())
def test_the_optima(n, optimum):
    assert best_case(n).optimum == optimum


@pytest.mark.parametrize("n", range(2, 17))
def test_both_solutions_are_feasible_and_meet(n):
    found = best_case(n)
    assert len(found.rows) == n - 1
    assert all(x.denominator == 1 for row in found.rows for x in row)
    assert min(*found.primal, *found.dual) >= 0
    assert all(dot(row, found.primal) >= 1 for row in found.rows)
    assert all(dot(column, found.dual) <= 1 for column in zip(*found.rows, strict=True))
    assert sum(found.primal) == found.optimum == sum(found.dual)


@pytest.mark.parametrize("n", range(2, 7))
def test_the_errors_of_a_run_meet_the_rows(n):
    run, found = learn(aggravated(n), RULES["borderline"], order="random"), best_case(n)
    counts = [sum(update.row == i for update in run.trace) for i in range(n - 1)]
    equations = value_equations(aggravated(n), RULES["borderline"])
    assert tuple(dot(row, counts) for row in equations) == run.final
    assert all(dot(row, counts) >= 1 for row in found.rows)
    assert run.errors >= found.optimum


def test_there_is_one_equation_a_constraint():
    equations = value_equations(Matrix(["WLW", "eWL"]), RULES["borderline"])
    assert equations == [(F(1, 2), 0), (-1, 1), (F(1, 2), -1)]


def test_solving_exchanges_rows_where_it_must():
    rows = [list(map(F, row)) for row in [(0, 2, 1), (0, 0, 3), (4, 1, 0)]]
    assert solve(rows, [F(7), F(9), F(4)]) == (F(1, 2), 2, 3)


def test_a_singular_system_is_refused():
    with pytest.raises(EdraError, match="no single solution"):
        solve([[F(1), F(2)], [F(2), F(4)]], [F(1), F(2)])


def test_one_constraint_is_refused():
    with pytest.raises(InputError, match="at least 2 constraints"):
        best_case(1)


@pytest.mark.parametrize("signs", [(1, -1), (-1, 1)], ids=["dual", "primal"])
def test_a_negative_solution_is_not_called_optimal(monkeypatch, signs):
    answers = iter(signs)
    monkeypatch.setattr(module, "solve", lambda rows, right: (F(next(answers)),))
    with pytest.raises(EdraError, match="does not make every row tight"):
        best_case(2)
