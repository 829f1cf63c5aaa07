"""What surrounds the checker of audit certificates: the lock, and embedded theorems."""

import pytest

import proofs.checker.audit
from tests.checker.build import FALSE, IMPLIES, TRUE, one_step, refutation, sum_of_squares


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    """An audit whose statement is the hash of its embedded theorem."""

    def check(document, check_theorem, data):
        return check_theorem(document["theorem"])

    monkeypatch.setattr(proofs.checker.audit, "check", check)


def audit(theorem, name="mine"):
    fields = {"format": "edra-certificate", "version": 1, "kind": "audit-converges"}
    return fields | {"id": name, "theorem": theorem}


def test_an_embedded_theorem_is_checked_in_full(judge, refusal):
    result = judge(audit(sum_of_squares()))
    assert (result.valid, result.statement) == (True, judge(sum_of_squares()).hash)
    assert "does not follow" in refusal(audit(one_step(IMPLIES(TRUE, FALSE))))
    assert "vacuous" in refusal(audit(sum_of_squares() | {"model": []}))
    assert "must be a theorem" in refusal(audit(refutation(FALSE)))
    assert "version" in refusal(audit(sum_of_squares() | {"version": 2}))
    assert "JSON object" in refusal(audit(None))


def test_an_audit_is_not_looked_up_and_may_not_take_a_locked_id(edra, write, refusal):
    claims = {"fact-6": {"verdict": "proved", "hash": "0"}}
    lock = write({"format": "edra-lock", "version": 1, "claims": claims}, "claims.lock")
    assert "locked claim" in refusal(audit(sum_of_squares(), "fact-6"), lock=lock)
    outcome = edra("check", write(audit(sum_of_squares())), "--lock", lock)
    assert outcome.code == 0
    assert "not looked up in the lock" in outcome.out
