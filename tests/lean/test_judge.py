"""What counts as accepted, whatever Lean's programs say. They are played by a script here."""

import os
import subprocess
import sys

import pytest

from proofs.lean.toolchain import Toolchain
from tests.lean import samples

SCRIPT = """\
import sys
if "--version" in sys.argv:
    print("Lake version 5.0.0 (Lean version {version})")
elif "test" in sys.argv:
    print(*{lines}, sep="\\n")
else:
    print("proved Statement.squares from []\\nproved Statement.squares.witness from []")
    sys.exit({build})
"""
PROVED = "proved Statement.squares from [propext, Quot.sound]"
RIGHT = {"version": "4.33.0", "build": 0}
RIGHT |= {"lines": [PROVED, "proved Statement.squares.witness from []"]}


@pytest.fixture
def run(edra, tmp_path, monkeypatch):
    certificates = samples.write_all(tmp_path / "in", [samples.tampered()[0]])
    monkeypatch.setenv("PATH", str(tmp_path))

    def with_script(programs=("lake", "lean"), **changes):
        for program in programs:
            (tmp_path / program).write_text(
                f"#!{sys.executable}\n" + SCRIPT.format(**RIGHT | changes)
            )
            (tmp_path / program).chmod(0o755)
        return edra("lean", certificates, "--out", tmp_path / "out", "--json")

    return with_script


def test_the_keys(run, tmp_path):
    outcome = run()
    (claim,) = outcome.json["claims"]
    assert (outcome.code, outcome.json["ok"]) == (0, True)
    assert (claim["id"], claim["accepted"]) == ("squares", True)
    assert claim["axioms"] == ["Quot.sound", "propext"]
    assert claim["file"] == str(tmp_path / "out" / "Statements" / "Squares.lean")


@pytest.mark.parametrize(
    ("change", "code", "reason"),
    [
        ({"lines": [PROVED, "NOT PROVED Statement.squares.witness: a sorry"]}, 1, "a sorry"),
        ({"lines": [PROVED]}, 3, "stopped before it"),
        ({"lines": [PROVED, "proved Statement.squares_2.witness from []"]}, 3, "stopped before"),
        ({"lines": ["error: out of memory"]}, 3, "out of memory"),
        ({"build": 1}, 3, "could not build"),
    ],
)
def test_nothing_less_is_accepted(run, tmp_path, change, code, reason):
    outcome = run(**change)
    (claim,) = outcome.json["claims"]
    assert (outcome.code, outcome.json["ok"], claim["accepted"]) == (code, False, False)
    assert reason in claim["reason"]
    assert "Theorem.squares" not in (tmp_path / "out" / "Theorems.lean").read_text("utf-8")
    assert "Unproved.squares" in (tmp_path / "out/Statements/Unproved.lean").read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"programs": ()}, "`lake` was not found"),
        ({"programs": ("lake",)}, "`lean` was not found"),
        ({"version": "4.32.1"}, "has Lean 4.32.1"),
        ({"version": "4.330.0"}, "has Lean 4.330.0"),
    ],
)
def test_without_the_right_lean_it_says_how_to_get_it(run, tmp_path, change, cause):
    outcome = run(**change)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err
    assert "conda-forge lean4=4.33" in outcome.err
    assert not (tmp_path / "out").exists()


def test_lean_is_stopped_where_there_is_no_killpg(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "killpg", raising=False)
    with Toolchain(tmp_path) as toolchain:
        process = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        toolchain._running.append(process)
    assert process.returncode not in (None, 0)
