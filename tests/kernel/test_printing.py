"""A printed term reads as the term that it is."""

import random
import re
from fractions import Fraction as F

import pytest

from proofs.kernel.terms import BOOL, make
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
    recursion,
    total,
)
from proofs.language.printing import printed, printed_definition
from proofs.verdict.evaluate import assign, evaluate
from tests.kernel.moves import P, f, j, n, x, y

A, B, C = (Function(name, 0, BOOL)() for name in "ABC")
a, k = Function("a", 2), Int("k")
first = define("head", [f], f(0))


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (x - (y - 1), "x − (y − 1)"),
        (x - y - 1, "x − y − 1"),
        ((x + 1) * y, "(x + 1)·y"),
        ((x + 1) / 2, "(x + 1)/2"),
        ((x + 1) / (x * y), "(x + 1)/(x·y)"),
        (x * (1 / y), "x·(1/y)"),
        (x / (x / y) + 1 > 0, "y ≠ 0 ∧ x/y ≠ 0 ∧ x/(x/y) + 1 > 0"),
        (total(n, lambda i: 1 / f(i)) > 0, "(∀k<n: f(k) ≠ 0) ∧ Σ(k<n: 1/f(k)) > 0"),
        (-(x + y), "−(x + y)"),
        ((-x) ** 2, "(−x)^2"),
        (-(x**2), "−x^2"),
        (lift(-2) ** (n - 1), "(−2)^(n − 1)"),
        ((x**n) ** j, "(x^n)^j"),
        (Implies(Implies(A, B), C), "(A ⇒ B) ⇒ C"),
        (Implies(A, Implies(B, C)), "A ⇒ (B ⇒ C)"),
        (And(A, Or(B, C)), "A ∧ (B ∨ C)"),
        (Or(And(A, B), C), "(A ∧ B) ∨ C"),
        (Not(And(A, B)), "¬(A ∧ B)"),
        (Not(x < y), "¬(x < y)"),
        (x != y, "x ≠ y"),
        ((A == B) == C, "(A ⇔ B) ⇔ C"),
        (And(And(), Or()), "true ∧ false"),
        (If(A, x, y) + 1, "(if A then x else y) + 1"),
        (Implies(forall(n, P), A), "(∀k<n: P(k)) ⇒ A"),
        (forall(n, lambda i: Implies(P(i), A)), "∀k<n: P(k) ⇒ A"),
        (exists(n, P), "∃k<n: P(k)"),
        (Not(forall(n, P)), "¬(∀k<n: P(k))"),
        (total(n, f) + 1, "Σ(k<n: f(k)) + 1"),
        (count(n, P), "#{k<n: P(k)}"),
        (forall(n, lambda i: i < k), "∀h<n: h < k"),
        (forall(n, lambda i: forall(i, lambda h: a(i, h) > 0)), "∀k<n: ∀h<k: a(k, h) > 0"),
        (first(a[j]), "head(a(j, ·))"),
        (first(lambda i: a(i, j)), "head(k ↦ a(k, j))"),
        (first(lambda i: a(i, i)), "head(k ↦ a(k, k))"),
        (forall(n, lambda i: first(lambda _: f(i)) > 0), "∀k<n: head(h ↦ f(k)) > 0"),
    ],
)
def test_the_text(expression, text):
    assert printed(expression.term).text == text


def test_a_bound_variable_avoids_the_parameters():
    definition = define("d", [k], total(n, f)).definition
    assert printed_definition(definition).text == "d(k) := Σ(h<n: f(h))"


def test_deep_binders_never_share_a_name():
    def nest(depth):
        return forall(n, lambda _: nest(depth - 1)) if depth else k > 0

    names = re.findall(r"∀(\w+)<", printed(nest(8).term).text)
    assert len({*names, "k"}) == 9


def test_arithmetic_read_back_by_python_has_the_same_value():
    source, values = random.Random(0), {"x": F(5, 7), "y": F(-11, 3)}
    model = assign({x: values["x"], y: values["y"]})

    def term(depth):
        if not depth:
            return source.choice([x, y, *map(lift, (0, 1, 2, -1, F(1, 2), F(-2, 3)))]).term
        left = term(source.randrange(depth))
        return make(source.choice("+-*"), left, source.choice([left, term(depth - 1)]))

    for _ in range(500):
        written = term(4)
        text = re.sub(r"\d+", r"F(\g<0>)", printed(written).text)
        python = text.replace("−", "-").replace("·", "*").replace("^", "**")
        assert eval(python, {"F": F}, values) == evaluate(written, model), text


def test_what_only_looks_alike_is_printed_apart():
    i, h = Int("i"), Int("h")
    assert printed((i <= h).term).text == "i ≤ h"
    doubling = recursion(i, 1, lambda so_far, k: 2 * so_far + k)
    assert printed(doubling.term).text == "fold(x := 1; for k<i: 2·x + k)"
    assert printed(If(i == 0, 5, If(i == 1, 6, 7)).term).text == "[5, 6, 7][i]"
    for other in (i == 2, h == 1):
        assert "[" not in printed(If(i == 0, 5, If(other, 6, 7)).term).text
