"""The reference learner meets the bounds for rules that demote all the Ls."""

from fractions import Fraction
from math import factorial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edra_core import Matrix, Rule, bounds, learn, spread
from proofs.claims.beyond import demote_all
from proofs.language.sizes import n
from proofs.theory.values import run_model
from proofs.verdict.evaluate import assign
from tests.core.strategies import consistent_matrices, settings_for
from tests.theory.cases import check_claims, value

runs = settings_for(consistent_matrices(), endless=True)
SILENT = Rule("0", demote="all")


def checked_errors(ids, rule, setting):
    check_claims(ids, run_model(setting["matrix"], learn(rule=rule, max_errors=10, **setting)))
    run = learn(rule=rule, **setting)
    assert run.converged
    return run.errors


@settings(max_examples=30)
@given(runs)
def test_no_promotion(setting):
    errors = checked_errors(["demote-all.factorial", "demote-all.bound"], SILENT, setting)
    orderings = Fraction(factorial(setting["matrix"].n))
    assert errors <= bounds.demote_all_factorial(orderings, spread(setting["start"]))


@settings(max_examples=30)
@given(runs, st.sampled_from(["1/w", "1/(w+1)", "1/(l*w)"]))
def test_promotions_up_to_one_over_w(setting, promotion):
    errors = checked_errors(["demote-all.bound"], Rule(promotion, demote="all"), setting)
    assert errors <= bounds.demote_all(Fraction(setting["matrix"].n), spread(setting["start"]))


@pytest.mark.parametrize("gap", [0, 1, 4])
def test_the_factorial_bound_is_reached_with_two_constraints(gap):
    run = learn(Matrix(["WL"]), SILENT, start=[0, gap])
    assert run.errors == bounds.demote_all_factorial(Fraction(2), Fraction(gap))


@pytest.mark.parametrize("size", range(1, 7))
def test_the_formal_factorial(size):
    assert value(demote_all.factorial(n), assign({n: size})) == factorial(size)
