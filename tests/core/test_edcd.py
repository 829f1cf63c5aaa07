"""Error-Driven Constraint Demotion, and `edra run --rule edcd`."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edra_core import Erc, bounds, diagonal, is_error, learn, spread, stratify
from edra_core.edcd import EDCD
from tests.core.strategies import consistent_matrices, settings_for, vectors_and_ercs

runs = settings_for(consistent_matrices(), endless=True)


def test_the_undominated_ls_go_just_below_the_best_w():
    assert EDCD.update((0, -2, -5, -2, -4, 0), Erc("LWWLLe")) == (-3, -2, -5, -3, -4, 0)
    assert EDCD.update((0, -2, 1), Erc("LLe")) == (-1, -3, 1)


@given(vectors_and_ercs())
def test_one_update_mends_its_row(case):
    theta, erc = case
    assert is_error(EDCD.update(theta, erc), erc) == bool(erc.losers and not erc.winners)


@given(runs)
def test_from_one_stratum_it_sinks_to_the_strata_of_rcd_within_the_bound(setting):
    matrix = setting["matrix"]
    run = learn(rule=EDCD, **setting | {"start": None})
    s = {k: above for above, stratum in enumerate(stratify(matrix).strata) for k in stratum}
    assert run.converged
    assert all(update.after[k] >= -s[k] for update in run.trace for k in s)
    assert run.final == tuple(-s[k] for k in range(matrix.n))
    assert run.errors <= sum(s.values()) <= bounds.edcd(F(matrix.n))


@given(runs)
def test_from_any_start_it_keeps_to_the_bound_of_theorem_1(setting):
    run = learn(rule=EDCD, **setting)
    assert run.converged
    assert run.errors <= bounds.theorem_1(F(setting["matrix"].n), spread(setting["start"]))


@given(st.integers(2, 8))
def test_the_bound_is_reached_on_the_diagonal_fed_backwards(n):
    run = learn(diagonal(n), EDCD, order=[*reversed(range(n - 1))] * n)
    assert (run.converged, run.errors) == (True, bounds.edcd(F(n)))


def test_the_command(edra, tmp_path):
    result = edra("run", "diagonal:4", "--rule", "edcd", "--trace", tmp_path / "t.csv", "--json")
    assert (result.code, result.json["rule"], result.json["errors"]) == (0, "edcd", 3)
    assert result.json["final"] == ["0", "-1", "-2", "-3"]
    assert (tmp_path / "t.csv").read_text().splitlines()[-1] == "3,3,row 3,C4,0,-1,-2,-3"
    assert edra("run", "diagonal:4", "--rule", "edcd", "--json").json == result.json


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rule"], "edcd has no promotion to decide"),
        (["run", "pater", "--promote", "1"], "--rule and --promote each give a rule"),
        (["run", "pater", "--demote", "all"], "--demote goes with --promote"),
    ],
)
def test_where_it_is_refused(edra, monkeypatch, tmp_path, words, message):
    monkeypatch.chdir(tmp_path)
    result = edra(*words, "--rule", "edcd")
    assert (result.code, result.out) == (2, "")
    assert message in result.err
