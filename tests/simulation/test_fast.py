"""The fast noisy learner makes the updates of the reference, from the same draws."""

import random
from fractions import Fraction

import numpy as np
import pytest

from edra_core import Learner, Rule, undominated
from edra_core.fast.noisy import grammars, windows
from edra_core.fast.noisy.draws import Forms, Source
from edra_core.formats import Data
from edra_core.simulation.experiment import experiment_of
from edra_core.simulation.reference import Draw, trial
from edra_core.simulation.sample import step_of
from edra_core.tableau import Candidate, Tableau


class Highest(Learner):
    """Demote only the highest undominated L."""

    name = "highest"

    def update(self, theta, erc):
        top = max(undominated(theta, erc), key=theta.__getitem__)
        return tuple(value - (k == top) for k, value in enumerate(theta))


LEARNERS = {
    "gla": {},
    "demotion": {"rule": "demotion"},
    "calibrated": {"rule": "calibrated"},
    "all down": {"rule": Rule("l/(w+2)", demote="all")},
    "one up": {"rule": Rule("1")},
    "edcd": {"rule": "edcd"},
    "own": {"rule": Highest()},
    "hg": {"model": "hg"},
    "hg, negative": {"model": "hg", "negative": True},
    "maxent": {"model": "maxent"},
    "maxent, negative": {"model": "maxent", "negative": True},
}


def random_data(rng):
    """With variation, equal and bounded candidates, fractional marks, and unattested inputs."""
    n = rng.randint(3, 6)
    marks = [0, 0, 0, 1, 1, 2] + [Fraction(1, 3), -1] * rng.randint(0, 1)

    def tableau(i):
        rows = [tuple(rng.choices(marks, k=n)) for _ in range(rng.randint(2, 5))]
        rows = rng.choices(rows, k=rng.randint(1, 7)) if i else rows
        often = [rng.choice([0, 0, 1, 5]) + (i == c == 0) for c in range(len(rows))]
        pairs = enumerate(zip(often, rows, strict=True))
        return Tableau(f"i{i}", tuple(Candidate(f"o{c}", Fraction(f), m) for c, (f, m) in pairs))

    return Data(tuple(map(tableau, range(rng.randint(1, 4)))), tuple("ABCDEF"[:n]))


class Recorder:
    def __init__(self, source):
        self.source, self.batches = source, []

    def draws(self, count):
        self.batches.append(self.source.draws(count))
        return self.batches[-1]


def compare(experiment, runs, seed):
    step = step_of(experiment)
    fast = windows.Runs(step, recorder := Recorder(step.source(seed)), runs)
    for plasticity, trials in experiment.stages():
        fast.advance(trials, float(plasticity * step.scale))
    forms, noise, luck = map(np.hstack, zip(*recorder.batches, strict=True))
    steps = [plasticity for plasticity, trials in experiment.stages() for _ in range(trials)]
    for run in {0, runs - 1}:
        values, errors = experiment.start, 0
        for time, plasticity in enumerate(steps):
            form = experiment.forms[forms[place := time * runs + run]]
            tableau = experiment.data.tableaux[form.input]
            deviates = [Fraction(0)] * step.n  # What a tableau is blind to gets no noise.
            columns = step.tables.columns[:, step.tableau_of[forms[place]]]
            for k, x in zip(columns, noise[:, place], strict=True):
                deviates[k] = Fraction(x) / Fraction(step.deviation or 1)
            draw = Draw(
                tableau, tableau.candidates[form.candidate], deviates, Fraction(luck[place])
            )
            values, erred = trial(experiment, values, plasticity, draw)
            errors += erred
        assert fast.errors[run] == errors
        expected = [value * step.scale for value in values]
        if experiment.noise and experiment.rule and experiment.rule.name == "edcd":
            expected = pytest.approx(expected, abs=1e-6)  # Its steps hold the noise.
        assert fast.values[run].tolist() == expected
    return errors


@pytest.mark.parametrize("name", LEARNERS)
def test_the_same_draws_give_the_same_updates(name, monkeypatch):
    monkeypatch.setattr(windows, "MOST_CELLS", 2000)
    errors = 0
    for seed in range(12):
        rng = random.Random(f"{name} {seed}")
        monkeypatch.setattr(grammars, "_FEW_SLOTS", rng.choice([0, 32]))
        monkeypatch.setattr(grammars, "_FEW_TABLEAUX", rng.choice([0, 100]))
        monkeypatch.setattr("edra_core.fast.noisy.step._LARGE", rng.choice([1, 4]))
        data = random_data(rng)
        experiment = experiment_of(
            data,
            noise=0 if "maxent" in name else [0, 2, "0.3"][seed % 3],
            trials=70,
            plasticity=rng.choice(["1", "2,0.1", "1,1/3,0.01"]),
            start=[rng.choice([0, 0, 1, "1/2", 4]) for _ in data.constraints],
            given=rng.choice([[], [], ["A >> B >> C"], ["A or B >> C", "C >> A"]]),
            **LEARNERS[name],
        )
        errors += compare(experiment, [1, 3, 7, 260][seed % 4], seed)
    assert errors > 100


def test_rankings_longer_than_a_float_holds():
    """The candidates that are left differ in a few of many constraints, and by large marks."""
    rng = random.Random(0)
    common = rng.choices([0, 1, 2, 900], k=90)
    rows = [[x + (rng.random() < 0.02) for x in common] for _ in range(5)] + [[1000] * 90]
    forms = [Candidate(str(c), Fraction(c < 3), tuple(row)) for c, row in enumerate(rows)]
    data = Data((Tableau("i", tuple(forms)),), tuple(f"C{k}" for k in range(90)))
    assert compare(experiment_of(data, trials=60, rule="calibrated"), 2, 0) > 20


def test_where_a_run_pauses_does_not_change_it():
    step = step_of(experiment_of(random_data(random.Random(3))))
    whole, parts = (windows.Runs(step, step.source(1), 3) for _ in range(2))
    whole.advance(1000, 10.0)
    for trials in (1, 2, 500, 497):
        parts.advance(trials, 10.0)
    assert whole.errors.all()
    assert (whole.values == parts.values).all()
    assert (whole.errors == parts.errors).all()


def test_the_draws_have_their_laws():
    chances = [0.5, 0.0001, 0.2999, 0.2]
    forms, noise, luck = Source([1], 3, 2.0, Forms(chances)).draws(count := 400_001)
    assert np.bincount(forms) / count == pytest.approx(chances, abs=0.003)
    assert 20 < (forms == 1).sum() < 65
    assert noise.mean(axis=1) == pytest.approx(0, abs=0.012)
    assert noise.std(axis=1) == pytest.approx(2, abs=0.01)
    for deviations, tail in [(1, 0.158655), (2, 0.022750), (3, 0.001350)]:
        for side in (noise, -noise):
            assert (side > 2 * deviations).mean() == pytest.approx(tail, rel=0.08)
    together = np.corrcoef([forms, luck, *noise])
    assert together == pytest.approx(np.eye(5), abs=0.006)


def test_a_form_is_the_one_that_a_search_would_find():
    chances = np.random.default_rng(0).dirichlet(np.ones(3000))
    points = np.concatenate([np.linspace(0, 1, 50_000, endpoint=False), chances.cumsum()[:-1]])
    assert (Forms(chances)(points) == chances.cumsum()[:-1].searchsorted(points, "right")).all()
