"""Against Praat itself, with the same settings. These skip where it is not installed."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from edra_core.formats import Data, read_data
from edra_core.simulation.experiment import experiment_of
from edra_core.simulation.sample import sample_of, silent
from proofs.simulation import simulate

pytestmark = pytest.mark.skipif(not shutil.which("praat_nogui"), reason="Praat is not installed")

DELETION = Path(__file__).parents[2] / "examples/deletion.csv"
PREDICT = """
    selectObject: grammar
    table = To output Distributions: {samples}, {noise}
    rows = Get number of rows
    for row to rows
        count = Get value: row, 1
        appendInfo: count / {samples}, " "
    endfor
    removeObject: table
"""


def praat(folder, script):
    seeded = f"random_initializeWithSeedUnsafelyButPredictably(1)\n{script}"
    (path := folder / "script.praat").write_text(seeded)
    command = ["praat_nogui", "--no-pref-files", "--run", path]
    return np.array(subprocess.check_output(command, timeout=100).split(), float)


def for_praat(folder, data, **options):
    """The starting grammar and the frequencies, as files."""
    simulate(data, trials=0, runs=1, out=folder / "start.OTGrammar", **options)
    pairs = [
        " ".join(f'"{data.as_typed.get(x, x)}"' for x in (tableau.input, one.output))
        + f" {float(one.frequency)}"
        for tableau in data.tableaux
        for one in tableau.attested
    ]
    head = ['"ooTextFile"', '"PairDistribution"', str(len(pairs))]
    (folder / "pairs.txt").write_text("\n".join([*head, *pairs, ""]), "utf-8")
    return 'start = Read from file: "start.OTGrammar"\npairs = Read from file: "pairs.txt"\n'


def learned(folder, data, learn, then, runs, **options):
    script = f"""
        for run to {runs}
            selectObject: start
            grammar = Copy: "grammar"
            plusObject: pairs
            Learn: {learn}, 0, "yes", 1
            {then}
            removeObject: grammar
        endfor
    """
    return praat(folder, for_praat(folder, data, **options) + script).reshape(runs, -1)


def test_the_mean_errors_on_chukchee(shared, tmp_path):
    """Praat counts no errors, so it gets one more constraint, which each loser violates.

    That stands far too low to decide an output, and each error raises it by 1.
    """
    data = read_data(shared / "data/tableaux/otsoft_chukchee.txt")
    counted = Data(
        tuple(
            tableau._replace(
                candidates=tuple(
                    one._replace(marks=(*one.marks, int(not one.frequency)))
                    for one in tableau.candidates
                )
            )
            for tableau in data.tableaux
        ),
        (*data.constraints, "errors"),
    )
    then = "selectObject: grammar\nvalue = Get ranking value: 8\nappendInfoLine: value + 10000"
    learn, start = '2, "Symmetric all", 1, 5000, 1, 1', {"errors": -10_000}
    theirs = learned(tmp_path, counted, learn, then, 100, start=start).mean()
    ours = sample_of(experiment_of(data, plasticity=1, trials=5000), 400, 0, silent).errors.mean()
    print(f"errors: Praat {theirs:.1f}, edra {ours:.1f}")
    assert 150 < theirs == pytest.approx(ours, rel=0.05)


@pytest.mark.parametrize("model", ["ot", "hg", "maxent"])
def test_the_predictions_on_the_russian_prepositions(shared, tmp_path, model):
    data = read_data(shared / "data/tableaux/otsoft_russian_preps.txt")
    options = {"model": model, "negative": model != "ot", "start": 100}
    noise = 0 if model == "maxent" else 2
    learn = f'{noise}, "Symmetric all", 1, 5000, 0.1, 4'
    then = PREDICT.format(samples=1000, noise=noise)
    theirs = learned(tmp_path, data, learn, then, 10, **options).mean(axis=0)
    ours = [one.predicted for one in simulate(data, trials=20_000, **options).outputs]
    print(f"{model}: mean difference {abs(theirs - ours).mean():.4f}")
    assert abs(theirs - ours).mean() < 0.03


def test_fixed_rankings_hold_as_in_praat(tmp_path):
    """The data want Max/_V above *Cluster, so it is pushed down all the time."""
    options = {"given": "*Cluster >> Max/_V >> Max"}
    then = "selectObject: grammar\nfor k to 5\nx = Get ranking value: k\nappendInfoLine: x\nendfor"
    data, learn = read_data(DELETION), '2, "Symmetric all", 0.5, 1500, 1, 1'
    theirs = learned(tmp_path, data, learn, then, 200, **options).mean(axis=0)
    ours = simulate(data, plasticity="0.5", trials=1500, runs=200, **options).values
    assert list(ours.values()) == pytest.approx(theirs, rel=0.05, abs=0.5)


@pytest.mark.parametrize("model", ["ot", "hg", "maxent"])
def test_praat_predicts_the_same_from_our_grammar(tmp_path, model):
    text = DELETION.read_text().replace("west end", '"wɛst ""end""!"').replace("Dep", "Dép")
    (file := tmp_path / "data.csv").write_text(text, "utf-8")
    found = simulate(read_data(file), model=model, trials=3000, out=tmp_path / "g.OTGrammar")
    then = PREDICT.format(samples=20_000, noise=float(found.experiment.noise))
    theirs = praat(tmp_path, 'grammar = Read from file: "g.OTGrammar"' + then)
    assert [one.predicted for one in found.outputs] == pytest.approx(theirs, abs=0.025)
