"""A second `edra lean` replaces its own files, and those alone."""

import shutil
from pathlib import Path

import pytest

from tests.checker import build as b
from tests.lean import samples

OLD_PROJECT = {
    "lakefile.toml": "# Written by `edra lean`. Its next run replaces the statements and the proofs"
    ' in this folder.\nroots = ["Words", "Statements.Squares", "Statements.Gone", "Proofs.Load",'
    ' "Proofs.Lemmas", "Proofs.Part1", "Proofs.Part4", "Theorems", "Unproved", "Proofs.Mine",'
    ' "Statements.Mine"]\n',
    "lean-toolchain": "leanprover/lean4:v4.33.0\n",
    "Words.lean": "/-!\n# The words of the statements\n-/",
    **dict.fromkeys(
        ["Statements/Squares.lean", "Statements/Gone.lean"],
        "import Words\n\nnoncomputable section\nnamespace Statement\n",
    ),
    **{f"Proofs/{name}.lean": "import Words" for name in ("Load", "Lemmas", "Part1", "Part4")},
    **dict.fromkeys(["Theorems.lean", "Unproved.lean"], "import Words"),
}
MINE = dict.fromkeys(["Proofs/Mine.lean", "Statements/Mine.lean", "Proofs/Part3.lean"], "-- mine")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(edra, tmp_path, out):
    folder = samples.write_all(tmp_path / "in", [samples.tampered()[0]])
    return lambda *options: edra("lean", folder, "--out", out, "--write-only", *options)


def put(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def contents(folder):
    found = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_text("utf-8") for file in found}


@pytest.mark.parametrize("options", [(), ("--force",)])
@pytest.mark.parametrize("released", [False, True])
def test_a_users_files_stay(run, out, options, released):
    run()
    fresh = contents(out)
    if released:
        shutil.rmtree(out)
        put(out, OLD_PROJECT)
    put(out, MINE)
    assert run(*options).code == 0
    assert contents(out) == fresh | MINE


@pytest.mark.parametrize(
    "name", ["Statements/Squares.lean", "Theorems.lean", "lakefile.lean", "Proofs/Part1.lean"]
)
def test_an_edited_file_is_replaced_only_by_force(run, out, name):
    run()
    fresh = contents(out)
    put(out, {name: fresh[name] + "-- my note\n"})
    edited, outcome = contents(out), run()
    assert (outcome.code, "--force" in outcome.err, contents(out)) == (2, True, edited)
    assert (run("--force").code, contents(out)) == (0, fresh)


def test_a_folder_of_the_users_needs_force(run, out):
    put(out, MINE)
    outcome = run()
    assert (outcome.code, "--force" in outcome.err, contents(out)) == (2, True, MINE)
    assert run("--force").code == 0
    assert MINE.items() < contents(out).items()


def test_a_users_claim_does_not_pass_for_ours(edra, tmp_path, out):
    ours = b.refutation(b.LT(b.x, 0), id="edcd.bound")
    folder = samples.write_all(tmp_path / "in", [ours | {"own": True}, ours])
    own, our = edra("lean", folder, "--out", out, "--write-only", "--json").json["claims"]
    assert (own["own"], own["theorem"]) == (True, "Theorem.own_edcd_bound")
    assert (our["own"], our["theorem"]) == (False, "Theorem.edcd_bound")
    assert "a claim of the user's own" in Path(own["file"]).read_text("utf-8")
