import re
from fractions import Fraction as F

import pytest

from edra_core import RULES, Erc, InputError, Matrix, Rule
from edra_core.support.promotion import Promotion


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("0", 0),
        ("l", 2),
        ("w", 3),
        ("l/w+1", F(5, 3)),
        ("  l / (w + 1) ", F(1, 2)),
        ("w-l-1", 0),
        ("12/l/w", 2),
        ("1+l*w", 7),
        ("  0.1*w", F(3, 10)),
        (".5+1.", F(3, 2)),
        ("-l+w", 1),
        ("+l", 2),
        ("l/w^2", F(2, 9)),
        ("l / w ** 2", F(2, 9)),
        ("10-w^2", 1),
        ("-l^2+2*w^(2)", 14),
        ("(l/w)^-2", F(9, 4)),
        ("w^0+l^1", 3),
        ("min(1, l/w)", F(2, 3)),
        ("max(1/2,l/w,0.7)", F(7, 10)),
        ("max(0,l-w)^2", 0),
        ("0.10000000000000000001", F(10**19 + 1, 10**20)),
        ("+" * 49 + "l", 2),
        ("l" + "+l" * 49, 100),
        ("l".ljust(1000), 2),
    ],
)
def test_a_promotion_is_exact(text, amount):
    assert Promotion(text)(2, 3) == amount
    assert isinstance(Promotion(text)(2, 3), F)
    assert str(Promotion(text)) == text


def test_a_promotion_folds_into_another_arithmetic():
    assert Promotion("l/(w+1)").fold(1j, 3, complex) == 0.25j


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("l/x", "character 3: 'x' is not allowed; use numbers"),
        ("  l^w", "character 5: the power 'w' is no whole number"),
        ("w^0.5", "character 3: the power '0.5' is no whole number"),
        ("9^9^9", "character 3: the power '9^9' is no whole number"),
        ("w^2+l^99999999999", "character 7: the power is beyond 100"),
        ("(w^11)^10", "character 4: the power is beyond 100 in all"),
        ("12345678901^100", "its powers take over 1000 characters"),
        ("w^2+min(l)", "character 5: 'min(l)' is not allowed"),
        ("max(l,**w)", "is not allowed"),
        ("l,w", "'l,w' is not allowed"),
        ("min", "'min' is not allowed"),
        ("abs(l)", "character 1: 'a' is not allowed"),
        ("l^", "character 3: it cannot be read here"),
        ("1e3", "character 2: 'e' is not allowed"),
        ("__import__('os')", "character 1: '_' is not allowed"),
        ("l//w", "character 1: 'l//w' is not allowed"),
        (" 1+lw", "character 4: 'lw' is not allowed"),
        ("l(w)", "'l(w)' is not allowed"),
        ("l.w", "'l.w' is not allowed"),
        ("...", "'...' is not allowed"),
        ("()", "'()' is not allowed"),
        ("l/*w", "character 3: it cannot be read here"),
        ("l/", "character 3: it cannot be read here"),
        ("", "character 1: it cannot be read here"),
        ("+" * 50 + "l", "nested more than 50 deep"),
        ("l" + "+l" * 50, "nested more than 50 deep"),
        ("l+(" * 50 + "l" + ")" * 50, "nested more than 50 deep"),
        ("-" * 999 + "l", "nested more than 50 deep"),
        ("l".ljust(1001), "longer than 1000 characters"),
    ],
)
def test_a_bad_promotion_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Promotion(text)


@pytest.mark.parametrize(
    ("name", "after"),
    [
        ("demotion", (0, -1, -1, 1, -2, 7, -5)),
        ("calibrated", (F(1, 2), F(-1, 2), -1, 1, -2, 7, F(-9, 2))),
        ("borderline", (F(2, 3), F(-1, 3), -1, 1, -2, 7, F(-13, 3))),
        ("gla", (1, 0, -1, 1, -3, 7, -4)),
    ],
)
def test_the_named_rules(name, after):
    assert RULES[name].name == name
    assert RULES[name].update((0, -1, 0, 2, -2, 7, -5), Erc("WWLLLeW")) == after


def test_a_row_with_no_w_needs_no_promotion():
    RULES["borderline"].check(Matrix(["Le"]))
    assert RULES["borderline"].update((0, 0), Erc("Le")) == (-1, 0)


def test_a_rule_describes_itself():
    assert Rule("1/w").name == "1/w"
    assert Rule("1/w", demote="all").name == "1/w, demoting all"
    with pytest.raises(InputError, match="cannot demote 'some'; choose undominated or all"):
        Rule("1", demote="some")


def test_amounts_cover_just_the_updates_that_rows_allow():
    matrix = Matrix(["WLee", "WLLL", "WWLL", "WWWe", "Leee"])
    assert Rule("l/w", demote="all").amounts(matrix) == {(1, 1): 1, (3, 1): 3, (2, 2): 1}
    assert set(Rule("l/w").amounts(matrix)) == {(1, 1), (2, 1), (3, 1), (1, 2), (2, 2)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1/(2-w)", "row 2: the promotion '1/(2-w)' at l = 1, w = 2 divides by zero"),
        ("3/2-l", "row 3: the promotion '3/2-l' at l = 2, w = 1 is negative (-1/2)"),
    ],
)
def test_a_rule_is_checked_against_the_rows(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Rule(text).check(Matrix(["WLe", "WWL", "WLL"]))
