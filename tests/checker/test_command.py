"""`edra check`: exit codes, the lock, the export, and what it may import."""

import json
import re
import subprocess
import sys

import pytest
import z3

import proofs.explain
from edra_core.support.failing import guarded
from proofs.checker import limits
from proofs.checker.__main__ import main
from proofs.explain import explain
from tests.checker.build import FALSE, IMPLIES, TRUE, one_step, sum_of_squares


@pytest.fixture
def lock(write, judge):
    """A lock that holds `squares`, and one claim more."""

    def to_file(verdict="proved"):
        claims = {
            "squares": {"verdict": verdict, "hash": judge(sum_of_squares()).hash},
            "other": {"verdict": "proved", "hash": "0"},
        }
        return write({"format": "edra-lock", "version": 1, "claims": claims}, "claims.lock")

    return to_file


def test_a_valid_certificate_prints_its_statement(edra, write, lock):
    outcome = edra("check", write(sum_of_squares()), "--lock", lock())
    assert outcome.code == 0
    assert "valid  squares  (theorem; 4 missing proofs found and checked; as locked)" in outcome.out
    assert "then sum(n, i ↦ f(i)·f(i)) ≥ n" in outcome.out
    assert "Locked claims with no certificate here: 1 (other)" in outcome.out


def test_two_certificates_with_one_id_are_each_judged(edra, write, lock):
    options = "--lock", lock(), "--json"
    other = write(one_step(IMPLIES(TRUE, TRUE), id="squares"), "certificates/z.json")
    assert edra("check", other.parent).code == 0
    outcome = edra("check", other.parent, *options)
    assert (outcome.code, outcome.json["ok"], outcome.json["missing"]) == (1, False, ["other"])
    first, second = outcome.json["certificates"]
    assert (first["id"], first["valid"], first["locked"]) == ("squares", True, True)
    assert (second["id"], second["valid"], second["statement"]) == ("squares", False, "  true")
    assert "not the one that the lock has" in second["reason"]


def test_the_lock_must_have_the_id_and_the_verdict(refusal, lock):
    assert "not in the lock" in refusal(sum_of_squares() | {"id": "new"}, lock=lock())
    assert "locked verdict is 'refuted'" in refusal(sum_of_squares(), lock=lock("refuted"))


@pytest.mark.parametrize(
    "text",
    [
        b"{",
        b'{"format": "edra-lock", "version": 2, "claims": {}}',
        b'{"format": "edra-lock", "version": 1}',
        b'{"format": "edra-lock", "version": 1, "claims": {"a": {"verdict": "proved"}}}',
    ],
)
def test_a_bad_lock_is_bad_input(edra, write, text):
    outcome = edra("check", write(sum_of_squares()), "--lock", write(text, "bad.lock"), "--json")
    assert (outcome.code, outcome.out) == (2, "")
    assert "bad.lock is not a lock" in outcome.err


def test_nothing_to_check_is_an_error(edra, tmp_path, write):
    empty, absent = edra("check", tmp_path), edra("check", tmp_path / "absent")
    no_lock = edra("check", write(sum_of_squares()), "--lock", tmp_path / "absent")
    assert (empty.code, absent.code, no_lock.code) == (2, 2, 2)
    assert "holds no certificate" in empty.err


def test_a_file_name_cannot_forge_a_line(edra, write):
    folder = write(b"", "certificates/\x1b[2J\nvalid  fact-6\u202e.json").parent
    (folder / "folder.json").mkdir()
    outcome = edra("check", folder)
    assert outcome.code == 1
    assert "0 valid, 2 invalid" in outcome.out
    for line in outcome.out.split("\n"):
        assert line.isprintable()
        assert not line.startswith("valid")


def test_a_step_that_gets_no_proof_is_put_to_z3_and_counted(edra, write, monkeypatch):
    monkeypatch.setattr(proofs.explain, "explain", lambda document, until: document)
    folder = write(sum_of_squares()).parent
    outcome = edra("check", folder)
    assert (outcome.code, "4 steps decided by Z3" in outcome.out) == (0, True)
    assert "Steps with no explicit proof, which rest on Z3: 4." in outcome.out

    monkeypatch.setattr(limits, "SOLVER_UNITS", 1)
    outcome = edra("check", folder, "--json")
    (result,) = outcome.json["certificates"]
    assert (outcome.code, outcome.json["ok"], result["valid"]) == (3, False, False)
    assert (result["solver_steps"], result["proofs_found"]) == (4, 0)
    assert "Z3 did not decide step 0, " in result["reason"]


def test_no_step_is_begun_when_the_time_is_up(edra, write, monkeypatch):
    monkeypatch.setattr(limits, "CERTIFICATE_SECONDS", 0)
    folder = write(sum_of_squares()).parent
    write(b"", "certificates/empty.json")
    outcome = edra("check", folder)
    assert (outcome.code, "0 valid, 1 invalid, 1 undecided" in outcome.out) == (1, True)


def test_the_search_is_not_trusted(refusal, monkeypatch):
    def lying(document, until):
        return document | {"steps": [step | {"proof": [["goal"]]} for step in document["steps"]]}

    monkeypatch.setattr(proofs.explain, "explain", lying)
    assert "does not end in the empty clause" in refusal(one_step(IMPLIES(TRUE, FALSE)))


def test_a_users_claim_and_ours_may_share_an_id(edra, write, judge):
    ours, theirs = sum_of_squares(), one_step(IMPLIES(TRUE, TRUE), id="squares") | {"own": True}
    hashes = {"edra:squares": judge(ours).hash, "squares": judge(theirs).hash}
    claims = {key: {"verdict": "proved", "hash": digest} for key, digest in hashes.items()}
    lock = write({"format": "edra-lock", "version": 1, "claims": claims}, "claims.lock")
    folder, options = write(theirs).parent, ("--lock", lock, "--complete", "--json")
    assert "a user's own claim, not of edra's suite" in edra("check", folder).out
    assert edra("check", folder, *options).json["missing"] == ["edra:squares"]
    write(ours, "certificates/edra.json")
    found = edra("check", folder, *options).json
    assert (found["ok"], [one["own"] for one in found["certificates"]]) == (True, [True, False])
    assert not judge(ours | {"own": True}, lock=lock).valid


def test_another_solver_reads_the_export_which_holds_no_name(edra, write, judge, tmp_path):
    document = sum_of_squares() | {"id": "../hostile"}
    for symbol in document["symbols"]:
        symbol[0] += "|) (assert false) hostile"
    outcome = edra("check", write(document), "--smtlib", tmp_path / "smt", "--json")
    listed = [step["file"] for step in outcome.json["certificates"][0]["smtlib"]]
    assert len(listed) == 5
    assert sorted(listed) == sorted(file.name for file in (tmp_path / "smt").iterdir())
    for name in listed:
        text = (tmp_path / "smt" / name).read_text()
        assert "hostile" not in name + text
        solver = z3.Solver(ctx=z3.Context())
        solver.from_string(text)
        assert solver.check() == z3.unsat


def bare(request, *args):
    """The referee's command, where no package but edra is installed."""
    command = [sys.executable, "-S", "-X", "importtime", "-m", "proofs.checker", *map(str, args)]
    root = request.config.rootpath
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=root)


def test_a_referee_needs_no_package_and_loads_no_learner(request, edra, write, lock):
    options = "--lock", lock(), "--complete"
    folder = write(explain(sum_of_squares())).parent
    done = bare(request, folder)
    assert (done.returncode, done.stdout) == (0, edra("check", folder).out)
    assert done.stdout.endswith("No step needed a solver.\n1 valid, 0 invalid, 0 undecided.\n")
    ours = set(re.findall(r"\| +((?:proofs|edra_core)\.\w+)", done.stderr))
    assert ours == {"proofs.checker", "edra_core.errors", "edra_core.support"}
    done = bare(request, folder, *options, "--json")
    assert (done.returncode, json.loads(done.stdout)["ok"]) == (1, False)
    assert json.loads(done.stdout) == edra("check", folder, *options, "--json").json


def test_with_no_package_missing_proofs_are_found_and_the_rest_is_undecided(request, write):
    done = bare(request, request.config.rootpath / "tests/stored/version-1")
    assert (done.returncode, "No step needed a solver." in done.stdout) == (0, True)
    done = bare(request, write(one_step(IMPLIES(TRUE, FALSE))))
    assert (done.returncode, "run `pip install z3-solver`" in done.stdout) == (3, True)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["absent"], "cannot read absent"),
        ([".", "--complete"], "goes with --lock"),
        ([".", "--lock", "a", "--lock", "b"], "given twice"),
    ],
)
def test_a_referee_is_told_of_bad_input(monkeypatch, capsys, words, why):
    monkeypatch.setattr(sys, "argv", ["checker", *words])
    with pytest.raises(SystemExit, match="2"):
        guarded(main)
    assert why in capsys.readouterr().err
