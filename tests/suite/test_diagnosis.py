"""A referee's files: true results are proved, and a planted error is found where it is."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from proofs import Claim, show, verify
from proofs import vocabulary as v
from proofs.checker import check
from proofs.suite.failures import Diagnosis
from proofs.tactics import Prover, StepFailed
from proofs.vocabulary import THEOREMS, And, T, forall, n, total
from tests.suite.planting import planted

PAPERS = Path(__file__).with_name("papers")
EXPECTED = json.loads((PAPERS / "expected.json").read_text("utf-8"))
PROVER = Prover()
x, y, t, f = v.Real("x"), v.Real("y"), v.Int("t"), v.Function("f")


def result(**fields):
    return verify(claims=[Claim(id="mine", **fields)]).claims[0]


def failed_step(claim):
    """Without the search for a counterexample to the claim, which takes seconds if it is true."""
    with pytest.raises(StepFailed) as failed:
        PROVER.prove(claim)
    return Diagnosis(failed.value.failure, claim, PROVER.effort).failed_step(None)


@pytest.mark.parametrize(("name", "wanted"), EXPECTED.items(), ids=EXPECTED)
def test_each_case(name, wanted):
    claims = {claim.id: claim for claim in verify(claims=PAPERS / name).claims}
    assert {id: claim.verdict for id, claim in claims.items()} == wanted["verdicts"]
    for id, step in wanted.get("false_step", {}).items():
        assert (claims[id].failed_step.name, claims[id].failed_step.false) == (step, True)
    if name != "irrational_witness.py":
        assert not any(claim.warnings for claim in claims.values())


@pytest.mark.parametrize("name", ["experts", "regret", "series"])
def test_results_from_textbooks_are_proved_as_printed(name):
    found = verify(claims=PAPERS / f"{name}.py")
    assert {(x.verdict, x.scope, x.warnings) for x in found.claims} == {("proved", "all", ())}


def test_the_checker_reads_quotients_and_extremes(tmp_path):
    files = [PAPERS / f"{name}.py" for name in ("quotients_in_a_sum", "extremes")]
    verify(claims=files, certificates=tmp_path)
    verify(claims=[Claim(id="false", then=1 / x + 1 / y < 3 / (x + y))], certificates=tmp_path)
    report = check(tmp_path)
    assert [(one.status, one.solver_steps) for one in report.certificates] == [("valid", ())] * 5
    assert "T/(T + 1)" in report.certificates[-1].statement


PLANTED = {
    "error-counts": "no W is an L",
    "fact-2.sum": "(77), in closed form",
    "theorem-1": "(74d)",
    "theorem-1.demotions": "error t makes l demotions",
    "theorem-2.strict": "each promotion is above 0",
    "weighted-sum.rows": "so the weighted sum falls at each error",
    "pater.infeasible": "(103)",
    "pater.threshold": "a weighted sum of the rows is absurd",
    "consistency.error": "by definition",
    "consistency.refinements": "they follow its order",
    "fact-6.blocks": "an L there would have no W above it",
    "fact-6.multi-l": "the entry at a demoted L is −α",
    "fact-7": "(91b), (91c): the counts only grow, and that of row r(s) does",
    "perceptron.progress": "(9): the margin",
    "perceptron.lower": "(10): square both sides",
    "perceptron.upper": "(16)",
    "perceptron.bound": "(18): solve for T",
    "perceptron.margin-needs-a-rival": "each term is 0",
    "fusion.sound": "so the fusion is satisfied",
    "rcd.sound": "so each of its rows has a W that was placed before",
    "rcd.depth": "add up",
    "rcd.failure": "so they are stuck",
}


@pytest.mark.parametrize(("id", "name"), PLANTED.items(), ids=PLANTED)
def test_an_error_in_a_proof_of_the_suite_is_named(id, name, monkeypatch):
    step = failed_step(planted(THEOREMS[id], name, monkeypatch))
    assert (step.name, step.false) == (name, True)


def test_both_sides_are_given_in_small_whole_numbers():
    def proof(proof):
        return proof.induct("odd numbers", total(t, lambda s: 2 * s + 1) == t, on=t, upto=T).at(T)

    claim = Claim(id="mine", then=total(T, lambda s: 2 * s + 1) == T, proof=proof)
    for found in (verify(claims=[claim]).claims[0], show("mine", claims=[claim])):
        step = found.as_json()["failed_step"]
        assert (found.verdict, step["case"], step["values"]) == (
            "refuted",
            "step",
            {"T": 2, "t": 1},
        )
        assert [side["value"] for side in step["sides"]] == ["4", "2"]


def test_a_false_step_is_found_behind_one_that_is_only_unproved():
    def proof(proof):
        proof.have("true", f(0) > 0)
        proof.have("false", f(0) >= 1, by=proof.hypotheses)
        return proof.qed()

    step = result(given={"h": forall(n, lambda k: f(k) > 0)}, then=n > 0, proof=proof).failed_step
    assert (step.name, step.false) == ("false", True)
    assert 0 < step.values["f"][0] < 1
    assert "“true”" in step.advice


def test_a_false_step_in_a_cited_lemma_is_named():
    @v.lemma(x > 0, then=x * x >= x)
    def squares_grow(proof):
        return proof.have("grows", x * x >= x)

    found = result(then=n >= 1, proof=lambda proof: proof.qed(by=[squares_grow]))
    assert (found.failed_step.name, found.failed_step.false) == ("grows", True)
    assert "of squares_grow" in found.reason


def test_a_true_step_is_told_what_it_seems_to_lack():
    runs = forall(T, lambda t: f(t + 1) == 2 * f(t) + x * x)
    claim = Claim(id="mine", given={"start": f(0) == 1, "runs": runs}, then=f(T) * y * y >= y * y,
                  proof=lambda proof: proof.qed(by=[runs]))  # fmt: skip
    step = failed_step(claim)
    assert (step.false, step.values) == (False, {})
    assert "seems to lack f(T) ≥ 1," in step.advice
    assert "no values that were tried" in step.summary


def test_a_counterexample_with_no_inputs_is_sought_further():
    found = result(then=total(T, lambda s: 1 / (s + 1)) <= 4)
    assert found.verdict == "refuted"


ROOTS = {"roots": forall(T + 1, lambda t: And(f(t) >= 0, f(t) ** 2 == t))}


def test_a_small_witness_says_how_far_it_reaches():
    found = result(given=ROOTS, then=f(0) >= 0)
    assert (found.verdict, found.scope) == ("proved", "all")
    assert "reaches only T = 1" in found.warnings[0]


def test_hypotheses_that_only_a_small_size_can_meet_lower_the_scope():
    given = {"h": And(forall(T, lambda t: f(t) >= 1), total(T, f) <= 1)}
    found = result(given=given, then=total(T, f) < 2)
    assert (found.verdict, found.scope) == ("proved", "instance")
    assert "even in real numbers" in found.warnings[0]


def test_a_given_witness_is_used_or_refused_with_the_reason():
    used = result(given={"h": total(T, f) > x}, then=T >= 0, witness={"T": 1, "f": [7], "x": "1/3"})
    assert (used.witness.values["x"], used.warnings) == (Fraction(1, 3), ())
    found = result(given=ROOTS, then=f(0) >= 0, witness={"T": 2})
    assert "not used: no values were found for the rest" in found.warnings[1]


def test_a_search_that_never_ends_is_a_failed_step():
    row, column = v.Function("row", 1, "int"), v.Function("column", 1, "int")
    given = {"1": forall(n, lambda k: row(k) < v.m), "2": forall(v.m, lambda i: column(i) < n)}
    assert result(given=given, then=forall(n, lambda k: f(k) > 0)).verdict == "refuted"


def test_an_empty_sum_divides_by_nothing():
    shares = total(T, lambda t: f(t) / total(T, f))
    found = result(given={"positive": forall(T, lambda t: f(t) > 0)}, then=shares <= 1)
    assert (found.verdict, found.warnings) == ("proved", ())


def test_a_maximum_inside_a_sum_is_at_least_each_entry():
    below = total(n, lambda k: f(k) * x) <= total(n, lambda k: v.maximum(n, f) * x)
    assert result(given={"sign": x >= 0}, then=below).verdict == "proved"
