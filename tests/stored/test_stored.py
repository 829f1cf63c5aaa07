"""What users stored with a release still opens. The files beside this one are never regenerated."""

from pathlib import Path

from proofs import verify
from proofs.checker import check

FIRST = Path(__file__).parent / "version-1"


def test_certificates_of_version_1_are_valid():
    report = check(FIRST, lock=FIRST / "claims.lock")
    assert (report.ok, len(report.certificates), report.missing) == (True, 8, ())


def test_the_later_kinds_of_audit_certificate_are_valid():
    report = check(FIRST.with_name("audit-methods"))
    said = {one.file.stem: one.statement for one in report.certificates if one.valid}
    expected = {
        "blocks": "in blocks, 8 of weight 0, which has 204 columns",
        "ceilings": "by ceilings, after at most",
        "endless": "errs for ever in some order",
        "factorial": "by demote-all.factorial, after at most 23 errors",
        "fair": "although it keeps feeding every row",
        "fusions": "on the 22 × 23 matrix",
        "ladder": "800003 columns",
        "weights": "by weighted-sum, after at most 140 errors; the most errors of any order are 28",
    }
    assert {name: words in said[name] for name, words in expected.items()} == dict.fromkeys(
        said, True
    )


def test_certificates_with_quotients_are_valid_and_marked_as_a_users_own():
    folder = FIRST.with_name("quotients-1")
    report = check(folder, lock=folder / "claims.lock")
    assert (report.ok, [one.own for one in report.certificates]) == (True, [True])
    papers = FIRST.parents[1] / "suite/papers"
    assert (
        verify(claims=papers / "quotients_in_a_sum.py", lock=folder / "claims.lock").changes == ()
    )


def test_a_lock_of_version_1_still_holds():
    ids = ["cauchy-schwarz", "pater.infeasible", "consistency.all-e", "fact-6.blocks"]
    found = verify(ids, lock=FIRST / "claims.lock")
    assert (found.ok, found.changes) == (True, ())


def test_explicit_proofs_are_valid_with_no_solver():
    results = check(FIRST.with_name("explicit-1")).certificates
    assert [(one.status, one.solver_steps) for one in results] == [("valid", ())] * 5


def test_audit_certificates_of_version_2_are_valid():
    said = {
        x.file.stem: x.statement for x in check(FIRST.with_name("audit-2")).certificates if x.valid
    }
    expected = {
        "edcd": "Error-Driven Constraint Demotion converges in every order, by edcd.floors",
        "given": "and its given rows WeeeL is consistent",
        "lasso": "although it keeps feeding every row",
        "noise": "never converges, whatever noise and plasticities it has",
        "own": "the mean number of trials before convergence is at most",
    }
    assert [name for name, words in expected.items() if words not in said[name]] == []
    assert "with its own losers" in said["own"]
