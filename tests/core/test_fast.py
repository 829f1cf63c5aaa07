"""The fast learner is held to the reference, step for step."""

import random
import tracemalloc
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edra_core import (
    RULES,
    InputError,
    Matrix,
    Rule,
    aggravated,
    diagonal,
    fast,
    learn,
    pater,
)
from edra_core.edcd import EDCD
from edra_core.fast import Summary, learn_fast, sifting
from edra_core.fast.packed import is_small
from edra_core.fast.step import Scaled
from edra_core.ranking import is_error
from tests.core.strategies import consistent_matrices, matrices, rules, settings_for

any_matrix = matrices() | consistent_matrices()


def summary(run):
    return Summary(run.converged, run.errors, run.final)


def assert_same_run(**setting):
    reference, seen = learn(**setting), []
    assert learn_fast(**setting, on_update=seen.append) == summary(reference)
    assert tuple(seen) == reference.trace
    assert learn_fast(**setting) == summary(reference)


@settings(max_examples=200)
@given(settings_for(any_matrix), rules | st.just(EDCD), st.integers(0, 50))
def test_every_update_is_that_of_the_reference(setting, rule, limit):
    assert_same_run(rule=rule, max_errors=limit, **setting)


@given(settings_for(any_matrix), rules)
def test_the_packed_state_after_each_error_is_that_of_the_reference(setting, rule):
    matrix, start = setting["matrix"], setting["start"]
    run = learn(matrix, rule, start=start, max_errors=25)
    assert is_small(matrix)
    for errors, theta in enumerate([start, *(update.after for update in run.trace)]):
        assert learn_fast(matrix, rule, start=start, max_errors=errors).final == theta


@pytest.mark.parametrize("order", ["cyclic", "random"])
@pytest.mark.parametrize("batch", [1, 3, 32])
def test_a_run_goes_on_where_its_batch_ended(monkeypatch, order, batch):
    monkeypatch.setattr(fast, "_BATCH", batch)
    assert_same_run(matrix=aggravated(5), rule=RULES["borderline"], order=order)
    assert_same_run(matrix=Matrix(["Le", "eL"]), rule=RULES["gla"], order=order, max_errors=10)
    told = []
    learn_fast(pater(), RULES["gla"], order=order, max_errors=3 * batch, progress=told.append)
    assert told == [batch, 2 * batch, 3 * batch]


@pytest.mark.parametrize("promotion", ["0", "1", "1000"])
@pytest.mark.parametrize("rows", [["WL"], ["Le"], ["WL", "LW"], ["WLe", "eLW", "LeL"]])
@pytest.mark.parametrize("far", [0, 127, 128, 10**30])
def test_no_packed_field_overflows(rows, promotion, far):
    start = (-far, far, 0)[: len(rows[0])]
    for limit in (1, 2, 31, 32):
        assert_same_run(matrix=Matrix(rows), rule=Rule(promotion), start=start, max_errors=limit)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
@pytest.mark.parametrize("order", ["cyclic", "random", [*range(303, -1, -1)] * 2, [4] * 99])
def test_rare_errors_among_many_rows(rule, order):
    source = random.Random(0)
    filler = ["eeeeeW" + "".join(source.choices("WLe", k=4)) for _ in range(300)]
    rows = [row.cells + "e" * 5 for row in pater()] + filler
    assert not is_small(Matrix(rows))
    assert_same_run(matrix=Matrix(rows), rule=rule, order=order, max_errors=30)


def test_a_lull_is_skipped_without_trying_its_rows(monkeypatch):
    tried, undominated = [], Scaled.blamed
    monkeypatch.setattr(Scaled, "blamed", lambda *args: tried.append(1) or undominated(*args))
    matrix = Matrix([*pater(), *["Weeee"] * 5000])
    assert learn_fast(matrix, RULES["gla"], order="random", max_errors=40).errors == 40
    assert len(tried) < 40 * 50


@given(settings_for(any_matrix))
def test_all_rows_are_judged_at_once(setting):
    matrix, theta = setting["matrix"], setting["start"]
    stepper = Scaled(matrix, RULES["gla"], theta)
    flags = stepper.errors(stepper.start)
    assert list(flags) == [is_error(theta, row) for row in matrix]


def test_only_small_matrices_are_packed():
    assert is_small(aggravated(15))
    assert is_small(diagonal(256))
    assert not is_small(diagonal(257))
    assert not is_small(Matrix(["L"] * 512))


@pytest.mark.parametrize("order", ["cyclic", "random"])
def test_memory_does_not_grow_with_the_run(order):
    tracemalloc.start()
    try:
        assert learn_fast(pater(), RULES["gla"], order=order, max_errors=20_000).errors == 20_000
        assert tracemalloc.get_traced_memory()[1] < 50_000
    finally:
        tracemalloc.stop()


def test_limits():
    with pytest.raises(InputError, match="the limit on errors is -1; give 0 or more"):
        learn_fast(pater(), RULES["gla"], max_errors=-1)
    assert learn_fast(diagonal(2), RULES["gla"], start=(F(1, 2**9999), 0)).converged
    with pytest.raises(InputError, match="over 10,000 bits; use simpler fractions"):
        learn_fast(diagonal(2), RULES["gla"], start=(F(1, 2**10000), 0))


@pytest.mark.parametrize(("block", "words"), [(1, 3), (1, 1000), (128, 50)])
@pytest.mark.parametrize("rows", [63, 64, 300])
def test_sifting_keeps_the_run_of_each_seed(monkeypatch, rows, block, words):
    monkeypatch.setattr(fast, "_MANY_ROWS", 0)
    monkeypatch.setattr(sifting, "_FIRST_BLOCK", block)
    monkeypatch.setattr(sifting, "_WORDS", words)
    source = random.Random(rows)
    filler = ["eeeeeeee", "eeeeWeee", "eeeeeWLe", "eeeeeWeL", "eLeeeWWe"]
    ercs = [row.cells + "eee" for row in pater()] + source.choices(filler, k=rows - 5)
    for rule, last, start in [
        (RULES["calibrated"], "eeeeeeWL", None),
        (RULES["gla"], "eeeeeeLe", [2**63, 2**63 + 1, *[-1] * 6]),
    ]:
        setting = {"start": start, "order": "random", "seed": words, "max_errors": 14}
        assert_same_run(matrix=Matrix([*ercs, last]), rule=rule, **setting)
    assert_same_run(matrix=Matrix(["We"] * rows), rule=EDCD, order="random")


def test_a_block_of_draws_finds_an_error_that_is_a_tie():
    matrix = Matrix([*diagonal(8), *["Weeeeeee"] * 2100])
    assert_same_run(matrix=matrix, rule=RULES["demotion"], order="random")
