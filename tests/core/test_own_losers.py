"""A learner that picks its own loser, given rankings, and starts by name."""

import random
from collections import Counter
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest

from edra_core import RULES, InputError, refinements
from edra_core.fast.batch import Batch
from edra_core.fast.draws import run_key
from edra_core.fast.step import Scaled
from edra_core.fast.trials import Possible
from edra_core.formats import read_data
from edra_core.rules import EDCD
from edra_core.running import run_learner
from edra_core.running.problem import problem_of
from edra_core.sampling import sample_runs
from edra_core.tableau import is_own_error, optima
from tests.core.strategies import random_tableaux

BOUNDED = Path(__file__).with_name("bounded_losers.csv")
SYLLABLES = Path(__file__).parents[2] / "examples/syllables.OTGrammar"
DEVOICING = SYLLABLES.with_name("devoicing.txt")


@pytest.mark.parametrize("seed", range(40))
def test_a_loser_can_be_output_just_when_some_refinement_outputs_it(seed):
    source = random.Random(seed)
    data = random_tableaux(source, candidates=source.choice([3, 6, 70]), inputs=2)
    outputs, n = problem_of(data).outputs, data.matrix.n
    rows = range(0, len(data.pairs), 1 + len(data.pairs) // 12)
    for _ in range(3):
        theta = source.choices(range(source.choice([1, 2, 4])), k=n)
        best = {
            t.input: {c for r in refinements(theta) for c in optima(r, t)} for t in data.tableaux
        }
        wanted = [data.pairs[i].loser in best[data.pairs[i].tableau.input] for i in rows]
        assert [outputs.can_win(theta, *outputs.places[i]) for i in rows] == wanted
        columns = np.repeat(np.array(theta)[:, None], len(rows), axis=1)
        assert Possible(outputs, rows, n)(np.arange(len(rows)), columns).tolist() == wanted


@pytest.mark.parametrize("seed", range(20))
def test_a_run_in_turn_errs_as_the_reference_says(seed):
    source = random.Random(seed)
    data, rule = random_tableaux(source), source.choice([*RULES.values(), EDCD])
    theta, errors, i = (F(0),) * data.matrix.n, 0, 0
    while errors < 30 and any(is_own_error(theta, pair) for pair in data.pairs):
        if is_own_error(theta, data.pairs[i]):
            theta, errors = rule.update(theta, data.pairs[i].erc), errors + 1
        i = (i + 1) % len(data.pairs)
    outcome = run_learner(data, rule, max_errors=30)
    assert (outcome.errors, outcome.final) == (errors, theta)


def exact_chances(data, rule, by_frequency):
    """The chance of each number of errors, where a trial draws an input and a refinement."""
    states, chances = {(F(0),) * data.matrix.n: F(1)}, []
    while states:
        chances.append(0)
        states, before = Counter(), states
        for theta, chance in before.items():
            errors = Counter()
            for ranking in refinements(theta):
                for tableau in data.tableaux:
                    if tableau.winner not in (best := optima(ranking, tableau)):
                        erc = next(pair.erc for pair in tableau.pairs if pair.loser == best[0])
                        errors[erc] += tableau.frequency if by_frequency else 1
            chances[-1] += 0 if errors else chance
            for erc, share in errors.items():
                states[rule.update(theta, erc)] += chance * share / errors.total()
    return chances


@pytest.mark.parametrize(("seed", "order"), [(2, "random"), (5, "frequency"), (9, "random")])
def test_the_counts_follow_the_distribution_of_inputs_and_refinements(seed, order):
    data, runs = random_tableaux(random.Random(seed), n=4), 20_000
    counts = dict(sample_runs(data, runs=runs, order=order).counts)
    chances = exact_chances(data, RULES["calibrated"], order == "frequency")
    assert len(counts) > 1
    assert all(chances[errors] for errors in counts)
    for errors, p in enumerate(chances):
        assert (counts.get(errors, 0) - runs * p) ** 2 <= 16 * runs * p * (1 - p) + 1


@pytest.mark.parametrize("seed", range(20))
def test_a_batch_makes_the_runs_that_are_made_alone(seed):
    source = random.Random(seed)
    data, rule = random_tableaux(source, candidates=6), source.choice([*RULES.values(), EDCD])
    problem = problem_of(data)
    stepper = Scaled(problem.matrix, rule, problem.start)
    draws = problem.draws(source.choice(["random", "frequency"]))
    seen = {run_key(seed, run): [] for run in range(6)}
    for _, step in zip(range(20), Batch(stepper, draws, 0).steps(seed, range(6)), strict=False):
        for key, values in zip(step.keys.tolist(), step.values.T.tolist(), strict=True):
            seen[key].append(values)
    for key, vectors in seen.items():
        values = list(stepper.start)
        updates = stepper.updates(values, draws.order(stepper, values, key))
        assert [list(values) for _ in zip(range(20), updates, strict=False)] == vectors


def test_the_gla_is_not_fed_a_loser_that_no_grammar_outputs(edra):
    for options in ([], ["--order", "random"], ["--order", "frequency"]):
        found = edra("run", BOUNDED, "--rule", "gla", *options, "--json").json
        assert (found["errors"], found["converged"], found["losers"]) == (10, True, "own")
    sample = edra("run", BOUNDED, "--rule", "gla", "--runs", 300, "--json").json
    assert sample["counts"] == [{"errors": 10, "runs": 300}]
    fed_any = edra("run", BOUNDED, "--rule", "gla", "--runs", 300, "--losers", "any")
    assert "Losers: any" in fed_any.out
    assert "most 10." not in fed_any.out


def test_listed_rows_are_fed_as_given_unless_the_user_asks_otherwise(edra):
    listed = edra("run", BOUNDED, "--order", "2", "--json").json
    assert (listed["errors"], listed["losers"]) == (1, "any")
    assert edra("run", BOUNDED, "--order", "2", "--losers", "own", "--json").json["errors"] == 0


@pytest.mark.parametrize("losers", ["own", "any"])
@pytest.mark.parametrize("order", ["cyclic", "random", "frequency"])
def test_a_given_ranking_holds_at_the_end(order, losers):
    data = read_data(DEVOICING)
    assert (free := run_learner(data).values)["Max"] > free["Ident(voice)"]
    for seed in range(5):
        given = "Ident(voice) >> dep"
        outcome = run_learner(data, "gla", given=given, order=order, seed=seed, losers=losers)
        assert outcome.converged
        assert outcome.values["Ident(voice)"] > outcome.values["Dep"]


def test_fixed_rankings_hold_on_wolof(edra, shared):
    wolof = shared / "data/tableaux/praat_wolof"
    data = read_data(f"{wolof}.OTGrammar", winners=f"{wolof}.PairDistribution")

    def holds(**options):
        final = run_learner(data, order="random", **options).final
        return all(final[h] > final[k] for h, k in data.fixed)

    assert all(holds(seed=seed) for seed in range(30))
    assert not holds(fixed=False)


def test_a_given_ranking_against_the_data_is_not_run(edra):
    result = edra("run", DEVOICING, "--given", "Ident(voice) >> Max")
    assert result.code == 1
    assert "ERCs: 10." in result.out
    assert "The data and the given rankings are inconsistent" in result.out


def test_a_given_ranking_is_a_row_after_those_of_the_data(edra, tmp_path):
    trace = tmp_path / "t.csv"
    edra("run", "diagonal:3", "--given", "C1 or C2 >> C3", "--order", 3, "--trace", trace)
    assert trace.read_text("utf-8-sig").splitlines()[2] == "1,3,given: C1 or C2 ≫ C3,C3,1/3,1/3,-1"


def test_starts_by_name(edra):
    def start(*words):
        return edra("run", DEVOICING, *words, "--max-errors", 0, "--json").json["final"]

    names = read_data(DEVOICING).constraints
    assert start("--start", 100) == ["100"] * 5
    wanted = ["1/2" if name == "Max" else "-3" if name == "Dep" else "100" for name in names]
    assert start("--start", 100, "--value", "max=0.5", "--value", "Dep=-3") == wanted
    data = read_data(DEVOICING)
    assert run_learner(data, start={"Max": np.int64(7)}, max_errors=0).values["Max"] == 7


def test_the_stored_start(edra):
    winners = SYLLABLES.with_suffix(".PairDistribution")
    words = ["run", SYLLABLES, "--winners", winners, "--max-errors", 0, "--json"]
    stored = edra(*words, "--start", "stored").json
    assert (
        stored["final"]
        == [str(x) for x in read_data(SYLLABLES).stored]
        != edra(*words).json["final"]
    )
    assert "stored values" not in " ".join(stored["notes"])
    assert "--start stored" in " ".join(edra(*words).json["notes"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["pater", "--losers", "own"], "--losers own needs the marks of tableaux"),
        (["pater", "--losers", "some"], "choose own or any"),
        (["pater", "--start", "stored"], "--start stored needs a Praat grammar"),
        (["pater", "--start", "1,2"], "one value a constraint, or one for all"),
        (["pater", "--value", "7"], "write it as in 'Max=100'"),
        (["pater", "--value", "C9=1"], "there is no constraint 'C9'"),
        (["pater", "--value", "C1=x"], "the starting value of 'C1': 'x' is not a plain number"),
        (["pater", "--value", "C1=1", "--value", "c1=2"], "'C1' has two starting values"),
        (["pater", "--given", "C1 >> X"], "there is no constraint 'X'"),
    ],
)
@pytest.mark.parametrize("command", ["run", "audit"])
def test_bad_input(edra, command, words, message):
    result = edra(command, *words)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": "pater"}, "read them first"),
        ({"rule": "l/w"}, r"in Python is Rule\("),
        ({"rule": 3}, "there is no rule 3"),
        ({"start": {"C1": 0.1}}, "is not exact"),
        ({"start": object()}, "is not exact"),
        ({"given": 3}, "a given ranking is a text"),
        ({"max_errors": 1.5}, "as a whole number"),
        ({"order": 3}, "cyclic, random or a list of rows"),
        ({"order": ["a"]}, "item 1 of the order"),
        ({"seed": "x", "order": "random"}, "the seed"),
    ],
)
def test_a_wrong_argument_gets_its_remedy(arguments, message):
    with pytest.raises(InputError, match=message):
        run_learner(**{"data": read_data("pater")} | arguments)


def test_results_are_readable():
    data = read_data("diagonal:3")
    assert repr(run_learner(data)).startswith(
        "<Outcome, with any losers. Converged after 2 errors."
    )
    assert "C1 = 1/2 (0.5)" in repr(run_learner(data))
    assert "5 of 5 runs converged, after 3 to 3 errors" in repr(
        sample_runs(data, "demotion", runs=5)
    )
