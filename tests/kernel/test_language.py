"""Python's traps are refused, and the notation means what it says."""

import operator
from fractions import Fraction as F

import pytest

from proofs.kernel.terms import Refused, expand
from proofs.language import (
    And,
    Function,
    If,
    Implies,
    Int,
    Not,
    Or,
    count,
    define,
    exists,
    forall,
    lift,
    maximum,
    minimum,
    recursion,
    table,
    total,
)
from proofs.language.expressions import over_positive, symbol_of
from proofs.verdict.evaluate import assign, evaluate
from tests.kernel.moves import P, f, j, n, x, y

MODEL = assign({x: F(1, 2), y: -3, j: 2, n: 3, f: [5, 7, 11], P: [False, True, True]})
ORDERS = [operator.lt, operator.le, operator.eq, operator.ge, operator.gt]
uses_x = define("uses_x", [], x)

TRAPS = {
    "a float": (lambda: x + 0.1, "not an exact number"),
    "a whole float": (lambda: x == 1.0, "not an exact number"),
    "1/3": (lambda: 1 / 3 * x, "not an exact number"),
    "a float exponent": (lambda: x**0.5, "no sqrt"),
    "a Python truth value": (lambda: And(x > 0, 1 < 2), "not an exact number"),
    "vectors compared whole": (lambda: And(f == Function("g")), "not an exact number"),
    "and": (lambda: x > 0 and y > 0, "no truth value"),
    "or": (lambda: x > 0 or y > 0, "no truth value"),
    "not": (lambda: not x > 0, "no truth value"),
    "if": (lambda: x if x > 0 else y, "no truth value"),
    "a chain": (lambda: 0 <= j < n, "no truth value"),
    "a chain of equations": (lambda: x == y == 2, "no truth value"),
    "max": (lambda: max(x, y), "no truth value"),
    "all": (lambda: all(f(k) > 0 for k in range(2)), "no truth value"),
    "in": (lambda: x in [y, 1], "no truth value"),
    "the truth of a quotient": (lambda: bool(x / y), "no truth value"),
    "division by zero": (lambda: x / 0, "divide by zero"),
    "division by a lifted zero": (lambda: 1 / lift(F(0)), "divide by zero"),
    "a float base": (lambda: 0.5**j, "not an exact number"),
    "a negative exponent": (lambda: x**-1, "cannot be negative"),
    "rounding": (lambda: round(x), "no floor"),
    "an order of vectors": (lambda: f <= 2 * f, "give it an index"),
    "a root": (lambda: x ** F(1, 2), "no sqrt"),
    "a sum as a variable": (lambda: symbol_of(total(n, f)), "cannot be replaced"),
    "an entry as a variable": (lambda: symbol_of(f(0)), "cannot be replaced"),
    "a parameter twice": (lambda: define("d", [x, x], x), "two things named x"),
    "a parameter's namesake": (lambda: define("d", [Int("x")], x), "two things named x"),
    "a definition's namesake": (lambda: define("d", [Int("uses_x")], uses_x()), "two things"),
    "a parameter that would capture": (lambda: define("d", [x], uses_x()), "uses x too"),
    "a bound variable inside a definition": (
        lambda: forall(n, lambda k: define("d", [], P(k))()),
        "not one of its parameters",
    ),
}


@pytest.mark.parametrize(("write", "message"), TRAPS.values(), ids=TRAPS)
def test_the_trap_is_refused(write, message):
    with pytest.raises(Refused, match=message):
        write()


def test_a_function_cannot_be_run_through():
    with pytest.raises(Refused, match=r"maximum\(n, v\)"):
        max(f)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (1 - x * 3, F(-1, 2)),
        (F(1, 3) + -y, F(10, 3)),
        (n / 2, F(3, 2)),
        (x / -2, F(-1, 4)),
        (y**3, -27),
        (y**0, 1),
        (y**j, 9),
        (x != y, True),
        (total(n, f), 23),
        (total(-1, f), 0),
        (total(n, lambda h: total(h, lambda k: f(h) - f(k))), 12),
        (count(n, P), 2),
        (forall(n, P), False),
        (forall(0, P), True),
        (exists(n, P), True),
        (exists(1, P), False),
        (recursion(n, 1, lambda so_far, k: 10 * so_far + k), 1012),
        (total(4, table([1, 10, 100])), 211),
        (define("less", [x, y], x - y)(y, x), F(-7, 2)),
        (x + x / y, F(1, 3)),
        (total(n, lambda k: 1 / (k + 1)), F(11, 6)),
        (abs(y) + abs(x), F(7, 2)),
        (maximum(y, x, 0), F(1, 2)),
        (minimum([x, y, 0]), -3),
        (f(maximum(j, 1)) + f(minimum(j, 1)), 18),
        (maximum(n, lambda k: y * f(k)), -15),
        (minimum(n, lambda k: y * f(k)), -33),
        ((f + table([1, 2]))(1), 9),
        ((table([1, 2]) + f)(1), 9),
        ((f - table([1, 2]))(1), 5),
        ((table([1, 2]) - f)(1), -5),
        ((-f * y)(0), 15),
        ((y * f / x)[0], -30),
    ],
)
def test_the_value(expression, value):
    assert evaluate(expression.term, MODEL) == value


@pytest.mark.parametrize("compare", ORDERS)
@pytest.mark.parametrize("other", [1, F(3, 2), 2])
def test_a_quotient_is_compared_from_either_side(compare, other):
    for written in (other, lift(other)):
        assert evaluate(compare(n / j, written).term, MODEL) is compare(F(3, 2), other)
        assert evaluate(compare(written, n / j).term, MODEL) is compare(other, F(3, 2))


@pytest.mark.parametrize("compare", ORDERS)
@pytest.mark.parametrize("denominator", [j - 2, y])
def test_a_quotient_over_a_denominator_that_is_not_positive(compare, denominator):
    bottom = evaluate(denominator.term, MODEL)
    for top in (-9, 0, 9):
        ordinary = bottom != 0 and compare(0, F(top) / bottom)
        assert evaluate(compare(lift(0), top / denominator).term, MODEL) is ordinary
        assert evaluate(compare(lift(0), over_positive(top / denominator)).term, MODEL) is False


def test_a_fraction_stays_exact_as_the_base_of_a_power():
    assert evaluate((F(1, 3) ** j).term, MODEL) == F(1, 9)


ZERO = j - 2
SIGN = define("sign", [x], If(x > 0, 1, 0))


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        (x / y == x / y, True),
        (x / y != 1, True),
        (x / y + 1 < 1, True),
        (1 / ZERO == 1 / ZERO, False),
        (1 / ZERO != 1, False),
        (1 / ZERO + 1 > 0, False),
        (1 / (1 / ZERO + 1) > 0, False),
        ((1 / ZERO) / x >= 0, False),
        (total(j, lambda k: 1 / (j - k)) > 0, True),
        (total(n, lambda k: 1 / (j - k)) > 0, False),
        (total(n, lambda k: f(k) / ZERO) >= 0, False),
        (total(ZERO, lambda k: f(k) / ZERO) >= 0, True),
        (total(j - 1, lambda k: f(k) / ZERO) >= 0, False),
        (forall(SIGN(1 / ZERO), lambda k: k >= 0), False),
        (exists(1 + SIGN(1 / ZERO), lambda k: k >= 0), False),
        (exists(1 + SIGN(1 / y), lambda k: k >= 0), True),
        (Or(P(SIGN(1 / ZERO)), P(1 + SIGN(1 / ZERO))), False),
        (total(n, lambda k: If(k != j, 1 / (j - k), 0)) > 0, True),
        (If(x > 0, 1 / ZERO, 0) >= 0, False),
        (If(x > 0, 0, 1 / ZERO) >= 0, True),
        (count(n, lambda k: Implies(k != j, 1 / (j - k) + 0 > 0)) == 3, True),
        (recursion(1, 1, lambda s, k: 1 / s - 1) <= 0, True),
        (recursion(2, 1, lambda s, k: 1 / s - 1) <= 0, False),
        (recursion(0, 1 / ZERO, lambda s, k: s) <= 0, False),
        (abs(1 / ZERO) >= 0, False),
        (define("inverse", [x], 1 / x)(ZERO) >= 0, False),
        (define("small", [x], x < 1)(1 / ZERO), False),
        (define("small", [x], x < 1)(1 / y), True),
        (define("small", [f], forall(n, lambda k: f(k) < 9))(lambda k: 1 / (j - k)), False),
        (define("choice", [x], If(x < 1, 1, 2))(1 / ZERO) > 0, False),
    ],
)
def test_a_formula_that_divides_by_zero_is_false(formula, truth):
    assert evaluate(formula.term, MODEL) is truth


def test_a_quotient_is_printed_so_that_it_has_one_reading():
    assert repr(x / y * j) == "(x/y)·j"
    assert repr(abs(1 / x) >= 0) == "x ≠ 0 ∧ abs(1/x) ≥ 0"


def test_the_names_of_bound_variables_do_not_matter():
    assert forall(n, lambda k: Not(P(k))).term is forall(n, lambda h: Not(P(h))).term
    assert expand(total(n, f).term) is recursion(n, 0, lambda s, k: s + f(k)).term


def test_an_integer_cannot_be_given_a_fraction():
    with pytest.raises(Refused, match="cannot be"):
        evaluate((2 * j == 1).term, assign({j: F(1, 2)}))
