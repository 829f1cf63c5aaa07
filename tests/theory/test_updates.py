"""One formal step is one update of `edra_core`, and nothing else is."""

from fractions import Fraction
from itertools import cycle, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edra_core import RULES, Erc, Rule, is_error, undominated
from proofs.claims import CLAIMS
from proofs.claims.appendices.calibrated import delta
from proofs.claims.beyond import bridge
from proofs.language.sizes import T, m, n
from proofs.theory import runs
from proofs.theory.ercs import a, e, entries
from proofs.theory.runs import p, r, theta
from proofs.theory.sums import v
from proofs.verdict.evaluate import assign
from tests.core.strategies import rules, vectors
from tests.theory.cases import all_pairs, pairs, small, value

UPDATES = {"undominated": runs.updates, "all": runs.updates_all}
DEMOTED, PROMOTED = runs.l(0), runs.w(0)


def promotion(rule, before, erc):
    """With no W there is no amount, and any will do."""
    return rule.promote(len(rule.demoted(before, erc)), len(erc.winners)) if erc.winners else 1


def step_model(before, erc, amount=0):
    return assign(
        {n: len(erc), m: 1, T: 1, a: [entries(erc)], r: [0], p: [amount], theta: [before]}
    )


def moves(formula, model, before, after):
    return value(formula, {**model, **assign({theta: [before, after]})})


def shifted(vector, k, amount):
    return (*vector[:k], vector[k] + amount, *vector[k + 1 :])


def check_counts(before, erc):
    model = step_model(before, erc)
    assert value(runs.errors, model) is is_error(before, erc), (before, erc)
    assert value(DEMOTED, model) == len(undominated(before, erc)), (before, erc)
    assert value(PROMOTED, model) == len(erc.winners), (before, erc)


@small
def test_errors_l_and_w_on_every_small_pair(size):
    for before, erc in all_pairs(size):
        check_counts(before, erc)


@given(pairs())
def test_errors_l_and_w_on_larger_pairs(pair):
    check_counts(*pair)


@pytest.mark.parametrize(("row", "allowed"), [(-1, False), (0, True), (1, False)])
def test_an_error_is_on_a_row_of_the_matrix(row, allowed):
    model = assign({n: 1, m: 1, T: 1, r: [row]})
    everywhere_l = {a.symbol: {(i, 0): -1 for i in (-1, 0, 1)}}
    assert value(runs.errors, {**model, **everywhere_l}) is allowed


@small
@pytest.mark.parametrize("demote", UPDATES)
def test_the_update_on_every_small_pair(size, demote):
    """The wrong vectors take turns: each column, moved up and down. Up to n = 3, all are tried."""
    rule, formula = Rule("l/(w+1)", demote=demote), UPDATES[demote]
    shifts = list(product(range(size), [1, Fraction(-1, 3)]))
    turns = cycle([[shift] for shift in shifts] if size == 4 else [shifts])
    for (before, erc), wrong in zip(all_pairs(size), turns, strict=False):
        model = step_model(before, erc, promotion(rule, before, erc))
        after = rule.update(before, erc)
        assert moves(formula, model, before, after), (before, erc)
        for shift in wrong:
            assert not moves(formula, model, before, shifted(after, *shift)), (before, erc, shift)


@settings(max_examples=30)
@given(pairs(), rules, st.data())
def test_the_update_on_larger_pairs(pair, rule, data):
    before, erc = pair
    model, after = step_model(before, erc, promotion(rule, before, erc)), rule.update(before, erc)
    candidates = [after, before, data.draw(vectors(len(erc)))]
    candidates += [shifted(after, k, Fraction(1, 1000)) for k in range(len(erc))]
    candidates += [other.update(before, erc) for other in RULES.values()]
    for candidate in candidates:
        assert moves(UPDATES[rule.demote], model, before, candidate) is (candidate == after)


def errors_with_a_winner(size):
    """An error for each number of Ws, of undominated Ls and of dominated Ls."""
    for w, l, low in product(range(1, size), range(1, size), range(size - 1)):
        if w + l + low <= size:
            erc = Erc(("W" * w + "L" * (l + low)).ljust(size, "e"))
            yield tuple(-(k >= w + l) for k in range(size)), erc


@pytest.mark.parametrize(
    ("id", "hypothesis", "rule", "offset"),
    [
        ("theorem-1", "no promotion", RULES["demotion"], 0),
        ("theorem-2", "promotion l/(w+1)", RULES["calibrated"], 0),
        ("theorem-2.delta", "promotion l/(w+δ)", Rule("l/(w+2/3)"), Fraction(2, 3)),
        ("theorem-2.delta-as-printed", "promotion l/(w+δ)", Rule("l/(w+3)", demote="all"), 3),
        ("theorem-2.delta-diverges", "promotion l/(w+1)", Rule("l/(w+1)", demote="all"), 0),
        ("aggravated.exponential", "promotion l/w", RULES["borderline"], 0),
        ("pater.gla-diverges", "promotion 1", RULES["gla"], 0),
    ],
)
def test_a_claim_admits_the_promotion_and_update_of_its_rule_alone(id, hypothesis, rule, offset):
    hypotheses = CLAIMS[id].given
    (update,) = (formula for name, formula in hypotheses.items() if name.startswith("updates"))
    assert update.term is UPDATES[rule.demote].term
    for (before, erc), off in product(errors_with_a_winner(6), [0, Fraction(1, 99), -1]):
        model = step_model(before, erc, promotion(rule, before, erc) + off)
        assert value(hypotheses[hypothesis], {**model, **assign({delta: offset})}) is (off == 0)


def test_theorem_3_admits_promotions_from_demotion_to_borderline():
    hypotheses, tiny = CLAIMS["theorem-3"].given, Fraction(1, 99)
    for before, erc in errors_with_a_winner(6):
        most = promotion(RULES["borderline"], before, erc)
        for amount in -tiny, 0, promotion(RULES["calibrated"], before, erc), most, most + tiny:
            model = step_model(before, erc, amount)
            assert value(hypotheses["promotion ≥ 0"], model) is (amount >= 0)
            assert value(hypotheses["promotion ≤ l/w"], model) is (amount <= most)


@given(pairs(st.integers(2, 8)).filter(lambda pair: pair[1].winners))
def test_the_bridge_is_about_the_update_of_borderline(pair):
    before, erc = pair
    rule, claim = RULES["borderline"], CLAIMS["perceptron.bridge"]
    amount = promotion(rule, before, erc)
    model = assign({n: len(erc), v: before, e: entries(erc), bridge.p: amount})
    formal = [x + value(bridge.update_vector(k), model) for k, x in enumerate(before)]
    assert tuple(formal) == rule.update(before, erc)
    assert all(value(part, model) for part in (*claim.hypotheses, claim.then))
