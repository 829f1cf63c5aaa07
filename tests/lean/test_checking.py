"""Lean's word on right, tampered, hostile and random certificates. One project serves them all."""

import re

import pytest

import proofs.checker
from proofs.lean import check
from proofs.lean.names import KEYWORDS
from tests.checker import build as b
from tests.lean import samples

SOUND, TAMPERED = samples.tampered()
AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
REASONS = {
    "bad.multiplier": r"Lean's kernel refuses the proof of step 2;",
    "bad.product": r"Lean's kernel refuses the proof of step 0;",
    "bad.clause": r"step 0: line \d+ of its proof",
    "bad.hypothesis": "Lean's kernel refuses the last step as a proof of the statement",
    "bad.conclusion": "Lean's kernel refuses the last step as a proof of the statement",
    "bad.witness": "Lean's kernel refuses the model as a witness",
    "bad.refutation": "Lean's kernel refuses the model as a counterexample",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lean")


@pytest.fixture(scope="module")
def verdicts(folder, lake):
    randoms = filter(None, map(samples.random_refutation, [*range(12), 48]))
    documents = [*TAMPERED.values(), SOUND, *samples.hostile(), *randoms]
    closed = b.Def("closed", (), b.FALSE)
    documents += [b.refutation(closed(), id=id) for id in ("aux.one", "con", "unproved")]
    return check(samples.write_all(folder / "in", documents), folder / "out").claims


def test_each_true_claim_is_accepted_beside_the_others(verdicts):
    true = [each for each in verdicts if each.id not in TAMPERED]
    assert len(true) > 12
    assert [(each.id, each.reason) for each in true if not each.accepted] == []
    assert all(each.axioms and AXIOMS.issuperset(each.axioms) for each in true)
    assert len({each.theorem for each in true}) == len(true)


@pytest.mark.parametrize("id", TAMPERED)
def test_lean_rejects_a_tampered_certificate(id, verdicts):
    (verdict,) = [each for each in verdicts if each.id == id]
    assert (verdict.status, verdict.accepted, verdict.theorem) == ("rejected", False, None)
    assert re.match(REASONS[id], verdict.reason), verdict.reason


def test_the_checker_agrees(tmp_path):
    documents = [SOUND, *TAMPERED.values()]
    results = proofs.checker.check(samples.write_all(tmp_path, documents)).certificates
    assert [each.status for each in results] == ["valid"] + ["invalid"] * len(TAMPERED)


def test_lake_alone_fails_on_the_rejected_and_prints_the_axioms_of_the_others(
    verdicts, folder, lake
):
    built = lake(folder / "out", "build")
    assert built.returncode != 0
    assert "NOT PROVED Unproved.bad_multiplier: no theorem" in built.stdout
    assert "NOT PROVED Statement.bad_multiplier: no theorem" in built.stdout
    assert "Statement.closed" not in built.stdout
    assert "proved Statement.squares from [" in built.stdout
    assert "proved Statement.squares.witness from [" in built.stdout


def test_every_keyword_of_lean_is_known(verdicts, folder, lake):
    (folder / "out" / "keywords.lean").write_text(
        "import Words\nimport Proofs.Load\nopen Lean in\n#eval show CoreM Unit from do\n"
        "  for token in (Parser.getTokenTable (← getEnv)).values do IO.println token\n",
        "utf-8",
    )
    tokens = lake(folder / "out", "env", "lean", "keywords.lean").stdout.split()
    assert "theorem" in tokens
    assert {token for token in tokens if re.fullmatch(r"[^\W\d]\w+", token)} <= KEYWORDS
