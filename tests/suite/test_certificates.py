import os
import subprocess
import sys
from pathlib import Path

from proofs import verify
from proofs.suite.catalogue import suite

LOCK = Path(__file__).parents[2] / "claims.lock"


def edra_process(*args, path="", hash_seed="0"):
    command = [sys.executable, "-c", "from proofs.cli import main; main()", *map(str, args)]
    environment = {**os.environ, "PYTHONPATH": str(path), "PYTHONHASHSEED": hash_seed}
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)


def contents(folder):
    return {file.stem: file.read_bytes() for file in folder.iterdir()}


def test_certificates_repeat_and_check_without_a_solver(tmp_path):
    verify(certificates=tmp_path / "first")
    assert (
        edra_process("verify", "--certificates", tmp_path / "second", hash_seed="7").returncode == 0
    )
    first = contents(tmp_path / "first")
    assert first.keys() == suite().keys()
    assert first == contents(tmp_path / "second")

    verify("theorem-3", certificates=tmp_path / "alone")
    assert contents(tmp_path / "alone") == {"theorem-3": first["theorem-3"]}

    for name in ("z3", "sympy"):
        (tmp_path / f"{name}.py").write_text("raise ImportError('not installed')")
    checked = edra_process("check", tmp_path / "first", "--lock", LOCK, path=tmp_path)
    assert checked.returncode == 0, checked.stderr
    assert f"No step needed a solver.\n{len(first)} valid, 0 invalid" in checked.stdout


def test_an_undecided_claim_gets_no_certificate_and_keeps_no_old_one(tmp_path):
    verify("spread", certificates=tmp_path)
    verify("spread", limit=10, certificates=tmp_path)
    assert contents(tmp_path) == {}
