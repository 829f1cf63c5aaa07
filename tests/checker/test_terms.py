"""Sorts, definitions, models and the hash."""

from hashlib import sha256

import pytest

from tests.checker.build import (
    ADD,
    ALL,
    AND,
    EQ,
    FALSE,
    FIRST,
    GE,
    GT,
    IMPLIES,
    ITE,
    LAMBDA,
    LE,
    LT,
    MUL,
    NOT,
    OR,
    SUB,
    TRUE,
    Def,
    Draft,
    F,
    G,
    N,
    P,
    Sym,
    X,
    j,
    n,
    one_step,
    p,
    rec,
    refutation,
    var,
    x,
    y,
)

REAL0 = var(0, "real")


def holding(term):
    """A sound refutation that also lists the term."""
    draft = Draft()
    draft.term(term)
    return draft.finish(IMPLIES(TRUE, FALSE), kind="refutation")


@pytest.mark.parametrize(
    "term",
    [
        *[F(), F(x), F("1/2"), F(p), F(n, n), F(MUL(n, n)), F(ADD(n, x)), F(ITE(p, n, x))],
        *[F(MUL("1/2", n)), F(rec(n, 0, 0)), NOT(x), NOT(p, p), AND(p, 1), OR(n), IMPLIES(p)],
        *[EQ(p, 1), EQ(x, x, x), LT(p, p), ADD(p, 1), SUB(x), MUL(1, 2, 3), ITE(1, x, x)],
        *[ITE(p, p, 1), ALL(x, p), ALL(n, x), FIRST(x, p), ("number", "1", x), (*var(0), x)],
        *[rec(x, 0, 0), rec(n, "1/2", 0, "int"), rec(n, 0, x, "int"), rec(n, p, p)],
        *[Def("d", (N,), n)(x), Def("d", (N,), n)(), Def("d", (X,), x)(LAMBDA(x))],
        *[Def("d", (F,), x)(x), Def("d", (Sym("h", 1, "int"),), x)(LAMBDA(x))],
    ],
    ids=lambda term: term[0],
)
def test_an_ill_sorted_term_is_refused(refusal, term):
    assert "does not take the arguments" in refusal(holding(term))


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        (ALL(n, LT(REAL0, 0)), "sort of its binder"),
        (ALL(n, ALL(n, LT(var(1, "real"), 0))), "sort of its binder"),
        (rec(n, "1/2", var(0)), "sort of its binder"),
        (rec(n, 0, var(1, "real")), "sort of its binder"),
        (rec(n, 0, ITE(LT(REAL0, 0), 0, 1), "int"), "sort of its binder"),
        (LAMBDA(REAL0), "sort of its binder"),
        (ADD(LAMBDA(x), 1), "only be an argument of a call"),
        (var(0, "bool"), "no operator"),
        (var(-1), "de Bruijn index"),
        (var(10**30), "de Bruijn index"),
        (rec(n, p, p, "bool"), "no operator"),
        (("/", None, x, y), "no operator"),
        (("+", "int", x, y), "no operator"),
        (Sym("s", 0, "Int) (assert false")(), "no sort"),
        (Sym("s", 10**9, "int")(), "an arity"),
        (Def("d", (), var(0))(), "must be closed"),
        (Def("d", (), LAMBDA(x))(), "not a lambda"),
        (Def("d", (X, X), x)(1, 2), "all different"),
        (Def("d", (G,), x)(LAMBDA(x)), "arity 0 or 1"),
        *[(text, "not a number") for text in ["1/0", "0.5", "1e9", "1_0", " 1", "1\n", "٣", ""]],
    ],
)
def test_a_malformed_term_is_refused(refusal, term, reason):
    assert reason in refusal(holding(term))


@pytest.mark.parametrize("statement", [FALSE, IMPLIES(TRUE, LT(var(0), 0))])
def test_the_statement_is_a_closed_implication(refusal, statement):
    assert "closed `implies`" in refusal(Draft().finish(statement, kind="refutation"))


def test_expansion_captures_nothing(judge):
    below = Def("below", (N, F), ALL(n, LT(F(var(0)), n)))
    called = ALL(j, below(var(0), LAMBDA(G(var(0), var(1)))))
    right = ALL(j, ALL(var(0), LT(G(var(0), var(1)), var(1))))
    captured = ALL(j, ALL(var(0), LT(G(var(0), var(0)), var(0))))
    hashes = [judge(refutation(NOT(term))).hash for term in (called, right, captured)]
    assert hashes[0] == hashes[1] != hashes[2]


def test_expansion_lifts_a_lambda_under_the_binders_of_the_body(judge):
    twice = Def("twice", (F,), rec(2, F(7), ADD(F(var(1)), FIRST(1, LT(F(var(2)), var(0))))))
    called = ALL(j, LT(twice(LAMBDA(G(var(0), var(1)))), 0))
    step = ADD(G(var(1), var(2)), FIRST(1, LT(G(var(2), var(3)), var(0))))
    right = ALL(j, LT(rec(2, G(7, var(0)), step), 0))
    assert judge(refutation(NOT(called))).hash == judge(refutation(NOT(right))).hash is not None


def test_the_hash_is_the_documented_one(judge):
    def digest(op, payload="", *args):
        return sha256(f"{op}|{payload}|{','.join(args)}".encode()).hexdigest()

    size = digest("symbol", "1:0:int")
    total = digest("rec", "real", size, digest("number", "-7/6"), digest("bound", "0:real"))
    less = digest("<", "", digest("symbol", "0:1:real", size), total)
    expected = digest("implies", "", digest("and"), less)
    assert judge(refutation(LT(F(n), rec(n, "-14/12", REAL0)))).hash == expected


MODEL = [(N, [], "3"), (X, [], "-1/2"), (P, [], True), (F, [1], "5"), (G, [1, -2], "7")]


@pytest.mark.parametrize(
    "fact",
    [
        AND(p, EQ(MUL(x, SUB(1, n)), 1), EQ(G(1, -2), 7), EQ(G(-2, 1), 0), EQ(y, 0)),
        AND(NOT(Sym("q", 0, "bool")()), LE(n, 3), GE(n, 3), NOT(LT(n, 3)), NOT(GT(n, 3))),
        AND(IMPLIES(FALSE, FALSE), NOT(IMPLIES(p, FALSE)), OR(FALSE, p), EQ(ITE(p, 1, 2), 1)),
        AND(ALL(n, LT(var(0), 3)), NOT(ALL(n, LT(var(0), 2))), ALL(0, FALSE), ALL(-1, FALSE)),
        AND(EQ(FIRST(n, LT(var(0), 1)), 1), EQ(FIRST(n, TRUE), 0), EQ(FIRST(-1, FALSE), 0)),
        AND(EQ(rec(n, x, ADD(MUL(2, REAL0), F(var(1)))), 6), EQ(rec(-2, x, 1), x)),
        ALL(n, ALL(var(0), LT(var(0), var(1)))),
        ALL(n, EQ(rec(2, var(0), ADD(REAL0, var(2))), MUL(3, var(0)))),
    ],
)
def test_a_model_gives_each_operator_its_meaning(judge, refusal, fact):
    assert judge(refutation(NOT(fact), MODEL)).valid
    assert "no counterexample" in refusal(refutation(fact, MODEL))


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        ([(N, [], "1/2")], "another sort"),
        ([(P, [], "1")], "another sort"),
        ([(X, [], True)], "not a number"),
        ([(X, [], "1"), (X, [], "1")], "twice"),
        ([(F, [], "1")], "1 items"),
        ([(F, [True], "1")], "list of integers"),
    ],
)
def test_a_malformed_model_is_refused(refusal, model, reason):
    assert reason in refusal(refutation(FALSE, model))


def test_a_counterexample_must_meet_the_hypotheses(refusal):
    assert "no counterexample" in refusal(Draft().finish(IMPLIES(p, FALSE), kind="refutation"))


def test_a_vacuous_theorem_is_refused(refusal):
    assert "vacuous" in refusal(one_step(IMPLIES(AND(LT(x, 0), GT(x, 0)), FALSE), [(X, [], "1")]))
