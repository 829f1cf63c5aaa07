"""`edra simulate`: what it prints and writes, and what it refuses."""

import csv
import tracemalloc
from math import exp
from pathlib import Path
from statistics import NormalDist
from xml.etree import ElementTree

import numpy as np
import pytest

from edra_core.formats import read_data
from edra_core.simulation import sample
from edra_core.simulation.experiment import experiment_of
from proofs.simulation import simulate

EXAMPLES = Path(__file__).parents[2] / "examples"
DELETION = EXAMPLES / "deletion.csv"
SYLLABLES = EXAMPLES / "syllables.OTGrammar"


@pytest.fixture
def table(tmp_path):
    def written(*lines, names="A,B"):
        text = "\n".join([f"Input,Output,Frequency,{names}", *lines, ""])
        (path := tmp_path / "data.csv").write_text(text, "utf-8")
        return path

    return written


@pytest.mark.parametrize("model", ["ot", "hg", "maxent"])
def test_each_model_learns_ilokano_with_the_defaults(edra, shared, model):
    file = shared / "data/tableaux/praat_ilokano_collection.txt"
    found = edra("simulate", file, "--winners", "ilokano", "--model", model, "--json").json
    assert len(found["outputs"]) == 29
    assert max(abs(one["observed"] - one["predicted"]) for one in found["outputs"]) < 0.04


def test_it_matches_frequencies_and_predicts_a_wug(edra):
    found = edra("simulate", DELETION, "--trials", 9000, "--json").json
    by_output = {one["output"]: one for one in found["outputs"]}
    assert by_output["wes side"]["observed"] == 0.7
    assert by_output["wes side"]["predicted"] == pytest.approx(0.7, abs=0.04)
    assert by_output["blos road"]["observed"] is None
    assert by_output["blos road"]["predicted"] == pytest.approx(0.7, abs=0.04)
    assert (found["sample"], found["errors_bound"], len(found["values"])) == (True, None, 5)


def test_the_same_seed_gives_the_same_result_whatever_is_written(edra, tmp_path):
    def run(*more):
        found = edra("simulate", DELETION, "--trials", 300, "--runs", 2, "--json", *more).json
        return found | {"written": None}

    assert run() == run("--out", tmp_path / "g.OTGrammar") != run("--seed", 1) | {"seed": 0}


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ({}, NormalDist(0, 8**0.5).cdf(2)),
        ({"noise": 0}, 1),
        ({"noise": 0, "start": 5}, 0.5),
        ({"noise": 0, "start": ["0.00000001", 0]}, 1),
        ({"model": "hg"}, NormalDist(0, 20**0.5).cdf(1)),
        ({"model": "hg", "noise": 0, "start": ["0.2", "0.1"]}, 0.5),
        ({"model": "maxent"}, 1 / (1 + exp(-1))),
    ],
)
def test_a_start_is_evaluated_by_its_model(table, options, chance):
    data = read_data(table("x,a,1,0,2", ",b,0,1,0"))
    found = simulate(data, trials=0, **{"start": [3, 1]} | options)
    assert [one.predicted for one in found.outputs] == pytest.approx([chance, 1 - chance], abs=0.01)
    assert found.errors_mean == 0


@pytest.mark.parametrize("model", ["ot", "hg", "maxent"])
def test_equal_candidates_share_their_chance(table, model):
    data = read_data(table("x,a,1,0,1", ",b,0,1,0", ",c,0,0,1"))
    found = simulate(data, model=model, trials=100, start=[50, 0])
    assert [one.predicted for one in found.outputs] == pytest.approx([0.5, 0, 0.5])
    assert found.errors_mean == 0
    assert "equal marks (1): x: a" in found.experiment.notes[-1]


def test_an_input_is_heard_by_its_weight(table):
    data = read_data(
        table("x,a,3,1,0,1", ",b,1,1,1,0", "y,a,9,3,0,1", ",b,0,3,1,0", names="tab.prob,A,B")
    )
    assert [float(form.chance) for form in experiment_of(data).forms] == [3 / 16, 1 / 16, 3 / 4]


def test_weights_stop_at_zero_unless_they_may_be_negative(table):
    data = read_data(table("x,a,1,0,1", ",b,0,1,0"))
    assert simulate(data, model="hg", trials=300).values["B"] == 0
    assert simulate(data, model="hg", trials=300, negative=True).values["B"] < -1


def test_given_rankings_hold_against_the_data(table):
    data = read_data(table("x,a,1,0,1", ",b,0,1,0"))
    finals = simulate(data, given="B >> A", trials=300).sample.finals
    assert (finals[:, 1] > finals[:, 0]).all()


def test_groups_of_runs_are_independent_and_add_up(monkeypatch):
    monkeypatch.setattr(sample, "_TOGETHER", 8)
    found = simulate(read_data(DELETION), runs=30, trials=90, start=1000).sample
    assert len(np.unique(found.finals, axis=0)) == 30
    assert found.means[-1] == pytest.approx(found.finals.mean(axis=0))
    assert found.deviations[-1] == pytest.approx(found.finals.std(axis=0, ddof=1))
    assert (found.watched[-1] == found.finals[: sample.WATCHED]).all()


def test_memory_does_not_grow_with_the_trials(table):
    data, peaks = read_data(table("x,a,1,0,1", ",b,0,1,0")), []
    for trials in (1_500, 6_000):
        tracemalloc.start()
        sample.sample_of(experiment_of(data, trials=trials), 100, 0, sample.silent)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_the_curves_show_the_order_of_acquisition(edra, table, tmp_path):
    names = "=A<b>,B,C,$D$"
    rows = "rare,a,1,0,0,0,1", ",b,0,0,0,1,0", "common,a,30,0,1,0,0", ",b,0,1,0,0,0"
    file = table(*rows, "wug,a,0,0,1,0,0", ",b,0,1,0,0,0", names=names)
    outs = "--out", tmp_path / "c.csv", "--out", tmp_path / "c.svg"
    found = edra("simulate", file, "--trials", 3000, "--start", 100, "--json", *outs).json
    lines = list(csv.DictReader((tmp_path / "c.csv").read_text().splitlines()))
    last = {one["name"]: one for one in lines if one["trial"] == "3000"}
    assert list(last) == ["'=A<b>", "B", "C", "$D$", "rare", "common"]
    assert float(last["B"]["mean"]) == pytest.approx(found["values"][1])
    assert float(last["B"]["deviation"]) == pytest.approx(found["deviations"][1], abs=1e-6)
    first = {one["name"]: float(one["mean"]) for one in lines if one["trial"] == "0"}
    assert (first["B"], first["rare"]) == (100, pytest.approx(0.5, abs=0.02))
    assert float(last["rare"]["mean"]) > 0.9
    texts = [one.text for one in ElementTree.parse(tmp_path / "c.svg").iterfind(".//{*}text")]
    assert {"=A<b>", "$D$"} < set(texts)
    assert texts.index("common") < texts.index("rare")


def test_the_grammar_reads_back_with_its_names_and_rankings(edra, tmp_path):
    winners = "--winners", SYLLABLES.with_suffix(".PairDistribution")
    more = "--trials", 600, "--given", "Max >> NoCoda", "--out", (out := tmp_path / "g.OTGrammar")
    found = edra("simulate", SYLLABLES, *winners, *more, "--json").json
    written = read_data(out, winners=str(winners[1]))
    assert written.tableaux == read_data(SYLLABLES, winners=str(winners[1])).tableaux
    assert list(map(float, written.stored)) == pytest.approx(found["values"])
    assert written.fixed == ((2, 1),)
    assert r'"pa.t\sw"' in out.read_text()
    again = edra("simulate", out, "--start", "stored", "--trials", 0, "--json").json
    for one, other in zip(found["outputs"], again["outputs"], strict=True):
        assert other["predicted"] == pytest.approx(one["predicted"], abs=0.02)


def test_a_mean_that_predicts_otherwise_is_not_written(table, tmp_path):
    """With no noise each run outputs one form, and so does the mean; none is like the table."""
    data = read_data(table("x,a,1,0,1", ",b,1,1,0"))
    options = {"model": "hg", "noise": 0, "start": ["10.5", 10], "plasticity": 1, "trials": 50}
    (said,) = simulate(data, out=tmp_path / "g.OTGrammar", runs=40, **options).written
    assert float(said.split("within ")[1][:5]) > 0.3


def test_the_report_has_the_curves_and_their_command(edra, table, tmp_path):
    file, out = table("x,a,1,0,1", ",b,1,1,0"), tmp_path / "r.html"
    assert edra("report", file, "--out", out).code == 0
    assert "in order of acquisition" in out.read_text("utf-8")
    edra("report", table("x,a,1,0,1", ",b,0,1,0"), "--rule", "edcd", "--start", 100, "--out", out)
    command = "edra simulate data.csv --rule edcd --start 100,100 --trials 15000 --runs 10"
    assert command in out.read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--noise -1", "--noise: -1 is negative"),
        ("--noise nan", "'nan' is no number"),
        ("--noise 1e999", "out of range"),
        ("--plasticity 1,,2", "--plasticity, item 2"),
        ("--plasticity 1,0", "--plasticity, item 2: 0 is out of range"),
        ("--trials -1", "--trials is -1"),
        ("--runs 0", "--runs is 0"),
        ("--seed -1", "--seed is -1"),
        ("--model stot", "no model 'stot'"),
        ("--rule gl", "no rule 'gl'"),
        ("--promote 1/(w-1)", "divides by zero"),
        ("--value Maks=3", "no constraint 'Maks'"),
        ("--start 10000000", "beyond"),
        ("--start stored", "needs a Praat grammar"),
        ("--model hg --rule gla", "for --model ot"),
        ("--model hg --value Max=-1", "add --negative"),
        ("--model maxent --noise 2", "has no noise"),
        ("--negative", "for weights"),
        ("--given Max>>Dep --given Dep>>Max", "contradict each other"),
        ("--out a.png", "must end in"),
        ("--out a.csv --out a.csv", "would both write"),
        ("--out a.svg --trials 0", "no curves"),
        (f"--out {DELETION} --force", "would overwrite the input"),
    ],
)
def test_bad_options_are_refused(edra, options, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = edra("simulate", DELETION, *options.split())
    assert (outcome.code, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert words in outcome.err


def test_bad_data_are_refused(edra, table, tmp_path):
    for arguments, words in [
        (["pater"], "these are ERCs"),
        ([SYLLABLES], "no form has a frequency"),
        ([table("x,a,1,0,40000", ",b,0,1,0"), "--out", tmp_path / "g.OTGrammar"], "whole marks"),
    ]:
        outcome = edra("simulate", *arguments)
        assert (outcome.code, outcome.out) == (2, "")
        assert words in outcome.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--promote", "(w*1000000)^60"], "choose a smaller one"),
        (["--plasticity", "0.000001", "--start", "0,0.010000001"], "too fine"),
    ],
)
def test_steps_that_floats_would_distort_are_refused(edra, table, words, message):
    result = edra("simulate", table("x,a,1,0,1", ",b,0,1,0"), "--trials", 10, *words)
    assert (result.code, message in result.err) == (2, True)
