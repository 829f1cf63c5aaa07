"""The bound on the expected errors: when there is one, that it holds, and its certificate."""

import json
import random
from fractions import Fraction
from math import erfc
from pathlib import Path

import pytest

from edra_core import Rule
from edra_core.formats import Data, read_data
from edra_core.simulation.experiment import experiment_of
from edra_core.simulation.sample import sample_of, silent
from edra_core.tableau import Candidate, Tableau
from proofs.checker.audit import PINS
from proofs.checker.errors import Invalid
from proofs.checker.simulate import check, loud_chance
from proofs.simulation.bound import errors_bound

ROOT = Path(__file__).parents[2]
DEVOICING = ROOT / "examples/devoicing.txt"


def bound_of(data, **options):
    return errors_bound(experiment_of(data, **{"plasticity": 1, "rule": "calibrated"} | options))


def of_ercs(*rows, often=1):
    def form(row, letter, frequency):
        return Candidate(letter, Fraction(frequency), tuple(int(x == letter) for x in row))

    tableaux = [Tableau(row, (form(row, "L", often), form(row, "W", 0))) for row in rows]
    return Data(tuple(tableaux), tuple("ABCDEFG"[: len(rows[0])]))


def consistent_data(rng):
    n = rng.randint(2, 5)

    def tableau(i):
        rows = sorted(tuple(rng.choices([0, 0, 1, 2], k=n)) for _ in range(rng.randint(2, 4)))
        often = [rng.choice([1, 9])] + [0] * len(rows)
        forms = (Candidate(str(c), Fraction(often[c]), row) for c, row in enumerate(rows))
        return Tableau(str(i), tuple(forms))

    return Data(tuple(map(tableau, range(rng.randint(1, 5)))), tuple("ABCDE"[:n]))


@pytest.mark.parametrize(("rule", "most"), [("demotion", 360), ("calibrated", 1240)])
def test_wolof(shared, rule, most):
    folder = shared / "data/tableaux"
    data = read_data(
        folder / "praat_wolof.OTGrammar", winners=str(folder / "praat_wolof.PairDistribution")
    )
    experiment = experiment_of(data, rule=rule, plasticity=1, fixed=False)
    assert 190 < sample_of(experiment, 2, 0, silent).errors.mean() < errors_bound(experiment).errors
    assert errors_bound(experiment).errors <= most
    assert "--no-fixed" in bound_of(data, rule=rule).words


def test_no_simulated_mean_is_above_its_bound():
    shares = []
    for seed in range(40):
        rng = random.Random(seed)
        data = consistent_data(rng)
        experiment = experiment_of(
            data,
            rule=rng.choice(["demotion", "demotion", "calibrated", "borderline", "gla"]),
            noise=rng.choice([0, "0.2", 1, 2]),
            plasticity=rng.choice(["1", "3", "1/2", "2,1", "1,2"]),
            start=[rng.choice([0, 0, 5, -3]) for _ in data.constraints],
            trials=800,
        )
        if bound := errors_bound(experiment).errors:
            shares.append(sample_of(experiment, 20, seed, silent).errors.mean() / bound)
    assert len(shares) > 20
    assert 0.8 < max(shares) <= 1


def test_a_rounded_step_leaves_no_tie_that_errs_for_ever():
    """No scale holds this start exactly. Its values are all but tied, with the W on top."""
    start = [Fraction(1, 3**30), 0]
    experiment = experiment_of(
        of_ercs("WL"), rule="demotion", noise=0, start=start, plasticity=1, trials=200
    )
    assert sample_of(experiment, 3, 0, silent).errors.max() <= errors_bound(experiment).errors == 1


def test_one_row_gives_the_known_figure():
    assert bound_of(of_ercs("WL"), rule="demotion").errors in (14, 15)
    assert bound_of(of_ercs("WL"), rule="demotion", noise=0, start=[0, 7]).errors == 8


@pytest.mark.parametrize(
    ("data", "options", "reason"),
    [
        (of_ercs("WL"), {"model": "hg", "rule": None}, "not weights"),
        (of_ercs("WL"), {"model": "maxent", "rule": None}, "not weights"),
        (of_ercs("WL"), {"rule": "edcd"}, "edcd has its own"),
        (of_ercs("WL"), {"given": "A >> B"}, "given rankings"),
        (of_ercs("WL"), {"trials": 5}, "below the number of trials"),
        (of_ercs("WL"), {"trials": 0}, "no trials"),
        (of_ercs("WL", "LW"), {}, "no ranking fits"),
        (of_ercs("WLL"), {"rule": "gla"}, "dominated Ls"),
        (of_ercs("WLL"), {"rule": Rule("0", demote="all")}, "dominated Ls"),
        (of_ercs("WLWee", "eWLWe", "eeWLW", "eeeWL"), {"rule": "gla"}, "no weighted sum"),
        (read_data(ROOT / "examples/deletion.csv"), {}, "variation"),
    ],
)
def test_where_a_hypothesis_fails_there_is_none(data, options, reason):
    bound = bound_of(data, **options)
    assert (bound.errors, bound.certificate) == (None, None)
    assert reason in bound.words


def test_the_tail_is_above_the_normal_law_and_near_it():
    for tenths in range(0, 260, 3):
        exact = 10 * erfc(tenths / 20)
        found = loud_chance(5, Fraction(3), Fraction(3 * tenths, 10))
        assert found >= min(exact, 1)
        assert found <= 1.1 * exact or not 50 <= tenths <= 200
    assert loud_chance(5, Fraction(0), Fraction(0)) == 0


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda x: {"bound": str(int(x["bound"]) - 1)}, "`bound` is below"),
        (lambda x: {"trials": [10**7]}, "`bound` is below"),
        (lambda x: {"plasticity": ["1", "1/10"], "trials": [100_000, 1]}, "`bound` is below"),
        (lambda x: {"plasticity": ["1", "9"], "trials": [100_000, 1]}, "`bound` is below"),
        (lambda x: {"start": ["0", "0", "50"]}, "`bound` is below"),
        (lambda x: {"start": ["0", "0", "-50"]}, "above the start"),
        (lambda x: {"loud": "0"}, "may be loud"),
        (lambda x: {"noise": "21/10"}, "may be loud"),
        (lambda x: {"spread": "10"}, "may be loud"),
        (lambda x: {"noise": "-2"}, "negative"),
        (lambda x: {"noise": "0", "spread": "-1/2"}, "negative"),
        (lambda x: {"floors": ["0", "-1", "-3/2"]}, "no W has a floor"),
        (lambda x: {"weights": ["0", "1/2", "1/2"]}, "less than 1"),
        (lambda x: {"promote": "5"}, "less than 1"),
        (lambda x: {"demote": "all"}, "undominated Ls only"),
        (lambda x: {"matrix": [*x["matrix"], "eeL"]}, "no W"),
        (lambda x: {"given": ["WLe"]}, "no given rankings"),
        (lambda x: {"plasticity": ["0"]}, "the schedule"),
        (lambda x: {"trials": [-1]}, "the schedule"),
        (lambda x: {"trials": []}, "the schedule"),
        (lambda x: {"kind": "simulate-values"}, "no such kind"),
    ],
)
def test_a_changed_certificate_is_refused(change, reason):
    sound = bound_of(of_ercs("WLL", "eWL")).certificate
    assert "at most" in check(sound, lambda _: PINS["noise.schedule"])
    with pytest.raises(Invalid, match=reason):
        check(sound | change(sound), lambda _: PINS["noise.schedule"])
    with pytest.raises(Invalid, match="does not prove"):
        check(sound, lambda _: PINS["weighted-sum"])


def test_edra_check_confirms_the_printed_bound(edra, tmp_path):
    command = "simulate", DEVOICING, "--trials", 2000, "--plasticity", 1, "--certificates", tmp_path
    found = edra(*command, "--rule", "demotion", "--json").json
    assert found["errors_mean"] < int(found["errors_bound"])
    assert json.loads((tmp_path / "simulate.errors.json").read_text())["trials"] == [2000]
    checked = edra("check", tmp_path, "--data", DEVOICING)
    assert checked.code == 0
    assert f"at most {found['errors_bound']} times on average" in checked.out
    assert edra(*command, "--model", "hg", "--json").json["errors_bound"] is None
    assert list(tmp_path.iterdir()) == []


def test_the_same_rows_with_variation_are_other_data(edra, tmp_path):
    text = "Input,Output,Frequency,A,B\nx,a,5,0,1\n,b,{},1,0\n"
    for name, often in (("plain", 0), ("varied", 1)):
        (tmp_path / f"{name}.csv").write_text(text.format(often))
    options = "--trials", 500, "--plasticity", 1, "--certificates", tmp_path / "c"
    assert "Proved" in edra("simulate", tmp_path / "plain.csv", *options).out
    checked = edra("check", tmp_path / "c", "--data", tmp_path / "varied.csv")
    assert checked.code == 1
    assert "has variation" in checked.out


def test_a_stored_certificate_of_version_1_is_valid(edra):
    checked = edra("check", ROOT / "tests/stored/simulate-1", "--data", DEVOICING)
    assert checked.code == 0
    assert "2500 at 2, 2500 at 1" in checked.out
