"""What each rule gives, and what the solver is and is not told."""

from fractions import Fraction as F
from itertools import combinations

import pytest

from proofs.kernel import rules
from proofs.kernel.solver import Effort, NotShown, OutOfResources
from proofs.kernel.terms import BOOL, INT, REAL, expand, make
from proofs.language import And, Expr, Function, If, Implies, Not, Or, forall, lift, total
from proofs.language.binders import recursion
from proofs.suite.decide import decide
from proofs.tactics import Prover
from proofs.verdict.claim import Claim
from tests.kernel.moves import EVERY, SUM, P, X, f, induct, j, n, show, x, y

FIRST = Expr(make("first", *EVERY.args))
holes = Function("hole", 1, INT)
PIGEONS = Implies(
    And(*(And(holes(k) >= 0, holes(k) < 4) for k in range(5))),
    Or(*(holes(h) == holes(k) for h, k in combinations(range(5), 2))),
)


@pytest.mark.parametrize(
    ("expression", "sort"),
    [
        (lift(F(4, 2)), INT),
        (lift(F(1, 2)), REAL),
        (j - 2 * n, INT),
        (j + x, REAL),
        (x - j, REAL),
        (j / 2, REAL),
        (j * n, REAL),
        (If(P(0), j, 1), INT),
        (If(P(0), j, x), REAL),
        (If(P(0), P(1), P(2)), BOOL),
        (FIRST, INT),
    ],
)
def test_sorts(expression, sort):
    assert expression.term.sort == sort


def test_elim():
    applies = And(Expr(EVERY), lift(0) <= j, j < n)
    assert rules.elim(EVERY, j.term).formula is Implies(applies, P(j)).term


def test_intro():
    fails = And(lift(0) <= FIRST, FIRST < n, Not(P(FIRST)))
    assert rules.intro(EVERY).formula is Or(Expr(EVERY), fails).term


def test_unfold():
    equation = total(n, f) == If(n <= 0, 0, total(n - 1, f) + f(n - 1))
    assert rules.unfold(SUM).formula is expand(equation.term)


def test_induction_is_from_zero_and_only_upwards():
    assert induct(j > -1).formula is Implies(lift(0) <= j, j > -1).term
    base, step = rules.induction_goals(P(j).term, j.term.payload)
    assert base is P(0).term
    assert step is Implies(And(lift(0) <= j, P(j)), P(j + 1)).term


def test_an_instance_replaces_all_at_once():
    theorem = show(Or(x < y, y <= x))
    swapped = rules.instance(theorem, {X: y.term, y.term.payload: x.term})
    assert swapped.formula is Or(y < x, x <= y).term
    assert swapped.premises == (theorem,)


@pytest.mark.parametrize(
    ("formula", "linear", "nonlinear"),
    [
        (And(), True, True),
        (Or(), False, False),
        (Implies(x < F(-1, 3), 3 * x < -1), True, True),
        (x / 3 * 3 == x, True, True),
        (x * F(3333333333333333, 10**16) * 3 == x, False, False),
        (2 * j != 1, True, False),
        (2 * x != 1, False, False),
        (Implies(j == n, f(j) == f(n)), True, False),
        (f(j) == f(n), False, False),
        (x * x >= 0, False, True),
        (x * y == y * x, False, True),
        (x * x != 2, False, False),
        (Implies(x == j, x * y == j * y), True, True),
        (Implies(x == y, total(n, lambda _: x) == total(n, lambda _: y)), True, False),
        (total(n, lambda _: x) == total(n, lambda _: y), False, False),
    ],
)
def test_what_each_translation_can_show(formula, linear, nonlinear):
    def shown(flag):
        try:
            return show(formula, nonlinear=flag).formula is expand(formula.term)
        except NotShown:
            return False

    assert (shown(False), shown(True)) == (linear, nonlinear)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (total(n, f), total(j, f)),
        (total(n, f), total(n, holes)),
        (total(n, lambda k: k + 1), total(n, lambda k: k - 1)),
        (total(n, lambda k: k - 1), total(n, lambda k: 1 - k)),
        (total(n, lambda k: k + j), total(n, lambda k: k + x)),
        (recursion(n, 1, lambda v, _: v, INT), recursion(n, 1, lambda _, k: k, INT)),
        (forall(n, lambda h: forall(n, lambda k: h < k)), forall(n, lambda h: forall(h, P))),
    ],
)
def test_different_binders_are_different_functions(one, other):
    with pytest.raises(NotShown):
        show(one == other)


def test_a_premise_is_used_only_when_cited():
    square = show(x * x >= 0, nonlinear=True)
    assert (square.rule, show(x * x > -1, square).rule) == ("nonlinear", "linear")
    with pytest.raises(NotShown):
        show(x * x > -1)


@pytest.mark.parametrize("limit", [-1, 0, 1, 100])
def test_running_out_proves_nothing(limit):
    for formula in (PIGEONS, Not(PIGEONS)):
        with pytest.raises(OutOfResources):
            rules.conclude(formula.term, (), Effort(limit=limit))


@pytest.mark.parametrize("limit", [Effort().limit, 2**32 + 1])
def test_a_larger_limit_is_enough(limit):
    assert rules.conclude(PIGEONS.term, (), Effort(limit=limit)).formula is PIGEONS.term


def test_running_out_is_undecided():
    claim = Claim(id="pigeons", then=PIGEONS)
    starved = decide(claim, Prover(Effort(limit=100)))
    assert (starved.verdict, starved.theorem) == ("undecided", None)
    assert "resource limit" in starved.reason
    assert decide(claim, Prover()).verdict == "proved"
