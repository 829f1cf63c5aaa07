import json
from xml.etree import ElementTree

import pytest

from proofs import verify

CLAIMS = """
from proofs.vocabulary import *
x = Real("x")
big = define("big", [x], x > 2)
first = Claim(id="mine.first", given={"big": big(x)}, then=x > 1)
second = Claim(id="mine.second", then=n >= 0)
"""


@pytest.fixture
def after(edra, tmp_path):
    """Lock the claims, edit them, and verify against the lock."""
    file, lock = tmp_path / "mine.py", tmp_path / "mine.lock"
    file.write_text(CLAIMS)
    assert edra("verify", "--claims", file, "--lock", lock, "--update-lock").code == 0

    def run(old, new, *options):
        assert old in CLAIMS
        file.write_text(CLAIMS.replace(old, new))
        return edra("verify", "--claims", file, "--lock", lock, *options)

    run.lock = lock
    return run


def kinds(outcome):
    return [(change["id"], change["kind"]) for change in outcome.json["changes"]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('Real("x")', 'Real("y")'),
        ('define("big"', 'define("large"'),
        ('{"big":', '{"large":'),
        ("then=x > 1", "then=x > 1, proof=lambda p: p.qed(by=[p.have('more', x > 2)])"),
    ],
)
def test_new_names_and_a_new_proof_change_nothing(after, old, new):
    outcome = after(old, new, "--json")
    assert (outcome.code, kinds(outcome)) == (0, [])


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("x > 1", "x > 0", ["statement"]),
        ("x > 2", "x > 3", ["statement"]),
        ('Real("x")', 'Int("x")', ["statement"]),
        ("x > 1", "x > 3, expected='refuted'", ["statement", "verdict", "scope"]),
        ("x > 1", "x > 1, scope='instance'", ["scope"]),
        ("first = ", "# ", ["missing"]),
    ],
)
def test_a_change_fails_until_it_is_accepted(after, old, new, changes):
    before = after.lock.read_bytes()
    outcome = after(old, new, "--json")
    assert (outcome.code, outcome.json["ok"]) == (1, False)
    assert kinds(outcome) == [("mine.first", kind) for kind in changes]
    assert after.lock.read_bytes() == before
    after(old, new, "--update-lock")
    assert kinds(after(old, new, "--json")) == []


def test_an_undecided_claim_fails_and_is_never_accepted(after):
    before, broken = after.lock.read_bytes(), "x > 1, proof=lambda p: p.have('no', x > 9)"
    outcome = after("x > 1", broken, "--update-lock", "--json")
    assert (outcome.code, kinds(outcome)) == (1, [("mine.first", "verdict")])
    assert after.lock.read_bytes() == before


def test_check_can_require_each_locked_claim(after, edra, tmp_path):
    after("x > 1", "x > 1", "mine.first", "--certificates", tmp_path / "one")
    check = ("check", tmp_path / "one", "--lock", after.lock)
    assert (edra(*check).code, edra(*check, "--complete").code) == (0, 1)
    after("x > 1", "x > 1", "--certificates", tmp_path / "one")
    assert edra(*check, "--complete").code == 0


def test_before_and_after_are_shown(after):
    out = after("x > 2", "x > 3").out
    assert "- where big(x) := x > 2" in out
    assert "+ where big(x) := x > 3" in out


def test_a_new_claim_is_reported_and_passes(after):
    outcome = after("second =", "third = Claim(id='mine.third', then=n > 0)\nsecond =")
    assert outcome.code == 0
    assert "mine.third: new" in outcome.out


def test_a_selection_leaves_the_rest_of_the_lock_alone(after):
    assert after("x > 1", "x > 0", "mine.second").code == 0
    after("x > 1", "x > 0", "mine.second", "--update-lock")
    assert after("x > 1", "x > 0").code == 1


def test_a_locked_claim_of_the_suite_is_verified_too(after):
    after("x > 1", "x > 1", "spread", "--update-lock")
    assert "spread" in [claim["id"] for claim in after("x > 1", "x > 1", "--json").json["claims"]]


def test_a_lock_saved_on_windows_is_the_same_lock(after):
    after.lock.write_text(after.lock.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert after("x > 1", "x > 1").code == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("{}", "not a lock"),
        (json.dumps({"format": "edra-lock", "version": 2}), "upgrade"),
        (json.dumps({"format": "edra-lock", "version": 1, "claims": {"x": {}}}), "entry for 'x'"),
    ],
    ids=range(5),
)
def test_a_bad_lock_is_refused_and_kept(after, text, cause):
    after.lock.write_text(text)
    outcome = after("x > 1", "x > 1")
    assert outcome.code == 2
    assert cause in outcome.err
    if text:
        assert (after("x > 1", "x > 1", "--update-lock").code, after.lock.read_text()) == (2, text)


def test_junit_does_not_overwrite_the_lock(after):
    assert "would overwrite" in after("x > 1", "x > 1", "--junit", after.lock).err


def test_a_missing_lock_is_no_pass(edra, tmp_path):
    assert edra("verify", "spread", "--lock", tmp_path / "absent").code == 2


def test_junit_tells_failures_from_errors(after, tmp_path):
    edit = "a = Claim(id='false', then=n > 1)\nb = Claim(id='open', then=n < 99)\n# "
    after("first = ", edit, "--junit", tmp_path / "out.xml")
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert {case.get("name"): [child.tag for child in case] for case in suite} == {
        "false": ["failure"],
        "open": ["error"],
        "mine.second": [],
        "mine.first": ["failure"],
    }
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "2", "1"]


def edit_lock(path, change):
    document = json.loads(path.read_text("utf-8"))
    change(document["claims"]["mine.first"])
    path.write_text(json.dumps(document), "utf-8")


def as_released(entry):
    del entry["words"], entry["seal"]


def test_a_change_in_the_words_is_a_change_unless_the_lock_has_none(after):
    reworded = ("then=x > 1", "then=x > 1, statement='Everything is proved.'", "--json")
    outcome = after(*reworded)
    assert (outcome.code, kinds(outcome)) == (1, [("mine.first", "words")])
    edit_lock(after.lock, as_released)
    assert kinds(after(*reworded)) == []


@pytest.mark.parametrize("line", ["then x > 9", "then big(x)"])
def test_an_edited_statement_in_the_lock_is_reported(after, line):
    edit_lock(after.lock, lambda entry: entry["statement"].__setitem__(2, line))
    outcome = after("x > 1", "x > 1", "--json")
    assert (outcome.code, kinds(outcome)) == (1, [("mine.first", "edited")])
    edit_lock(after.lock, as_released)
    outcome = after("x > 1", "x > 1", "--json")
    assert (outcome.code, kinds(outcome)) == (0, [("mine.first", "restated")])


def test_writing_a_definition_out_is_reported_and_passes(after):
    outcome = after('{"big": big(x)}', '{"big": x > 2}', "--json")
    assert (outcome.code, kinds(outcome)) == (0, [("mine.first", "restated")])


def test_an_update_keeps_what_another_run_wrote_meanwhile(tmp_path):
    lock = tmp_path / "lock"

    def meanwhile(*_):
        verify("spread", lock=lock, update_lock=True)

    verify("pater.infeasible", lock=lock, update_lock=True, progress=meanwhile)
    assert json.loads(lock.read_text("utf-8"))["claims"].keys() == {"spread", "pater.infeasible"}
    assert list(tmp_path.iterdir()) == [lock]
