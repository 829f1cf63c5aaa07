"""Batched runs are held to the reference learner, step for step."""

from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edra_core import RULES, InputError, Matrix, Rule, aggravated, is_error, learn, pater
from edra_core.edcd import EDCD
from edra_core.fast import arrays, learn_fast
from edra_core.fast.batch import Batch
from edra_core.fast.draws import RowDraws, _split_mix, draw, run_key
from edra_core.fast.many import converging_runs
from edra_core.fast.step import Scaled
from edra_core.learner import starting_vector
from tests.core.strategies import consistent_matrices, rules, vectors


def reference_run(matrix, rule, start, frequencies, key, limit):
    """The draws in plain words, to give the reference learner its order."""
    rows = sorted(range(len(matrix)), key=lambda i: matrix.rows.index(matrix.rows[i]))
    shares = frequencies or [1] * len(matrix)
    theta, order = starting_vector(matrix, start), []
    while len(order) < limit and (wrong := [i for i in rows if is_error(theta, matrix.rows[i])]):
        point = F(draw(key, len(order)), 2**32) * sum(shares[i] for i in wrong)
        order.append(next(i for i in wrong if (point := point - shares[i]) < 0))
        theta = rule.update(theta, matrix.rows[order[-1]])
    return learn(matrix, rule, start=start, order=order)


def assert_same_runs(matrix, rule, start=None, frequencies=None, seed=0, runs=3, limit=20):
    """Returns the types that the batch went through."""
    keys = [run_key(seed, run) for run in range(runs)]
    wanted = {key: reference_run(matrix, rule, start, frequencies, key, limit) for key in keys}
    learner = Scaled(matrix, rule, starting_vector(matrix, start))
    draws = RowDraws(matrix, frequencies)
    counts = Counter(run.errors for run in wanted.values() if run.converged)
    assert converging_runs(learner, draws, runs, seed, limit, lambda done: None) == counts
    batch, ercs = Batch(learner, draws, 0), list(draws.tickets)

    seen, kinds = {key: [] for key in keys}, []
    for _, step in zip(range(limit), batch.steps(seed, range(runs)), strict=False):
        kinds.append(step.values.dtype.name)
        for key, i, values in zip(step.keys, step.ercs, step.values.T.tolist(), strict=True):
            assert all(type(value) is int for value in values)
            seen[int(key)].append((ercs[i], tuple(F(value, learner.scale) for value in values)))
    for key, run in wanted.items():
        assert seen[key] == [(matrix.rows[update.row], update.after) for update in run.trace]

    for batch.few in (0, 2, runs):
        assert batch.counts(seed, range(runs), limit, lambda done: None) == counts
    alone = []
    setting = {"start": start, "seed": seed, "max_errors": limit}
    learn_fast(matrix, rule, order=draws, on_update=alone.append, **setting)
    assert tuple(alone) == wanted[keys[0]].trace
    return list(dict.fromkeys(kinds))


@given(consistent_matrices(), rules | st.just(EDCD), st.data())
def test_every_update_is_that_of_the_reference(matrix, rule, data):
    matrix = Matrix([*matrix, "W" * matrix.n, matrix.rows[0]])
    shares = st.builds(F, st.integers(1, 9), st.integers(1, 3))
    start = data.draw(st.none() | vectors(matrix.n))
    frequencies = data.draw(st.none() | st.tuples(*[shares] * len(matrix)))
    seed, limit = data.draw(st.integers(-9, 2**70)), data.draw(st.integers(0, 20))
    assert_same_runs(matrix, rule, start, frequencies, seed, limit=limit)


@pytest.mark.parametrize(
    ("bits", "kinds"),
    [
        (7, ["int8", "int16"]),
        (15, ["int16", "int32"]),
        (31, ["int32", "int64"]),
        (63, ["int64", "object"]),
    ],
)
def test_the_type_widens_before_it_would_overflow(bits, kinds):
    gla, top = RULES["gla"], 2**bits
    assert assert_same_runs(pater(), gla, [top - 18] * 5, runs=2, limit=70) == kinds
    assert assert_same_runs(aggravated(7), RULES["demotion"], [17 - top] * 7, limit=30) == kinds
    assert assert_same_runs(pater(), Rule(str(top // 17)), limit=40)[0] == kinds[0]
    for start in (top - 1, top, -top, -top - 1):
        assert_same_runs(pater(), gla, [start] * 5, runs=1, limit=5)
        assert_same_runs(pater(), EDCD, [-start, 0, start, start, 0], runs=1)
    assert_same_runs(pater(), Rule(f"1/{top}"), runs=1)
    assert_same_runs(pater(), Rule(str(top)), runs=1, limit=5)


@pytest.mark.parametrize("rule", [*RULES.values(), EDCD, Rule(f"1/{2**70}")], ids=lambda r: r.name)
def test_heights_are_judged_as_the_values_are(monkeypatch, rule):
    monkeypatch.setattr(arrays, "_SORTING", -1)
    assert_same_runs(Matrix(["WLLWe", "eWLeL", "WeWLe", "eeWLW"]), rule, [0, 3, 0, F(1, 2), 3])


@pytest.mark.parametrize("big", [2**5, 2**7, 2**13, 2**15, 2**29, 2**31, 2**61, 2**63, 10**40])
def test_no_sum_of_tickets_overflows(big):
    assert_same_runs(pater(), RULES["calibrated"], frequencies=[big, big - 1, 1, big + 1])


def test_frequencies_past_the_limit():
    with pytest.raises(InputError, match="frequencies has over 10,000 bits; round them"):
        RowDraws(Matrix(["WL"] * 2), [F(1, 2**6000), F(1, 3**4000)])


def test_the_generator_gives_its_published_outputs():
    outputs = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [_split_mix(1234567, place) for place in range(3)] == outputs
    assert _split_mix(1234567, np.arange(3, dtype=np.uint64)).tolist() == outputs
