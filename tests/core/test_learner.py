import random
from fractions import Fraction as F
from itertools import islice

import pytest

from edra_core import RULES, InputError, Matrix, Rule, Update, aggravated, diagonal, learn, pater
from edra_core.fast import learn_fast
from edra_core.learner import feed


def test_a_run_update_by_update():
    run = learn(Matrix(["WLL", "eWL"]), RULES["calibrated"], start=(0, 0, 1))
    assert run.start == (0, 0, 1)
    assert run.trace == (Update(0, (1, 2), (1, -1, 0)), Update(1, (2,), (1, F(-1, 2), -1)))
    assert (run.converged, run.errors, run.final) == (True, 2, (1, F(-1, 2), -1))
    assert {type(value) for value in run.start + run.final} == {F}


@pytest.mark.parametrize(("rule", "demoted"), [("demotion", (2,)), ("gla", (1, 2))])
def test_the_trace_names_just_the_columns_that_were_demoted(rule, demoted):
    run = learn(Matrix(["WLL"]), RULES[rule], start=(1, 0, 1))
    assert [update.demoted for update in run.trace] == [demoted]


@pytest.mark.parametrize("learner", [learn, learn_fast])
class TestBothLearners:
    @pytest.mark.parametrize(
        ("matrix", "rule", "errors"),
        [
            (pater(), "demotion", 10),
            (pater(), "calibrated", 9),
            (aggravated(5), "borderline", 32),
            (aggravated(7), "borderline", 463),
        ],
    )
    def test_known_counts(self, learner, matrix, rule, errors):
        run = learner(matrix, RULES[rule])
        assert (run.converged, run.errors) == (True, errors)

    def test_a_good_start_is_left_alone(self, learner):
        run = learner(diagonal(3), RULES["gla"], start=(3, 2, 1))
        assert (run.converged, run.errors, run.final) == (True, 0, (3, 2, 1))

    @pytest.mark.parametrize("limit", [0, 1, 9, 10, 11])
    def test_the_limit(self, learner, limit):
        run = learner(pater(), RULES["demotion"], max_errors=limit)
        assert (run.converged, run.errors) == (limit >= 10, min(limit, 10))

    def test_a_list_of_rows_is_fed_once(self, learner):
        run = learner(diagonal(3), RULES["demotion"], order=[1, 1, 0])
        assert (run.converged, run.errors, run.final) == (False, 2, (0, -1, -1))

    @pytest.mark.parametrize(
        ("options", "message"),
        [
            ({"start": (1, 2)}, "the start has 2 values and the data have 3 constraints"),
            ({"start": (1, 2, 3, 4)}, "the start has 4 values"),
            ({"start": (1, 0.5, 3)}, "value 2 of the start is not exact"),
            ({"order": "sorted"}, "there is no order 'sorted'"),
            ({"order": [0, 2]}, "item 2 of the order names row 3; the rows run from 1 to 2"),
            ({"order": [-1]}, "item 1 of the order names row 0"),
            ({"rule": Rule("0-1"), "start": (3, 2, 1)}, "row 1: the promotion"),
        ],
    )
    def test_refusals(self, learner, options, message):
        with pytest.raises(InputError, match=message):
            learner(diagonal(3), **{"rule": RULES["gla"], **options})

    def test_the_default_seed_is_zero(self, learner):
        unseeded, zero, one = (
            learner(pater(), RULES["gla"], order="random", max_errors=20, **seed)
            for seed in ({}, {"seed": 0}, {"seed": 1})
        )
        assert unseeded == zero != one


def test_the_reference_learner_has_a_default_limit():
    assert learn(Matrix(["L"]), RULES["demotion"]).final == (-10_000,)


def test_the_feeding_orders():
    source = random.Random(5)
    assert list(islice(feed(pater(), "cyclic", 5), 6)) == [0, 1, 2, 3, 0, 1]
    assert list(islice(feed(pater(), "random", 5), 30)) == [source.randrange(4) for _ in range(30)]
