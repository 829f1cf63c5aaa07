"""The statements that `edra lean` writes about data. Nothing here needs Lean."""

import re
from pathlib import Path

import pytest

from proofs.checker.data import Names
from proofs.lean import check
from tests.lean import samples
from tests.lean.verdicts import BASIS, EDCD, STORED, changed

ROOT = Path(__file__).parents[2]
DEVOICING = ROOT / "examples/devoicing.txt"


@pytest.fixture
def written(tmp_path):
    def write(document, **options):
        folder = samples.write_all(tmp_path / "in", [document])
        return check(folder, tmp_path / "out", write_only=True, **options)

    return write


def test_the_page_shows_what_is_written(edra, tmp_path):
    for command in "rankings", "audit", "typology":
        edra(command, DEVOICING, "--certificates", tmp_path / "in")
    options = "--out", tmp_path / "out", "--data", DEVOICING, "--write-only", "--json"
    outcome = edra("lean", tmp_path / "in", *options)
    assert (outcome.code, outcome.json["skipped"]) == (0, [])
    files = {claim["file"] for claim in outcome.json["claims"]}
    text = "".join(Path(file).read_text("utf-8") for file in files)
    page = (ROOT / "docs/lean-data.md").read_text("utf-8")
    shown = re.findall(r"^```lean\n(.*?)^```", page, re.M | re.S)
    assert (len(files), len(shown) > 0) == (3, True)
    assert [part for block in shown for part in block.split("\n\n") if part not in text] == []


def test_other_data_are_refused(edra, tmp_path):
    edra("rankings", DEVOICING, "--certificates", tmp_path / "in")
    options = "--out", tmp_path / "out", "--data", "pater", "--write-only"
    outcome = edra("lean", tmp_path / "in", *options)
    assert (outcome.code, "it is about other data" in outcome.out) == (1, True)
    outcome = edra("lean", STORED / "version-1/cauchy-schwarz.json", *options)
    assert (outcome.code, "is about data" in outcome.err) == (2, True)


@pytest.mark.parametrize("folder", ["audit-2", "audit-methods", "rankings-1", "typology-1"])
def test_each_stored_certificate_is_written_whole(tmp_path, folder):
    report = check(STORED / folder, tmp_path, write_only=True)
    left = {claim.kind for claim in report.claims if claim.status != "written"}
    assert left <= {"audit-ladder"}
    assert {claim.certificate for claim in report.claims} == set((STORED / folder).iterdir())


def test_evidence_past_a_limit_is_undecided_and_fails_the_referees_check(
    written, tmp_path, monkeypatch
):
    monkeypatch.setattr("proofs.lean.data.searches.MOST_VECTORS", 5)
    report = written(EDCD)
    (left,) = [claim for claim in report.claims if claim.status != "written"]
    assert (left.id, left.status, report.ok) == ("audit.edcd.fewest", "undecided", False)
    assert "vectors, and Lean is given at most 5" in left.reason
    assert report.skipped == (left.certificate,)
    assert "audit_edcd_fewest" in (tmp_path / "out/Statements/Unproved.lean").read_text("utf-8")


def test_a_part_that_lean_does_not_know_is_named(written):
    last = written(changed(BASIS, weights=[1, 2])).claims[-1]
    assert (last.status, last.reason) == (
        "undecided",
        "its key 'weights' is not among the theorems",
    )


def test_any_name_stays_a_name(written):
    names = ["data", "a\nb", samples.ATTACK, "data'", ""]
    data = Names(BASIS["matrix"], names, [samples.ATTACK] * 10, assumptions=[samples.ATTACK])
    text = written(BASIS, data=data).claims[0].file.read_text("utf-8")
    defined = re.findall(r"^def «([^»\n]+)» : Fin 5 := \d$", text, re.M)
    assert (len(set(defined)), defined[0], defined[3]) == (5, "data''", "data'")
    assert "axiom" not in re.sub(r"«[^»]*»|/-.*?-/|--[^\n]*", "", text, flags=re.S)
    assert "\u202e" not in text


def test_the_output_says_what_is_assumed(edra, tmp_path):
    data = ROOT / "examples/variation.txt"
    edra("rankings", data, "--certificates", tmp_path / "in")
    options = "--out", tmp_path / "out", "--write-only"
    assert "most frequent" in edra("lean", tmp_path / "in", "--data", data, *options).out
    outcome = edra("lean", STORED / "rankings-1/rankings.basis.json", *options, "--json")
    assert outcome.json["assumptions"] == ["The statements in Data_rankings ASSUME C4 ≫ C5."]
