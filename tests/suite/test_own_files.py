"""A file's claims depend on the file alone, and its ids are its own."""

import importlib
import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from edra_core import InputError
from proofs import Claim, load_claims, show, verify
from proofs.checker import check
from proofs.vocabulary import THEOREMS, n

HEAD = "from proofs.vocabulary import *\n"
FALSE = HEAD + "wrong = Claim(id='paper.false', then=n >= 2)\n"
TRUE = FALSE.replace(">= 2", ">= 1")
MINE = "import paper\n" + HEAD + "Claim(id='mine.true', then=n >= 1)\n"
BOTH = {"paper.false": "refuted", "mine.true": "proved"}


@pytest.fixture
def write(tmp_path, monkeypatch):
    def write(name, text):
        (file := tmp_path / name).parent.mkdir(exist_ok=True)
        file.write_text(text, encoding="utf-8")
        os.utime(file, (10**9, 10**9))  # As if each edit came within the same second.
        return file

    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    yield write
    for name in ("paper", "middle", "papers", "papers.one"):
        sys.modules.pop(name, None)


def verdicts(claims):
    return {claim.id: claim.verdict for claim in verify(claims=claims).claims}


def test_a_second_call_finds_the_same(write):
    write("paper.py", FALSE)
    mine = write("mine.py", MINE)
    assert verdicts(mine) == verdicts(mine) == BOTH
    assert "paper" not in sys.modules


@pytest.mark.parametrize("installed", [False, True])
@pytest.mark.parametrize("name", ["paper", "middle", "papers.one"])
def test_an_earlier_import_changes_nothing(write, monkeypatch, name, installed):
    place = "site-packages" if installed else "lib"
    write(f"{place}/paper.py", FALSE)
    write(f"{place}/papers/one.py", FALSE)
    monkeypatch.syspath_prepend(write(f"{place}/middle.py", "import paper").parent)
    before = importlib.import_module(name)
    mine = write("mine.py", MINE.replace("paper", name))
    assert [claim.id for claim in load_claims(mine)] == list(BOTH)
    assert sys.modules[name] is before


def test_an_edit_is_seen(write, monkeypatch):
    monkeypatch.syspath_prepend(write("paper.py", TRUE).parent)
    importlib.import_module("paper")
    mine = write("mine.py", MINE)
    assert verify(claims=mine).ok
    write("paper.py", FALSE)
    assert verdicts(mine) == BOTH


@pytest.mark.parametrize("fault", ["max(n, T)", "def"])
def test_a_fault_in_a_module_is_placed_there(write, fault):
    write("paper.py", HEAD + fault)
    with pytest.raises(InputError, match=r"mine\.py, line 1: .*paper\.py, line 2: "):
        load_claims(write("mine.py", MINE))


def test_a_neighbour_comes_before_a_library_that_is_loaded(write):
    write("shlex.py", FALSE)
    library = importlib.import_module("shlex")
    assert verdicts(write("mine.py", MINE.replace("paper", "shlex"))) == BOTH
    assert sys.modules["shlex"] is library


def test_each_file_has_its_own_neighbours(write):
    write("a/paper.py", FALSE)
    write("b/paper.py", TRUE.replace("paper.false", "other"))
    files = [write("a/mine.py", MINE), write("b/mine.py", "import paper")]
    assert verdicts(files) == BOTH | {"other": "proved"}


def test_claims_may_be_repeated(edra, write, tmp_path):
    files = ["--claims", write("mine.py", MINE), "--claims", write("paper.py", FALSE)]
    files += ["--claims", write("more.py", HEAD + "Claim(id='more', then=n >= 0)")]
    for command in (["verify"], ["report", "--out", tmp_path / "r.html"]):
        outcome = edra(*command, *files, "--json")
        assert (outcome.code, [c["id"] for c in outcome.json["claims"]]) == (1, [*BOTH, "more"])
    assert edra("show", "mine.true", *files).code == 0
    clash = edra("verify", *files, "--claims", write("other.py", TRUE))
    assert clash.code == 2
    assert "two claims have the id paper.false, in" in clash.err


ID = "cauchy-schwarz"
OWN = Claim(id=ID, then=n >= 1, proof=lambda proof: proof.qed())
STORED = Path(__file__).parents[1] / "stored"


def test_an_id_of_the_suite_is_the_users_own():
    (found,) = verify(claims=[OWN]).claims
    assert (found.id, found.own, found.conclusion.text) == (ID, True, "n ≥ 1")
    ours = show(f"edra:{ID}", claims=[OWN])
    assert (ours.id, ours.own, show(ID, claims=[OWN]).own) == (f"edra:{ID}", False, True)
    citing = Claim(id=ID, then=THEOREMS[ID].then, proof=lambda p: p.qed(by=[THEOREMS[ID]]))
    assert verify(claims=[citing]).claims[0].depends_on == (f"edra:{ID}",)


def test_it_cannot_pass_for_ours_in_a_lock(tmp_path):
    lock = shutil.copy(STORED / "version-1/claims.lock", tmp_path)
    found = verify([ID, f"edra:{ID}"], claims=[OWN], lock=lock, update_lock=True)
    assert [(change.id, change.kind) for change in found.changes] == [(ID, "new")]
    entries = json.loads(Path(lock).read_bytes())["claims"]
    assert (entries[ID]["own"], "own" in entries[f"edra:{ID}"]) == (True, False)
    assert verify([ID, f"edra:{ID}"], claims=[OWN], lock=lock).changes == ()
    without = verify([ID, f"edra:{ID}"], lock=lock)
    assert [(change.id, change.kind) for change in without.changes] == [(ID, "missing")]


def test_a_certificate_without_its_mark_is_a_users_by_the_lock(tmp_path):
    lock, file = tmp_path / "claims.lock", tmp_path / f"{ID}.json"
    verify(claims=[OWN], lock=lock, update_lock=True, certificates=tmp_path)
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"own": False}), encoding="utf-8")
    (found,) = check(file, lock=lock).certificates
    assert (found.valid, found.own) == (True, True)


def test_a_lock_and_a_certificate_from_before_we_took_the_id_still_hold(tmp_path):
    folder = shutil.copytree(STORED / "own-id-1", tmp_path / "old")
    file, lock = folder / "claims.py", folder / "claims.lock"
    found = verify(claims=file, lock=lock)
    assert (found.ok, found.changes, len(found.claims)) == (True, (), 1)
    assert verify(claims=file, lock=lock, update_lock=True).ok
    verify(["edcd.bound"], certificates=folder)
    assert check(folder / "edcd.bound.json", lock=lock).ok
    file.write_text(file.read_text("utf-8").replace(">= 2)", ">= 1)"), encoding="utf-8")
    assert not verify(claims=file, lock=STORED / "own-id-1/claims.lock").ok


@pytest.mark.parametrize("order", [([OWN], None), (None, [OWN])])
def test_one_folder_keeps_both_certificates(tmp_path, order):
    for claims in order * 2:
        verify([ID], claims=claims, certificates=tmp_path)
    found = {file.name: json.loads(file.read_bytes()).get("own") for file in tmp_path.iterdir()}
    assert found == {f"{ID}.json": True, f"edra_{ID}.json": None}
