"""The printed statement reads as the one that was checked, whatever the names."""

import pytest

from tests.checker.build import (
    ADD,
    ALL,
    AND,
    EQ,
    FALSE,
    FIRST,
    IMPLIES,
    ITE,
    LAMBDA,
    LT,
    MUL,
    NOT,
    OR,
    SUB,
    Def,
    F,
    Sym,
    X,
    j,
    n,
    p,
    refutation,
    sum_of_squares,
    var,
    x,
    y,
)


def test_a_theorem_is_printed_with_its_definitions(judge):
    assert judge(sum_of_squares()).statement.split("\n") == [
        "for all n: int, f: int→real",
        "  if n ≥ 2",
        "  and ∀i<n. f(i) ≥ 1",
        "  then sum(n, i ↦ f(i)·f(i)) ≥ n",
        "where",
        "  sum(N: int, v: int→real) := rec(N, 0, (i, a) ↦ a + v(i))",
    ]


def test_a_refutation_is_printed_as_a_denial(judge):
    text = judge(refutation(AND(p, NOT(p)))).statement
    assert text == "it is false that\nfor all p: bool\n  p\n  and ¬p"


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (LT(SUB(x, SUB(y, -1)), SUB(SUB(x, y), 1)), "x − (y − (−1)) < x − y − 1"),
        (EQ(MUL("1/2", ADD(x, y)), MUL(x, MUL(y, y))), "(1/2)·(x + y) = x·(y·y)"),
        (IMPLIES(IMPLIES(p, p), OR(AND(p, p), NOT(LT(x, y)))), "(p ⇒ p) ⇒ ((p ∧ p) ∨ ¬(x < y))"),
        (EQ(NOT(p), AND(OR(p, FALSE))), "¬p ⇔ (p ∨ false)"),
        (OR(ALL(ADD(n, 1), p), p), "(∀i<(n + 1). p) ∨ p"),
        (LT(Def("d", (F,), x)(LAMBDA(F(var(0)))), 0), "d(f) < 0"),
        (ALL(n, Def("d", (F,), p)(LAMBDA(F(var(1))))), "∀i<n. d(j ↦ f(i))"),
        (NOT(ALL(n, NOT(LT(var(0), j)))), "∃i<n. i < j"),
        (NOT(ALL(n, p)), "¬(∀i<n. p)"),
        (ALL(j, ALL(var(0), LT(var(0), var(1)))), "∀i<j. ∀k<i. k < i"),
        (LT(ITE(p, 1, 2), FIRST(n, p)), "(if p then 1 else 2) < first_failure(n, i ↦ p)"),
        (OR(LT(n, Sym("n", 0, "real")()), Def("n", (), p)()), "n < n#2 ∨ n#3"),
        (LT(Sym("ρ", 0, "real")(), Sym("θ", 1, "real")(Sym("Δ", 0, "int")())), "ρ < θ(Δ)"),
    ],
)
def test_notation(judge, term, text):
    assert judge(refutation(term)).statement.split("\n")[2] == f"  {text}"


@pytest.mark.parametrize(
    "name",
    ["0", "x + 1", "true", "rec", "x#2", "х", "x\u200b", "\u202ex", "\x1b[2J", "x\n", "\ud800", ""],
    ids=ascii,
)
def test_a_misleading_name_is_replaced(judge, name):
    result = judge(refutation(LT(x, Sym(name, 0, "real")())))
    assert result.valid
    assert result.statement == "it is false that\nfor all x: real, _#1: real\n  x < _#1"


def test_a_symbol_that_only_a_definition_uses_is_quantified(judge):
    shifted = Def("shifted", (X,), ADD(x, y))
    assert "for all y: real\n" in judge(refutation(LT(shifted(1), 0))).statement


def test_a_parameter_may_not_capture_what_is_printed_as_global(refusal):
    outer = Def("outer", (X,), Def("middle", (), Def("inner", (), x)())())
    assert "captures" in refusal(refutation(LT(outer(1), 0)))
