import os
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import pytest

from proofs import Claim, load_claims, require
from proofs.claims import CLAIMS
from proofs.cli.interrupts import stopping_on_interrupt
from proofs.language.sizes import n
from proofs.suite.decide import decide
from proofs.tactics import Prover

EXAMPLE = Path(__file__).parents[2] / "examples/my_claims.py"
KEYS = (
    "id source statement verdict expected scope depends_on hypotheses witness counterexample values"
)


def test_verify_prints_a_table_and_a_summary(edra):
    outcome = edra("verify", "consistency")
    assert outcome.code == 0
    assert outcome.out.split()[:5] == ["Claim", "Source", "Verdict", "Scope", "Time"]
    assert outcome.out.endswith(
        "4 proved for every size, 1 refuted (1 on a reading); all as expected.\n"
    )


def test_verify_json_has_the_promised_keys_and_exact_numbers(edra):
    found = edra("verify", "pater.infeasible", "--json").json
    assert (found["schema"], found["ok"]) == (1, True)
    (claim,) = found["claims"]
    assert claim.keys() >= set(KEYS.split())
    assert claim["values"] == {"multipliers": ["1", "2", "2", "1"]}


@pytest.mark.parametrize("name", ["error-counts", "error-counts.*"])
def test_an_id_selects_those_below_it(edra, name):
    ids = [claim["id"] for claim in edra("verify", name, "--json").json["claims"]]
    assert ids == ["error-counts", "error-counts.winner"]


def test_one_claim_proves_only_what_it_needs():
    prover = Prover()
    decide(CLAIMS["theorem-1"], prover)
    proved = {lemma.id for lemma in prover.theorems if isinstance(lemma, Claim)}
    floors = {"fact-2", "floor.any-promotion"}
    assert proved == {"theorem-1", "theorem-1.demotions", "error-counts", *floors}


@pytest.mark.parametrize(
    ("command", "typed", "nearest"),
    [
        ("verify", "fact6", "fact-6"),
        ("show", "Theorem-1", "theorem-1"),
        ("verify", "patter", "pater"),
        ("show", "pater", "pater.infeasible"),
    ],
)
def test_a_mistyped_id_suggests_the_nearest(edra, command, typed, nearest):
    outcome = edra(command, typed)
    assert (outcome.code, outcome.out) == (2, "")
    assert nearest in outcome.err.partition("did you mean")[2]


def test_undecided_exits_3(edra):
    outcome = edra("verify", "spread", "--limit", 10)
    assert outcome.code == 3
    assert "UNDECIDED" in outcome.out


def test_show_gives_the_fault_and_the_repair(edra):
    out = " ".join(edra("show", "theorem-2.delta-as-printed").out.split())
    for part in (
        "REFUTED",
        "row 4 e e e W L L e",
        "undominated loser-preferrers",
        "bound (80): 63",
    ):
        assert part in out
    assert "edra show theorem-2.delta " in out


def test_show_gives_hypotheses_steps_and_readings(edra):
    found = edra("show", "pater.inequalities", "--json").json
    assert [h["needed"] for h in found["hypotheses"]] == [True, True]
    assert found["depends_on"] == ["pater.unique-ranking"]
    assert found["steps"][0]["name"] == "(84), for this matrix"
    assert "Matrix (42) is read as" in edra("show", "pater.inequalities").out


def test_the_example_is_short_and_gets_certificates_and_a_lock(edra, tmp_path):
    assert len(EXAMPLE.read_text(encoding="utf-8").splitlines()) < 40
    lock = ("--lock", tmp_path / "lock")
    options = ("--certificates", tmp_path / "proofs", *lock, "--update-lock", "--json")
    proved, refuted = edra("verify", "--claims", EXAMPLE, *options).json["claims"]
    assert (proved["verdict"], proved["scope"]) == ("proved", "all")
    assert "falling-sum" in proved["depends_on"]
    assert refuted["counterexample"]["T"] >= refuted["counterexample"]["n"]
    assert edra("check", tmp_path / "proofs", *lock).code == 0


@pytest.mark.parametrize("claim", load_claims(EXAMPLE), ids=lambda claim: claim.id)
def test_own_claims_are_pytest_cases(claim):
    assert require(claim).verdict == claim.expected


def test_a_false_claim_fails_with_its_counterexample():
    with pytest.raises(AssertionError, match=r"Counterexample\s+n = 3"):
        require(Claim(id="small", then=n < 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = (", "line 2: SyntaxError"),
        ("x = 1 / 0", "line 2: ZeroDivisionError"),
        ("raise SystemExit(0)", "line 2: SystemExit"),
        ("c = Claim(id='c', then=n > 0.5)", "line 2: 0.5 is not an exact number"),
        ("c = Claim(id='c', then=0 < n < 5)", "line 2: a formula has no truth value"),
        ("c = Claim(id='c', then=True)", "line 2: c: 'then' is not a formula"),
        ("c = Claim(id='c', given=[n > 1], then=n > 0)", "`given` maps names"),
        ("c = Claim(id='c', then=n > 0, readings='one')", "`readings` is a tuple"),
        ("c = Claim(id='../c', then=n > 0)", "is no claim id"),
        ("c = Claim(id='c', then=Real('n') > n)", "two different things are named n"),
        ("c = Claim(id='c', then=Real('1 ∨ x') > n)", "is no name"),
        ("c = [Claim(id='c', then=n > k) for k in (0, -1)]", "two claims have the id c"),
        ("c = Claim(id='c', then=n > 0, proof=lambda p: oops)", "line 2: NameError"),
        (
            "c = THEOREMS['theorem1']",
            "line 2: there is no claim 'theorem1'; did you mean theorem-1",
        ),
        ("c = THEOREMS['fact-2']", "has no claim"),
    ],
)
def test_a_faulty_claims_file_gets_one_message(edra, tmp_path, text, message):
    file = tmp_path / "mine.py"
    file.write_text(f"from proofs.vocabulary import *\n{text}\n", encoding="utf-8")
    outcome = edra("verify", "--claims", file)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_claim_that_no_variable_holds_is_verified_too(edra, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "from proofs.vocabulary import *\n"
        "c = Claim(id='false', then=n > 1)\n"
        "c = Claim(id='true', then=2**n == 2**n)\n"
        "Claim(id='bare', then=Real('x') ** 2 >= 0)\n"
    )
    outcome = edra("verify", "--claims", file, "--json")
    verdicts = {claim["id"]: claim["verdict"] for claim in outcome.json["claims"]}
    assert verdicts == {"false": "refuted", "true": "proved", "bare": "proved"}
    assert outcome.code == 1


def test_a_repeated_option_is_refused(edra):
    outcome = edra("verify", "spread", "--seed", "1", "--seed=2")
    assert (outcome.code, outcome.out) == (2, "")
    assert "--seed is given twice" in outcome.err


def test_the_version(edra):
    assert edra("--version").out == f"edra {version('edra')}\n"


def test_an_undecided_rule_keeps_no_old_certificate(edra, tmp_path):
    assert edra("rule", "--promote", "0", "--certificates", tmp_path).code == 0
    assert edra("rule", "--promote", "0" + "*l" * 40, "--certificates", tmp_path).code == 3
    assert list(tmp_path.iterdir()) == []


def test_a_closed_output_is_no_finding():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-c", "from proofs.cli import main; main()", "run", "pater"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_what_a_claims_file_prints_stays_out_of_the_json(edra, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("from proofs.vocabulary import *\nprint('hi')\nc = Claim(id='c', then=n > 0)")
    assert edra("verify", "--claims", file, "--json").json["ok"] is True


def test_an_interrupt_that_lands_in_a_finaliser_still_stops_the_command():
    class Finalised:
        def __del__(self):
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(1)

    finished = []

    def command():
        with stopping_on_interrupt():
            Finalised()
            for _ in range(1000):
                time.sleep(0.01)
            finished.append(True)

    with pytest.raises(SystemExit, match="130"):
        command()
    assert not finished
