"""`edra run --runs` and `--order frequency`."""

import statistics
import tracemalloc
from collections import Counter
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edra_core import RULES, InputError, is_error
from edra_core.edcd import EDCD
from edra_core.fast import batch
from edra_core.fast.draws import run_key
from edra_core.formats import read_data
from edra_core.running import run_learner
from edra_core.sampling import Sample, sample_runs

ERCS = "WLLW\neWLe\nWeWL\neeWL\n"
PINNED = ((3, 17), (4, 35), (5, 48))  # Of 100 runs on those, with seed 7.
# Input a has two rows, WLe twice, and input b has eWL.
TABLEAUX = ",,,A,B,C\na,x,{},0,1,0\n,y,{},1,0,0\n,z,0,2,0,0\nb,x,{},0,0,1\n,y,0,0,1,0\n"


@pytest.fixture
def write(tmp_path):
    def write(text):
        (path := tmp_path / "data.csv").write_text(text)
        return path

    return write


def exact_chances(matrix, rule, shares):
    """The chance of each number of errors, where each row is fed in proportion to its share."""
    states, chances = {(F(0),) * matrix.n: F(1)}, []
    while states:
        chances.append(0)
        states, before = Counter(), states
        for theta, chance in before.items():
            wrong = [(e, s) for e, s in zip(matrix, shares, strict=True) if is_error(theta, e)]
            chances[-1] += 0 if wrong else chance
            for erc, share in wrong:
                states[rule.update(theta, erc)] += chance * share / sum(s for _, s in wrong)
    return chances


@pytest.mark.parametrize(
    ("source", "order", "shares"),
    [
        (ERCS, "random", [1, 1, 1, 1]),
        (TABLEAUX.format(9, 0, 1), "random", [1, 1, 1]),
        (TABLEAUX.format(0.5, 0.25, 6), "frequency", [1, 1, 8]),
    ],
)
def test_the_counts_follow_the_exact_distribution(write, source, order, shares):
    data, runs = read_data(write(source)), 40_000
    rule = RULES["calibrated"] if source == ERCS else EDCD
    counts = dict(sample_runs(data, rule, runs=runs, order=order, losers="any").counts)
    chances = exact_chances(data.matrix, rule, shares)
    assert sum(counts.values()) == runs
    assert set(counts) == {errors for errors, p in enumerate(chances) if p}
    assert len(counts) > 1
    for errors, p in enumerate(chances):
        assert (counts.get(errors, 0) - runs * p) ** 2 <= 16 * runs * p * (1 - p)


def test_a_seed_keeps_its_sample_whatever_the_size_of_a_batch(monkeypatch, write):
    data, told = read_data(write(ERCS)), []
    counts = sample_runs(data, runs=100, seed=7).counts
    assert counts == PINNED
    assert sample_runs(data, runs=100, seed=8).counts != counts
    monkeypatch.setattr(batch, "_MOST_RUNS", 33)
    assert sample_runs(data, runs=100, seed=7, progress=told.append).counts == counts
    assert told == [33, 66, 99, 100]


@given(st.lists(st.integers(0, 9), min_size=1))
def test_the_statistics(errors):
    sample = Sample(
        len(errors) + 1, tuple(sorted(Counter(errors).items())), "random", 0, 9, True, None
    )
    assert (sample.converged_runs, sample.converged) == (len(errors), False)
    assert (sample.errors_min, sample.errors_max) == (min(errors), max(errors))
    assert sample.errors_median == statistics.median(map(F, errors))
    assert sample.errors_mean == statistics.mean(map(F, errors))


def test_memory_does_not_grow_with_the_runs():
    def peak(runs):
        tracemalloc.start()
        try:
            assert sample_runs(read_data("pater"), runs=runs).converged
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(200_000) < 1.1 * peak(20_000)


def test_json(edra):
    result = edra("run", "diagonal:3", "--rule", "demotion", "--runs", 5, "--json")
    assert (result.code, result.err) == (0, "")
    assert result.json == {
        "schema": 1,
        "runs": 5,
        "converged_runs": 5,
        "errors_min": 3,
        "errors_median": "3",
        "errors_mean": "3",
        "errors_max": 3,
        "counts": [{"errors": 3, "runs": 5}],
        "order": "random",
        "seed": 0,
        "max_errors": None,
        "consistent": True,
        "rule": "demotion",
        "constraints": ["C1", "C2", "C3"],
        "notes": [],
        "losers": "any",
        "given": [],
        "consistent_with_given": True,
    }


def test_progress_is_told_within_a_long_batch():
    told = []
    sample_runs(read_data("pater"), RULES["gla"], runs=100, max_errors=512, progress=told.append)
    assert told == [50, 100, 100]


def test_the_limit_keeps_just_the_runs_that_converge_within_it(edra, write):
    result = edra("run", write(ERCS), "--runs", 100, "--seed", 7, "--max-errors", PINNED[1][0])
    assert result.code == 1
    assert f"{PINNED[0][1] + PINNED[1][1]} of 100 runs in random order converged" in result.out
    assert f"Errors of the runs that converged: least {PINNED[0][0]}," in result.out


def test_runs_that_never_converge(edra):
    words = ["run", "pater", "--rule", "gla", "--runs", 1001]
    result = edra(*words, "--max-errors", 30, "--json")
    assert (result.code, result.json["converged_runs"], result.json["counts"]) == (1, 0, [])
    assert {result.json[f"errors_{key}"] for key in ("min", "median", "mean", "max")} == {None}
    assert "1,001 stopped at the limit of 30 errors" in edra(*words, "--max-errors", 30).out


def test_the_default_limit_does_not_depend_on_the_runs_or_stop_a_sure_one(monkeypatch, write):
    monkeypatch.setattr("edra_core.sampling.MAX_ERRORS", 5)
    monkeypatch.setattr("edra_core.fast.MAX_ERRORS", 5)
    monkeypatch.setattr("edra_core.running.MAX_ERRORS", 5)
    for rule in ("demotion", "calibrated", "borderline", "gla", "edcd"):
        assert run_learner(read_data("diagonal:9"), rule).converged
        for runs in (1, 100, 101):
            sample = sample_runs(read_data("diagonal:9"), rule, runs=runs)
            assert (sample.converged, sample.max_errors) == (True, None)
    assert {sample_runs(read_data("pater"), "gla", runs=x).max_errors for x in (1, 101)} == {5}
    assert run_learner(read_data("pater"), "gla").stopped == "limit"
    assert run_learner(read_data(write("WL\nLW\n")), order=[0, 1] * 9).errors == 5


@pytest.mark.parametrize(("rows", "start"), [("We\nee\n", "0,0"), ("WL\n", "1,0")])
def test_a_start_with_nothing_to_learn(edra, write, rows, start):
    result = edra("run", write(rows), "--start", start, "--runs", 9, "--max-errors", 0, "--json")
    assert (result.code, result.json["counts"]) == (0, [{"errors": 0, "runs": 9}])


@pytest.mark.parametrize("rows", ["WL\nLW\n", "Le\n"])
def test_inconsistent_data_are_not_fed(edra, write, rows):
    result = edra("run", write(rows), "--runs", 10**9)
    assert result.code == 1
    assert result.out.endswith("shows the conflict.\nThe learner was not run.\n")


@pytest.mark.parametrize(("a", "b", "rows"), [(10**15, 1, "a b"), (1, 10**15, "b a b")])
def test_one_run_by_frequency_does_not_wait_for_a_rare_input(edra, write, tmp_path, a, b, rows):
    options = [
        "--rule",
        "edcd",
        "--order",
        "frequency",
        "--losers",
        "any",
        "--trace",
        tmp_path / "t.csv",
    ]
    assert edra("run", write(TABLEAUX.format(a, 0, b)), *options).code == 0
    lines = (tmp_path / "t.csv").read_text().splitlines()[2:]
    assert [line.split(",")[2][0] for line in lines] == rows.split()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--runs", 0], "--runs"),
        (["--runs", 10**9 + 1], "give 1 to 1,000,000,000"),
        (["--runs", 2, "--order", "cyclic"], "choose --order random or frequency"),
        (["--runs", 2, "--order", "1,2"], "choose --order random or frequency"),
        (["--runs", 2, "--trace", "t.csv"], "--trace records one run"),
        (["--runs", 2, "--promote", "l-2"], "is negative"),
        (["--runs", 2, "--order", "frequency"], "these data have none"),
        (["--order", "frequency"], "these data have none"),
        (["--order", ""], "write cyclic, random, frequency, or rows"),
    ],
)
def test_bad_input(edra, options, message):
    result = edra("run", "pater", *options)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_negative_limit():
    with pytest.raises(InputError, match="the limit on errors is -1"):
        sample_runs(read_data("pater"), max_errors=-1)


def test_wide_data_are_sampled_by_single_runs_until_a_batch_repays(monkeypatch):
    data = read_data("aggravated:40")
    alone = [run_learner(data, order="random", seed=run_key(3, run)).errors for run in range(3)]
    assert dict(sample_runs(data, runs=3, seed=3).counts) == Counter(alone)
    monkeypatch.setattr("edra_core.fast.many.rows_in", None)
    assert sample_runs(read_data("diagonal:40"), "demotion", runs=200).counts == ((780, 200),)
