"""The prover's own certificates are valid, and no longer so once tampered with."""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from proofs.explain import explain
from tests.checker.build import AND, IMPLIES, LE, n, one_step, x, y

STORED = Path(__file__).parents[1] / "stored"
CLAIMS = ["fact-6", "theorem-1", "pater.infeasible", "consistency.all-e"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("real")
    options = ["--certificates", path, "--update-lock", "--lock", path / "claims.lock"]
    program = [sys.executable, "-c", "from proofs.cli import main; main()"]
    subprocess.run([*program, "verify", *CLAIMS, *options], check=True, capture_output=True)
    return path


@pytest.fixture
def real(folder):
    return lambda name: json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def steps(document, rule):
    return [step for step in document["steps"] if step["rule"] == rule]


@pytest.mark.parametrize("name", CLAIMS)
def test_it_is_valid_and_as_locked(judge, real, folder, name):
    result = judge(real(name), lock=folder / "claims.lock")
    assert (result.status, result.locked, result.solver_steps) == ("valid", True, ())


def test_a_truncated_file(refusal, folder):
    assert "truncated" in refusal((folder / "fact-6.json").read_bytes()[:-100])


@pytest.mark.parametrize("position", [0, 20, -2, -1])
def test_a_dropped_step(refusal, real, position):
    document = real("theorem-1")
    del document["steps"][position]
    assert "step" in refusal(document)


def test_dropped_premises(refusal, real):
    document = real("theorem-1")
    max(steps(document, "linear"), key=lambda step: len(step["premises"]))["premises"] = []
    assert "not the position of a premise" in refusal(document)


def lines(document, kind):
    """Each line of that kind, with its proof."""
    proofs = [step["proof"] for step in document["steps"] if "proof" in step]
    return [(line, proof) for proof in proofs for line in proof if line[0] == kind]


def test_a_changed_multiplier_in_a_proof(refusal, real):
    document = real("fact-6")
    row = max(lines(document, "sum"), key=lambda pair: len(pair[0]))[0][1]
    row[0] = str(int(row[0]) * 2)
    assert "do not cancel" in refusal(document)


@pytest.mark.parametrize("kind", ["premise", "goal", "meaning", "sum", "chain"])
def test_a_dropped_clause(refusal, real, kind):
    document = real("fact-6")
    line, proof = lines(document, kind)[-1]
    proof.remove(line)
    assert "its proof" in refusal(document)


def test_a_dropped_hypothesis(refusal, real):
    """In place, so that the last step still has the statement as its formula."""
    document = real("fact-6")
    for root in {document["statement"], document["steps"][-1]["formula"]}:
        document["terms"][document["terms"][root][2]].pop()
    assert "step" in refusal(document)


@pytest.mark.parametrize("change", ["a dropped hypothesis", "a stronger conclusion"])
def test_the_proof_itself_fails_for_a_statement_that_says_more(judge, refusal, change):
    document = explain(one_step(IMPLIES(AND(LE(x, y), LE(y, n)), LE(x, n))))
    assert judge(document).valid
    terms = document["terms"]
    *_, hypotheses, conclusion = terms[document["statement"]]
    if change == "a dropped hypothesis":
        terms[hypotheses].pop()
    else:
        for term in [term for term in terms if term == terms[conclusion]]:
            term[0] = "<"
    assert "of its proof" in refusal(document)


def test_an_altered_conclusion(refusal, real):
    document = real("theorem-1")
    terms = document["terms"]
    *_, hypotheses, conclusion = terms[document["statement"]]
    terms += [["not", None, conclusion], ["implies", None, hypotheses, len(terms)]]
    document["statement"] = len(terms) - 1
    assert "does not prove the statement" in refusal(document)


def test_a_forged_definition(refusal, real, folder):
    document = real("fact-6")
    definitions = {entry[0]: entry for entry in document["definitions"]}
    body = document["terms"][definitions["W"][2]]
    body[2:] = body[:1:-1]  # Its comparison is turned round.
    assert "does not prove the statement" in refusal(document)
    assert "lock has" in refusal(document, lock=folder / "claims.lock")


def test_a_bad_induction(refusal, real):
    document = real("fact-6")
    induction = steps(document, "induct")[0]
    induction["step"] = induction["base"]
    assert "step of the induction" in refusal(document)


def test_a_circular_reference(refusal, real):
    document = real("fact-6")
    step = steps(document, "linear")[-1]
    step["premises"] = [document["steps"].index(step)]
    assert "earlier step" in refusal(document)


def test_a_wrong_multiplier(refusal):
    document = json.loads((STORED / "version-1/pater.infeasible.json").read_bytes())
    multipliers = steps(document, "farkas")[0]["multipliers"]
    multipliers[1] = str(Fraction(multipliers[1]) + 1)
    assert "do not cancel" in refusal(document)


def test_another_valid_proof_under_a_locked_id(judge, refusal, real, folder):
    document = real("pater.infeasible") | {"id": "theorem-1"}
    assert judge(document).valid
    assert "lock has" in refusal(document, lock=folder / "claims.lock")


def test_an_emptied_model(refusal, real):
    assert "vacuous" in refusal(real("fact-6") | {"model": []})
    assert "no counterexample" in refusal(real("consistency.all-e") | {"model": []})


def test_a_refutation_passed_off_as_a_theorem(refusal, real):
    document = real("consistency.all-e") | {"kind": "theorem", "steps": []}
    assert "does not prove the statement" in refusal(document)
