"""`edra run`."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from edra_core import RULES, InputError, Matrix, learn, pater
from edra_core.formats import Data
from edra_core.running import Outcome, run_learner

RECORDED_RULES = {
    "borderline": ["--rule", "borderline"],
    "calibrated": ["--rule", "calibrated"],
    "calibrated-delta-2": ["--promote", "l/(w+2)"],
    "demotion": ["--rule", "demotion"],
    "gla": ["--rule", "gla"],
    "gla-from-zero": ["--promote", "1", "--demote", "all"],
}


@pytest.fixture
def ercs(tmp_path):
    def write(*rows):
        (path := tmp_path / "ercs.txt").write_text("\n".join(rows) + "\n")
        return path

    return write


@pytest.mark.parametrize("number", range(10))
@pytest.mark.parametrize("name", RECORDED_RULES)
def test_the_runs_recorded_from_praat(edra, ercs, name, number):
    case = json.loads((Path(__file__).parent / f"praat-traces/{name}.json").read_text())[number]
    start, order = ",".join(case["init"]), ",".join(str(i + 1) for i in case["order"])
    options = [*RECORDED_RULES[name], "--start", start, "--order", order, "--json"]
    result = edra("run", ercs(*case["ercs"]), *options).json
    assert result["errors"] == case["updates"]
    for ours, theirs in zip(result["final"], case["final"], strict=True):
        assert abs(Fraction(ours) - Fraction(theirs)) < Fraction(1, 10**9)


def test_json(edra):
    result = edra("run", "pater", "--json")
    assert (result.code, result.err) == (0, "")
    assert result.json == {
        "schema": 1,
        "converged": True,
        "errors": 9,
        "final": ["1/3", "-1/3", "-2/3", "-5/6", "-2"],
        "stopped": "converged",
        "consistent": True,
        "rule": "calibrated",
        "constraints": ["C1", "C2", "C3", "C4", "C5"],
        "notes": [],
        "losers": "any",
        "given": [],
        "consistent_with_given": True,
    }


def test_the_table_has_the_highest_constraint_first(edra, ercs):
    lines = edra("run", ercs("LWe")).out.splitlines()
    assert lines[0] == "Rule: calibrated. ERCs: 1. Constraints: 3."
    assert lines[-6:] == [
        "Converged after 1 error.",
        "",
        "constraint  value",
        "C2          1/2 (0.5)",
        "C3          0",
        "C1          -1",
    ]


@pytest.mark.parametrize(
    ("n", "errors"), [(7, 463), (9, 2964), (11, 27_063), (13, 163_307), (15, 1_237_522)]
)
def test_the_default_limit_lets_the_aggravated_runs_finish(edra, n, errors):
    result = edra("run", f"aggravated:{n}", "--rule", "borderline", "--json")
    assert (result.code, result.json["errors"]) == (0, errors)


def test_the_default_limit_stops_the_gla(edra):
    result = edra("run", "pater", "--rule", "gla")
    assert result.code == 1
    assert "stopped at the limit of 2,000,000 errors.\nRaise --max-errors" in result.out


@pytest.mark.parametrize(
    ("options", "stopped", "errors"),
    [
        (["--max-errors", 0], "limit", 0),
        (["--max-errors", 8], "limit", 8),
        (["--max-errors", 9], "converged", 9),
        (["--order", " 4, 4"], "order-ended", 1),
        (["--order", "1,2,3", "--max-errors", 2], "limit", 2),
    ],
)
def test_why_a_run_stopped(edra, options, stopped, errors):
    result = edra("run", "pater", *options, "--json")
    assert (result.json["stopped"], result.json["errors"]) == (stopped, errors)
    assert result.json["converged"] == (stopped == "converged") == (result.code == 0)


@pytest.mark.parametrize(("options", "seed"), [([], 0), (["--seed", 3], 3)])
def test_a_random_order_follows_its_seed(edra, options, seed):
    run = learn(pater(), RULES["gla"], order="random", seed=seed, max_errors=20)
    options = [*options, "--rule", "gla", "--order", "random", "--max-errors", 20, "--json"]
    assert edra("run", "pater", *options).json["final"] == list(map(str, run.final))


@pytest.mark.parametrize("order", ["cyclic", "random"])
def test_inconsistent_data_are_not_run_for_ever(edra, ercs, order):
    result = edra("run", ercs("WL", "LW"), "--order", order)
    assert result.code == 1
    assert result.out.endswith("shows the conflict.\nThe learner was not run.\n")
    outcome = run_learner(Data(Matrix(["WL", "LW"]), ("A", "B")), start=(1, 2), order=order)
    assert outcome == Outcome("inconsistent", 0, (1, 2), consistent=False, problem=None)


def test_a_list_of_inconsistent_rows_is_still_fed_once(edra, ercs):
    result = edra("run", ercs("WL", "LW"), "--order", "1,2,1")
    assert result.code == 1
    assert "The data are inconsistent" in result.out
    assert "the order ended after 3 errors" in result.out


def test_an_unknown_order_is_refused_on_inconsistent_data_too():
    with pytest.raises(InputError, match="there is no order"):
        run_learner(Data(Matrix(["L"]), ("A",)), order="sorted")


def test_the_trace_ends_at_the_final_vector(edra, tmp_path):
    (path := tmp_path / "trace.csv").touch()
    result = edra("run", "pater", "--trace", path, "--json").json
    lines = path.read_text().splitlines()
    assert (len(lines), lines[-1].split(",")[4:]) == (11, result["final"])


def test_the_trace_never_replaces_the_data(edra, ercs):
    path = ercs("WL")
    result = edra("run", path, "--trace", path)
    assert (result.code, path.read_text()) == (2, "WL\n")
    assert "--trace would overwrite the input" in result.err


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (["WLe", "WL"], [], " 2"),
        (["WLe", "WxL"], [], "'x'"),
        (["WL"], ["--start", "1,2,3"], "the start has 3 values and the data have 2"),
        (["WL"], ["--promote", "l-2"], "row 1: the promotion 'l-2' at l = 1, w = 1 is negative"),
        (["WL", "LW"], ["--promote", "1/(w-1)"], "at l = 1, w = 1 divides by zero"),
        (["WL"], ["--order", "1,x"], "--order, item 2: 'x' is not a row number"),
        (["WL"], ["--order", "9" * 5000], "--order, item 1"),
        (["WL"], ["--order", "1,0"], "item 2 of the order names row 0"),
        (["WL"], ["--order", "2"], "item 1 of the order names row 2"),
        (["WL"], ["--max-errors", "-1"], "--max-errors"),
    ],
)
def test_bad_input_gets_a_message_and_no_trace(edra, ercs, tmp_path, rows, options, message):
    result = edra("run", ercs(*rows), *options, "--trace", tmp_path / "trace.csv", "--json")
    assert (result.code, result.out) == (2, "")
    assert message in result.err.replace(str(tmp_path), "")
    assert [path.name for path in tmp_path.iterdir()] == ["ercs.txt"]
