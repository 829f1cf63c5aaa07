from fractions import Fraction as F

import pytest

from edra_core import RULES, InputError, Rule
from edra_core.formats import read_data
from edra_core.formats.arguments import starting_values
from proofs.cli.options import chosen_rule


def test_the_rule_that_the_options_name():
    assert chosen_rule(None, None, None) is None
    assert chosen_rule("GLA", None, None) is RULES["gla"]
    assert chosen_rule(None, "1/w", None) == Rule("1/w", demote="undominated")
    assert chosen_rule(None, "1/w", "all") == Rule("1/w", demote="all")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("gla", "1", None), "--rule and --promote each give a rule"),
        (("gla", None, "all"), "--demote goes with --promote"),
        ((None, None, "all"), "--demote goes with --promote"),
        (("gal", None, None), "no rule 'gal'; choose demotion, calibrated, borderline, gla, edcd"),
        ((None, "1", "some"), "cannot demote 'some'"),
        ((None, "", None), "it cannot be read"),
    ],
)
def test_options_that_name_no_one_rule(options, message):
    with pytest.raises(InputError, match=message):
        chosen_rule(*options)


def chosen_start(text, n=6):
    return starting_values(read_data(f"diagonal:{n}"), text)


def test_a_start_is_read_exactly():
    assert chosen_start(None) == (0,) * 6
    assert chosen_start("1, -0.1 ,+3/02,.5,2.,−4") == (1, F(-1, 10), F(3, 2), F(1, 2), 2, -4)
    assert chosen_start("9" * 200) == (10**200 - 1,) * 6


@pytest.mark.parametrize(
    "item", ["", "x", "1/0", "1/00", "1e9", "nan", "1.5/2", "1/-2", "1 2", "--1", "٣", "9" * 201]
)
def test_a_bad_start_is_refused_with_its_place(item):
    with pytest.raises(InputError, match=r"--start, value 2: .* is not a plain number"):
        chosen_start(f"1,{item},3")
