"""The project that `edra lean` writes. Nothing here needs Lean."""

import copy
import json
import random
import re
from pathlib import Path

import pytest

from proofs.lean import check
from tests.checker import build as b
from tests.lean import samples

ROOT = Path(__file__).parents[2]
SOUND, _ = samples.tampered()
k = b.var(0)


@pytest.fixture
def written(tmp_path):
    def write(*documents):
        folder = samples.write_all(tmp_path / "in", documents)
        return check(folder, tmp_path / "out", write_only=True).claims

    return write


def test_the_pages_show_fact_6_as_it_is_written(edra, tmp_path):
    edra("verify", "fact-6", "--certificates", tmp_path / "in")
    outcome = edra("lean", tmp_path / "in", "--out", tmp_path / "out", "--write-only", "--json")
    claims = {claim["id"]: claim for claim in outcome.json["claims"]}
    assert (outcome.code, claims["fact-6"]["status"]) == (0, "written")
    assert not any(claim["accepted"] for claim in claims.values())
    text = Path(claims["fact-6"]["file"]).read_text("utf-8")
    assert "/-- the entry prefers the winner -/\ndef W (entry : ℤ) : Prop :=" in text
    for page in "README.md", "docs/trust.md", "docs/lean.md":
        shown = re.findall(r"^```lean\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)
        assert shown
        assert all(block in text for block in shown), page


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (b.LT(b.MUL(b.n, b.SUB(b.n, 1)), b.MUL(b.j, b.j)), "n * (n - 1) < j ^ 2"),
        (b.LT(b.ADD(b.n, 1), b.MUL(b.x, "1/2")), "n + 1 < x / 2"),
        (b.LT(b.n, b.MUL(b.j, "1/2")), "(n : 𝔽) < j / 2"),
        (b.LT(b.SUB(1, 2), 0), "(1 - 2 : ℤ) < 0"),
        (b.EQ(b.SUB(0, b.SUB(0, b.x)), b.SUB(b.x, -1)), "-(-x) = x - -1"),
        (b.NOT(b.EQ(b.x, b.SUB(b.x, b.SUB(b.y, 1)))), "x ≠ x - (y - 1)"),
        (b.AND(b.ALL(b.n, b.p), b.ALL(b.n, b.p)), "(∀ k below n, p) ∧ ∀ k below n, p"),
        (b.NOT(b.ALL(b.n, b.NOT(b.LT(b.F(k), k)))), "∃ k below n, f k < k"),
        (
            b.LT(b.x, b.ITE(b.p, "1/2", b.ITE(b.p, -1, 0))),
            "x < if p then 1 / 2 else if p then -1 else 0",
        ),
        (b.EQ(b.ITE(b.p, 1, b.x), b.ITE(b.p, 1, 0)), "(if p then 1 else x) = if p then 1 else 0"),
    ],
)
def test_no_needless_bracket_or_cast(written, formula, text):
    (claim,) = written(b.refutation(formula))
    assert claim.file.read_text("utf-8").splitlines()[-1].strip(" ") in (text, text + ")")


def test_a_shared_definition_and_a_shared_step_appear_once(written, tmp_path):
    small = b.Def("small", (b.X,), b.LT(b.x, 1))
    refutations = [b.refutation(small(2), id=id) for id in ("one", "two")]
    written(*refutations, SOUND, SOUND | {"id": "again"})
    text = "".join(file.read_text("utf-8") for file in (tmp_path / "out").rglob("*.lean"))
    assert text.count("def small ") == 1
    solver_steps = sum("proof" in step for step in SOUND["steps"])
    assert solver_steps < text.count("#load Step.") < 2 * solver_steps


def test_no_text_of_a_certificate_gets_out_of_its_comment(written, tmp_path):
    claims = written(*samples.hostile())
    assert [claim.status for claim in claims] == ["written"] * 3
    assert all((tmp_path / "out" / "Statements") in claim.file.parents for claim in claims)
    for file in (tmp_path / "out").rglob("*.lean"):
        text = file.read_text("utf-8")
        code = re.sub(r"/-.*?-/|--[^\n]*", "", text, flags=re.S)
        assert not re.search(r"axiom bad|(?<!«)sorry|#exit|\u202e", code), file
        assert text.count("/-") == text.count("-/")
        assert "\u202e" not in text


@pytest.mark.parametrize("name", ["true", "false", *"ινυıĸſ"])
def test_no_name_passes_for_a_truth_value_or_for_another_letter(written, name):
    symbol, definition = b.Sym(name, 0, "bool"), b.Def(name, (), b.FALSE)
    (claim,) = written(b.refutation(b.OR(symbol(), definition())))
    assert name not in re.findall(r"\w+", claim.file.read_text("utf-8"))


def test_no_comment_of_ours_says_what_is_not_so(written):
    """The denial is true, and a statement is written whether or not Lean then takes its witness."""
    vacuous = b.one_step(b.IMPLIES(b.LT(b.x, b.x), b.FALSE), id="a.vacuous")
    claim, _ = written(b.refutation(b.LT(b.x, 0), id="a.refuted"), vacuous)
    text = claim.file.read_text("utf-8")
    assert "/-- a.refuted. The claim is refuted, so it stands under ¬. -/" in text
    assert "a claim is not vacuous if its hypotheses can hold" in text


def test_a_step_with_no_proof_is_named_with_advice(edra, tmp_path):
    false = b.one_step(b.IMPLIES(b.TRUE, b.LT(b.x, 1)))
    folder = samples.write_all(tmp_path / "in", [false, SOUND])
    outcome = edra("lean", folder, "--out", tmp_path / "out", "--write-only")
    assert outcome.code == 3
    assert "no explicit proof was found for step 0; split it" in outcome.out
    assert "1 written, 0 rejected, 1 undecided." in outcome.out
    assert "Theorem.claim" not in (tmp_path / "out" / "Theorems.lean").read_text("utf-8")


def test_released_certificates_get_their_proofs_on_the_way(tmp_path):
    report = check(ROOT / "tests/stored/version-1", tmp_path, write_only=True)
    assert report.ok
    assert sorted(claim.id for claim in report.claims if not claim.id.startswith("audit.")) == [
        "cauchy-schwarz",
        "consistency.all-e",
        "fact-6.blocks",
        "falling-sum",  # embedded in audit.demotion.json
        "pater.infeasible",
    ]
    assert report.skipped == ()


def test_a_model_past_the_limits_is_refused_before_lean_would_try_it(written, monkeypatch):
    monkeypatch.setattr("proofs.checker.limits.WORK", 20_000)
    (claim,) = written(b.refutation(b.NOT(b.ALL(10**12, b.GE(k, 0)))))
    assert (claim.status, "limit" in claim.reason) == ("rejected", True)


def test_bad_paths(edra, tmp_path):
    folder = samples.write_all(tmp_path / "in", [SOUND])
    for certificates, out, message in [
        (tmp_path / "none", tmp_path / "out", "cannot read"),
        (folder, folder, "did not write; give a new folder"),
        (folder, folder / "000.json", "cannot write"),
    ]:
        outcome = edra("lean", certificates, "--out", out, "--write-only")
        assert (outcome.code, message in outcome.err) == (2, True), outcome.err
    assert sorted(file.name for file in tmp_path.rglob("*")) == ["000.json", "in"]


def test_a_second_run_leaves_no_statement_of_the_first(written, tmp_path):
    (first,) = written(b.one_step(b.IMPLIES(b.TRUE, b.LT(b.x, 1))))
    assert first.file.exists()
    (second,) = written(SOUND)
    assert list(first.file.parent.iterdir()) == [second.file]
    assert not (tmp_path / "out/Statements/Unproved.lean").exists()


def test_a_damaged_certificate_gives_a_verdict_and_no_traceback(written):
    source, damaged = random.Random(0), []
    for _ in range(80):
        document = place = copy.deepcopy(SOUND | {"words": "", "labels": ["", ""], "meanings": {}})
        while True:
            key = source.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if not (isinstance(place[key], dict | list) and place[key] and source.random() < 0.9):
                break
            place = place[key]
        place[key] = source.choice([0, 1, 7, -1, -9, "0", "-2", "1/3", "sum", None, [], {}, True])
        damaged.append(json.loads(json.dumps(document)))
    statuses = [claim.status for claim in written(*damaged)]
    assert len(statuses) == 80
    assert statuses.count("rejected") > 40
