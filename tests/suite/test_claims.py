"""One case a claim, with the figures that were known beforehand as cross-checks."""

from fractions import Fraction
from pathlib import Path

import pytest

from edra_core import RULES, Matrix, Rule, learn, stratify
from proofs import verify
from proofs.suite.catalogue import suite
from proofs.suite.lock import changes, read_lock

LOCK = Path(__file__).parents[2] / "claims.lock"

REFUTED = {
    "consistency.all-e",
    "perceptron.index-as-printed",
    "theorem-1.example-as-printed",
    "theorem-2.delta-as-printed",
}
INSTANCES = {
    "aggravated.best-case",
    "aggravated.equations",
    "aggravated.lower-bound",
    "aggravated.lower-bounds",
    "gla.mean.instance",
    "hg.not-conversely",
    "pater.gla-diverges",
    "pater.inequalities",
    "pater.infeasible",
    "pater.threshold",
    "pater.unique-ranking",
    "perceptron.bridge.calibrated",
    "perceptron.standard-update",
    "stratified.differs",
    "theorem-2.delta-diverges",
}


@pytest.fixture(scope="module")
def verification():
    return verify(hypotheses=True, lock=LOCK)


@pytest.fixture(scope="module")
def results(verification):
    return {result.id: result for result in verification.claims}


@pytest.mark.parametrize("id", suite())
def test_claim(results, id):
    result = results[id]
    assert result.verdict == ("refuted" if id in REFUTED else "proved"), result.reason
    assert result.scope == ("instance" if id in REFUTED | INSTANCES else "all")
    assert result.statement
    assert result.source
    if id in REFUTED:
        assert result.counterexample
        assert result.values, "edra_core replays each counterexample"
        assert results[result.repair].verdict == "proved"
        assert "repair" in result.note
    elif result.hypotheses:
        assert all(result.witness.values.get(size, 2) >= 2 for size in "nmT")
        assert [h.name for h in result.hypotheses if not h.needed] == []


def test_the_lock_is_that_of_these_claims(verification):
    assert verification.changes == ()


def test_the_first_lock_of_the_whole_suite_still_holds(results):
    locked = read_lock(LOCK.parent / "tests/stored/version-1-suite/claims.lock", {})
    assert (
        list(changes(locked, {key: results[key.removeprefix("edra:")] for key in locked}, ())) == []
    )


def test_no_claim_gets_a_warning(results):
    assert {id: result.warnings for id, result in results.items() if result.warnings} == {}


def test_optima_of_98(results):
    optima = ["101/5", "5989/21", "24029/9", "701264/33", "6091595/39", "3288473/3"]
    assert results["aggravated.best-case"].values == {
        str(n): Fraction(x) for n, x in zip(range(5, 16, 2), optima, strict=True)
    }


def test_farkas_multipliers(results):
    assert results["pater.infeasible"].values["multipliers"] == (1, 2, 2, 1)


def test_the_printed_start_makes_no_error_and_its_mirror_twelve(results):
    assert list(results["theorem-1.example-as-printed"].values.values()) == [12, 0, 12]


def test_79_as_printed_fails_on_a_consistent_matrix_that_the_repair_learns(results):
    found = results["theorem-2.delta-as-printed"].counterexample.values
    matrix = Matrix(found["a"])
    assert str(matrix) == "WLWeeLL eWLWeLL eeWLWLL eeeWLLe"
    assert stratify(matrix).consistent
    order = [row - 1 for row in found["r"]]
    literal = learn(matrix, Rule("l/(w+1)", demote="all"), order=order)
    assert (literal.errors, list(literal.final)) == (64, found["θ"][-1])
    assert learn(matrix, RULES["calibrated"]).converged


def test_fact_6_fails_for_a_promotion_of_zero_at_four_constraints(results):
    (nonzero,) = (h for h in results["fact-6"].hypotheses if h.name == "promotion ≠ 0")
    assert nonzero.counterexample.values["n"] == 4
    assert min(nonzero.counterexample.values["q"]) == 0


def test_the_standard_update_cycles(results):
    assert results["perceptron.standard-update"].values["predictions"] == ["AA", "AB"] * 3


def test_dependencies_come_from_the_proofs(results):
    for id in ("falling-sum", "theorem-2.delta"):
        assert "fact-2.sum" in results[id].depends_on
    assert "weighted-sum" in results["theorem-3"].depends_on
    assert results["fact-2"].depends_on == ("floor.any-promotion",)
    assert "cauchy-schwarz" in results["perceptron.lower"].depends_on
    assert results["perceptron.bound"].depends_on == ("perceptron.lower", "perceptron.upper")
    assert results["pater.infeasible"].depends_on == ()


def test_sympy_confirms_each_algebra_claim(results):
    for id, result in results.items():
        assert ("SymPy reduces to 0" in result.values) == id.startswith("algebra.")


@pytest.mark.parametrize("claim", suite().values(), ids=lambda claim: claim.id)
def test_the_words_leave_out_neither_consistent_nor_undominated(claim):
    if "consistent" in claim.given:
        assert "consistent" in claim.statement
    one_l = {"one L a row", "diagonal", "aggravated", "matrix (93)", "pooled chain"}
    if "updates" in claim.given and one_l.isdisjoint(claim.given):
        assert "undominated" in claim.statement


def test_readings_follow_from_the_definitions_that_a_claim_uses(results):
    assert any("(9)" in text for text in results["theorem-2.delta-as-printed"].readings)
    assert any("(26)" in text for text in results["theorem-1.example-as-printed"].readings)
    assert results["cauchy-schwarz"].readings == ()


def test_only_a_verdict_that_another_reading_would_change_is_marked(results):
    assert {id for id, result in results.items() if result.disputable} == {
        "consistency.all-e",
        "stratified.differs",
        "stratified.implied",
        "theorem-1.example-as-printed",
    }


def test_on_the_mirror_image_of_26_the_printed_start_makes_twelve_errors():
    mirrored = Matrix(["eeLW", "eLWe", "LWee"])
    assert learn(mirrored, RULES["demotion"], start=[4, 3, 2, 1]).errors == 12


def test_the_statement_says_what_is_an_integer(results):
    assert results["aggravated.equations"].formal[0] == "for all integer a, m, n, α; real q"
