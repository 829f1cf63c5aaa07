"""Each rule yields exactly the formula that the format gives it, and each guard holds."""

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
    INV,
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
    J,
    N,
    P,
    Sym,
    X,
    Y,
    j,
    n,
    one_step,
    p,
    rec,
    refutation,
    sum_of_squares,
    var,
    x,
    y,
)

REAL0 = var(0, "real")
DOES_NOT_FOLLOW = "does not follow"


@pytest.fixture(autouse=True)
def no_search(monkeypatch):
    """So that each step with no proof is translated, and put to Z3."""
    monkeypatch.setattr("proofs.explain.explain", lambda document, until: document)


def ending_in(draft, formula):
    """A certificate that is valid only if the formula follows from the draft's last step."""
    last = len(draft.steps) - 1
    draft.linear(IMPLIES(TRUE, formula), last)
    return draft.finish(IMPLIES(TRUE, formula))


def with_step(rule, **fields):
    draft = Draft()
    draft.linear(OR(p, NOT(p), EQ(x, n), EQ(F(n), 0)))
    draft.step(rule, **fields)
    return ending_in(draft, TRUE)


def test_a_derivation_with_every_rule_is_valid(judge):
    document = sum_of_squares()
    assert len({step["rule"] for step in document["steps"]}) == 8
    result = judge(document)
    assert (result.valid, result.reason, len(result.solver_steps)) == (True, None, 4)


@pytest.mark.parametrize(
    ("rule", "fields", "reason"),
    [
        ("axiom", {"formula": FALSE}, "no rule 'axiom'"),
        ("linear", {"formula": x, "premises": []}, "closed bool"),
        ("linear", {"formula": EQ(var(0), var(0)), "premises": []}, "closed bool"),
        ("linear", {"formula": Def("d", (), TRUE)(), "premises": []}, "holds a call"),
        ("linear", {"formula": FALSE, "premises": [1]}, "earlier step"),
        ("linear", {"formula": FALSE, "premises": [2]}, "earlier step"),
        ("linear", {"formula": TRUE, "premises": [-1]}, "earlier step"),
        ("linear", {"formula": TRUE, "premises": [False]}, "earlier step"),
        ("linear", {"formula": TRUE}, "must be a list"),
        ("instance", {"of": 1, "mapping": []}, "earlier step"),
        ("instance", {"of": 0, "mapping": [(N, "1/2")]}, "sort real"),
        ("instance", {"of": 0, "mapping": [(N, x)]}, "sort real"),
        ("instance", {"of": 0, "mapping": [(N, MUL(n, n))]}, "sort real"),
        ("instance", {"of": 0, "mapping": [(P, 1)]}, "sort int"),
        ("instance", {"of": 0, "mapping": [(X, p)]}, "sort bool"),
        ("instance", {"of": 0, "mapping": [(X, 1), (X, 2)]}, "twice"),
        ("instance", {"of": 0, "mapping": [(X, var(0))]}, "free index"),
        ("instance", {"of": 0, "mapping": [(F, var(1))]}, "free index"),
        ("instance", {"of": 0, "mapping": [(F, REAL0)]}, "free index"),
        ("instance", {"of": 0, "mapping": [(F, LAMBDA(var(0)))]}, "a lambda"),
        ("elim", {"term": ALL(n, p), "at": "1/2"}, "closed int"),
        ("elim", {"term": ALL(n, p), "at": var(0)}, "closed int"),
        ("elim", {"term": FIRST(n, p), "at": 0}, "closed `all`"),
        ("elim", {"term": ALL(n, EQ(var(1), 0)), "at": 0}, "closed `all`"),
        ("intro", {"term": FIRST(n, p)}, "closed `all`"),
        ("intro", {"term": ALL(var(0), p)}, "closed `all`"),
        ("invert", {"term": ADD(n, 1)}, "closed `inv`"),
        ("unfold", {"term": ALL(n, p)}, "closed `rec`"),
        ("unfold", {"term": rec(n, REAL0, 0)}, "closed `rec`"),
        ("unfold", {"term": rec(n, 0, var(2))}, "closed `rec`"),
        ("induct", {"formula": p, "variable": X, "base": 0, "step": 0}, "an int of arity 0"),
        ("induct", {"formula": p, "variable": Sym("h", 1, "int"), "base": 0, "step": 0}, "arity 0"),
        ("induct", {"formula": p, "variable": J, "base": 1, "step": 0}, "earlier step"),
        ("farkas", {"rows": [GT(var(0), var(0))], "multipliers": ["1"]}, "closed bool"),
    ],
)
def test_a_guard_refuses_its_step(refusal, rule, fields, reason):
    found = refusal(with_step(rule, **fields))
    assert found.startswith("step 1: ")
    assert reason in found


def instance(before, mapping, after):
    """Only an exact match passes: the instance is the last step."""
    draft = Draft()
    of = draft.linear(IMPLIES(TRUE, EQ(before, before)))
    draft.step("instance", of=of, mapping=mapping)
    return draft.finish(IMPLIES(TRUE, EQ(after, after)))


@pytest.mark.parametrize(
    ("before", "mapping", "right", "wrong"),
    [
        (SUB(x, y), [(X, y), (Y, x)], SUB(y, x), SUB(x, x)),
        (G(n, j), [(G, SUB(var(0), var(1)))], SUB(n, j), SUB(j, n)),
        (F(n), [(F, F(ADD(var(0), n))), (N, 2)], F(ADD(2, n)), F(ADD(2, 2))),
        (x, [(Sym("x", 0, "int"), 1)], x, 1),
        (
            ALL(n, LT(F(var(0)), 0)),
            [(F, FIRST(var(0), LT(var(0), var(1))))],
            ALL(n, LT(FIRST(var(0), LT(var(0), var(1))), 0)),
            ALL(n, LT(FIRST(var(0), LT(var(0), var(0))), 0)),
        ),
        (
            ALL(n, LT(F(var(0)), 0)),
            [(F, rec(3, var(0), ADD(var(1), var(2))))],
            ALL(n, LT(rec(3, var(0), ADD(var(1), var(2))), 0)),
            ALL(n, LT(rec(3, var(0), ADD(var(1), var(1))), 0)),
        ),
    ],
)
def test_an_instance_is_simultaneous_and_captures_nothing(judge, before, mapping, right, wrong):
    assert judge(instance(before, mapping, right)).valid
    assert "last step" in judge(instance(before, mapping, wrong)).reason


def test_elim_puts_its_term_for_the_outer_variable_only(judge):
    term = ALL(n, ALL(var(0), LT(var(0), var(1))))
    given = AND(term, LE(0, j), LT(j, n))
    for inner, valid in [(LT(var(0), j), True), (LT(j, var(0)), False), (LT(j, j), False)]:
        draft = Draft()
        draft.step("elim", term=term, at=j)
        assert judge(draft.finish(IMPLIES(given, ALL(j, inner)), [(N, [], "1")])).valid is valid


def test_intro_gives_a_failure_in_range_and_no_more(judge):
    term, c = ALL(n, LT(F(var(0)), 0)), FIRST(n, LT(F(var(0)), 0))
    for rest, valid in [(AND(LE(0, c), LT(c, n), GE(F(c), 0)), True), (LT(0, c), False)]:
        draft = Draft()
        draft.step("intro", term=term)
        assert judge(ending_in(draft, OR(term, rest))).valid is valid


def test_a_reciprocal_is_one_unless_of_zero(judge):
    inverse = EQ(MUL(x, INV(x)), 1)
    for formula, valid in [(OR(EQ(x, 0), inverse), True), (OR(inverse), False)]:
        draft = Draft()
        draft.step("invert", term=INV(x))
        assert judge(ending_in(draft, formula)).valid is valid
    assert judge(refutation(LT(INV(2), "1/2"))).valid
    assert not judge(refutation(EQ(INV(2), "1/2"))).valid
    assert "does not take" in judge(refutation(LT(F(INV(2)), 0))).reason


def test_no_refutation_rests_on_a_value_for_one_over_zero(judge):
    assert "divides by 0" in judge(refutation(LT(0, INV(x)))).reason
    assert judge(refutation(AND(NOT(EQ(x, 0)), LT(0, INV(x))))).valid


def test_unfold_keeps_the_value_and_the_counter_apart(judge):
    def total(size):
        return rec(size, x, SUB(REAL0, var(1)))

    before = SUB(n, 1)
    for step, valid in [(SUB(total(before), before), True), (SUB(before, total(before)), False)]:
        draft = Draft()
        draft.step("unfold", term=total(n))
        assert judge(ending_in(draft, EQ(total(n), ITE(LE(n, 0), x, step)))).valid is valid


@pytest.mark.parametrize(
    ("formula", "base", "step", "reason"),
    [
        (GE(j, 0), GE(0, 0), None, None),
        (GE(j, 1), GE(1, 1), None, "base of the induction"),
        (LE(j, 0), LE(0, 0), IMPLIES(AND(LE(0, j), LE(j, 0)), LE(j, 0)), "step of the induction"),
        (LE(j, 0), LE(0, 0), None, DOES_NOT_FOLLOW),
        (GE(j, 1), GE(0, 1), None, DOES_NOT_FOLLOW),
    ],
)
def test_induction_needs_its_exact_base_and_step(judge, formula, base, step, reason):
    following = (*formula[:2], ADD(j, 1), formula[3])
    draft = Draft()
    cases = draft.linear(base), draft.linear(step or IMPLIES(AND(LE(0, j), formula), following))
    draft.step("induct", formula=formula, variable=J, base=cases[0], step=cases[1])
    result = judge(draft.finish(IMPLIES(LE(0, j), formula)))
    assert result.valid if reason is None else reason in result.reason


@pytest.mark.parametrize(
    ("rows", "multipliers", "reason"),
    [
        ([GT(x, y), LE(x, y)], ["1", "1"], None),
        ([GE(MUL(x, "2/3"), 1), LE(MUL(2, x), 2)], ["3", "1"], None),
        ([EQ(x, 1), GE(x, 2)], ["-1", "1"], None),
        ([LT(SUB(MUL(x, y), 1), 0), GE(MUL(x, y), ADD(1, 1))], ["1", "1"], None),
        ([GT(x, y), LE(x, y)], ["1", "2"], "do not cancel"),
        ([GT(MUL(x, y), 0), LT(MUL(y, y), 0)], ["1", "1"], "do not cancel"),
        ([GE(x, y), LE(x, y)], ["1", "1"], "no contradiction"),
        ([GT(x, 0), LT(x, 1)], ["1", "1"], "no contradiction"),
        ([GT(x, y), GT(x, y), LE(x, y), p], ["1", "1", "2", "0"], None),
        ([GT(x, 0)], ["0"], "no contradiction"),
        ([EQ(x, 1), EQ(x, 1)], ["1", "-1"], "no contradiction"),
        ([], [], "no contradiction"),
        ([GE(1, 0)], ["-1"], "positive multiplier"),
        ([GT(x, y), LE(x, y)], ["1"], "must have 2 items"),
        ([NOT(p)], ["1"], "compare two numbers"),
        ([EQ(p, p)], ["1"], "compare two numbers"),
        ([GT(x, x)], [1], "not a number"),
    ],
)
def test_farkas(judge, rows, multipliers, reason):
    draft = Draft()
    draft.step("farkas", rows=rows, multipliers=multipliers)
    result = judge(ending_in(draft, NOT(AND(*rows))))
    assert result.valid if reason is None else reason in result.reason


def over(size, body):
    return ALL(size, LT(F(var(0)), body))


@pytest.mark.parametrize(
    ("rule", "formula", "valid"),
    [
        ("linear", OR(LE(n, 0), GE(n, 1)), True),
        ("linear", OR(LE(x, 0), GE(x, 1)), False),
        ("linear", OR(LE(rec(n, 0, 0, "int"), 0), GE(rec(n, 0, 0, "int"), 1)), True),
        ("linear", OR(LE(rec(n, 0, "1/2"), 0), GE(rec(n, 0, "1/2"), 1)), False),
        ("linear", EQ(ADD(MUL("-1/2", n), ITE(p, n, "1/2")), ITE(p, MUL(n, "1/2"), x)), False),
        ("linear", EQ(ADD(MUL("-1/2", n), n), MUL(n, "2/4")), True),
        ("linear", AND(OR(EQ(p, NOT(NOT(p))))), True),
        ("linear", FALSE, False),
        ("linear", IMPLIES(EQ(x, n), EQ(MUL(x, y), MUL(n, y))), True),
        ("linear", GE(MUL(x, x), 0), False),
        ("linear", EQ(n, Sym("n", 0, "real")()), False),
        ("linear", IMPLIES(AND(EQ(n, j), EQ(x, y)), EQ(over(n, x), over(j, y))), True),
        ("linear", EQ(over(n, x), over(n, y)), False),
        ("linear", EQ(over(n, x), ALL(n, LE(F(var(0)), x))), False),
        ("linear", EQ(over(n, x), ALL(n, LT(Sym("h", 1, "real")(var(0)), x))), False),
        ("linear", EQ(ALL(n, LT(var(0), j)), ALL(n, LT(j, var(0)))), False),
        ("linear", EQ(rec(n, 0, var(0), "int"), rec(n, 0, var(1), "int")), False),
        ("nonlinear", GE(MUL(ADD(F(n), n), ADD(n, F(n))), 0), True),
        ("nonlinear", GT(MUL(x, x), 0), False),
        ("nonlinear", EQ(F(n), F(j)), False),
        ("nonlinear", EQ(over(n, x), over(j, x)), False),
    ],
)
def test_the_translations_add_no_fact(judge, rule, formula, valid):
    result = judge(one_step(IMPLIES(TRUE, formula), rule=rule))
    assert result.valid if valid else DOES_NOT_FOLLOW in result.reason


def test_a_decided_step_is_not_taken_for_one_with_other_premises(refusal):
    draft = Draft()
    square = GE(MUL(x, x), 0)
    draft.linear(square, draft.step("nonlinear", formula=square, premises=[]))
    draft.linear(square)
    assert refusal(ending_in(draft, square)).startswith("step 2: Z3 finds")
