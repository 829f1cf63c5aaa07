"""Floors and weights, ceilings and the beam, against the reference learner."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from edra_core import RULES, InputError, Matrix, Rule, learn, pater
from edra_core.formats import read_data
from edra_core.rcd import highest_floors
from edra_core.running.problem import problem_of
from proofs.audit import audit
from proofs.audit.convergence import search
from proofs.audit.convergence.evidence import theorem as theorems
from proofs.audit.convergence.evidence.ceilings import Ceiling, Ceilings
from proofs.audit.convergence.orders.beam import Beam
from tests.audit.helpers import certified, extremes, one, random_matrix, random_start

OTHERS = [Rule("1/2"), Rule("l*l/(2*w)"), Rule("1"), Rule("l/(w+1)+1/1000000000000000003")]
DEMOTING_ALL = [RULES["gla"], *(Rule(p, demote="all") for p in ("0", "1/w", "l/(w+1)"))]


def cases(seed, count, rules):
    source = Random(seed)
    for _ in range(count):
        n = source.randint(3, 5)
        matrix = random_matrix(source, n, source.randint(2, 4))
        yield matrix, source.choice(rules), random_start(source, n)


def test_no_bound_of_a_theorem_is_below_the_worst_case():
    seen = Counter()
    for matrix, rule, start in cases(6, 150, [*RULES.values(), *OTHERS, *DEMOTING_ALL]):
        result = one(matrix, rule, start=start, budget=0)
        if result.bound:
            most = extremes(matrix, rule, start)[1]
            assert most <= result.bound
            assert f"at most {result.bound} errors" in certified(matrix, result, start)
            seen.update([result.proof.name, *["tight"] * (most == result.bound)])
    assert min(seen[x] for x in ("weighted-sum", "demote-all.bound", "demote-all.factorial")) >= 5
    assert seen["tight"] >= 20


def test_the_floors_are_the_highest_that_fit():
    for matrix, _, start in cases(7, 100, OTHERS):
        floors = list(start)
        for _, row in product(range(20), matrix):
            for k in row.losers:
                floors[k] = min(floors[k], max(floors[h] for h in row.winners) - 1)
        found = theorems.floors_of(problem_of(matrix, start=start))
        assert found == highest_floors(matrix, start) == tuple(floors)


def test_ceilings_and_the_beam_alone_agree_with_brute_force(monkeypatch):
    monkeypatch.setattr(search, "METHODS", (Ceilings, Beam))
    seen = Counter()
    for matrix, rule, start in cases(8, 70, [*RULES.values(), *OTHERS, *DEMOTING_ALL]):
        result = one(matrix, rule, start=start, budget=0.1)
        if result.verdict == "converges" and result.bound:
            most = extremes(matrix, rule, start)[1]
            assert result.most.exact == most <= result.proof.bound
            assert learn(matrix, rule, start=start, order=result.most.order).errors == most
            assert f"any order are {most}" in certified(matrix, result, start)
            seen.update([type(result.proof), result.most.pruned])
    assert min(seen[Ceiling], seen[True]) >= 8


def test_a_narrow_beam_proves_no_value(monkeypatch):
    monkeypatch.setattr(search, "METHODS", (Beam,))
    monkeypatch.setattr("proofs.audit.convergence.orders.beam.GROWTH", 10**9)
    most = one(pater(), RULES["borderline"]).most
    assert (most.exact, most.at_most) == (None, 140)
    assert 20 <= most.at_least == len(most.order) <= 28


def test_large_data_get_equal_weights_over_their_floors(monkeypatch):
    monkeypatch.setattr(theorems, "MAX_ENTRIES", 0)
    proof = one(Matrix(["WLLL", "WWLe"]), RULES["calibrated"], budget=0).proof
    assert (proof.weights, proof.bound) == ((3,) * 4, 9)  # falling-sum gives 18


@pytest.mark.parametrize("promote", ["(3-l)/w", "1/(l-2)/(l-2)", "(l-2)*(l-2)-1/2"])
def test_a_promotion_is_refused_at_any_l_that_a_row_allows(promote):
    with pytest.raises(InputError, match=r"row 2: .* at l = [24]"):
        audit(Matrix(["Weeee", "WLLLL"]), rules=[Rule(promote)], budget=0)


def test_the_promotions_that_are_computed_do_not_grow_with_the_ls():
    matrix = Matrix(["W" + "L" * 500])
    assert theorems.extreme_amounts(matrix, RULES["calibrated"]).keys() == {(1, 1), (500, 1)}


def test_a_sample_changes_nothing_else():
    sampled, plain = (audit(pater(), budget=0.1, sample=x).rules for x in (True, False))
    assert tuple(replace(result, sampled=None) for result in sampled) == plain
    *_, borderline, gla = (result.sampled for result in sampled)
    assert (borderline.converged_runs, gla.converged_runs) == (1000, 0)
    assert 20 <= borderline.errors_min < borderline.errors_max <= 28


@pytest.mark.parametrize("start", [[10**400, 0, 0, 0, 0], [0, Fraction(1, 3**80), 0, 0, 0]])
def test_values_beyond_floats_and_machine_words(start):
    result = one(pater(), RULES["borderline"], start=start, budget=0.1)
    assert result.most.exact == extremes(pater(), result.rule, tuple(map(Fraction, start)))[1]


FILES = {
    "wolof": ("praat_wolof.OTGrammar", "praat_wolof.PairDistribution"),
    "ilokano": ("praat_ilokano_collection.txt", "invariable"),
    "chukchee": ("otsoft_chukchee.txt", None),
}


@pytest.fixture
def real(shared, monkeypatch):
    monkeypatch.chdir(shared / "data" / "tableaux")
    return lambda name: read_data(FILES[name][0], winners=FILES[name][1]).matrix


@pytest.mark.parametrize(
    ("name", "rule", "budget", "bound", "longest_known"),
    [
        ("wolof", "calibrated", 0.2, 72, 29),
        ("wolof", "borderline", 1, 614, 70),
        ("ilokano", "calibrated", 0.2, 58, 38),
        ("ilokano", "borderline", 0.3, 326, 115),
        ("ilokano", "gla", 3, 345, 101),
    ],
)
def test_real_bounds(real, monkeypatch, name, rule, budget, bound, longest_known):
    monkeypatch.setattr(search, "METHODS", (Ceilings, Beam))
    result = one(matrix := real(name), RULES[rule], budget=budget)
    run = learn(matrix, RULES[rule], order=result.most.order)
    assert (result.bound, result.fair, run.converged) == (bound, "converges", True)
    assert 5 * run.errors >= 4 * longest_known
    assert f"at most {bound} errors" in certified(matrix, result)


@pytest.mark.parametrize("name", ["wolof", "chukchee"])
def test_the_gla_fails_in_a_fair_order(real, name):
    result = one(matrix := real(name), RULES["gla"], budget=1)
    assert (result.verdict, result.fair) == ("depends-on-order", "diverges")
    assert "although it keeps feeding every row" in certified(matrix, result)
