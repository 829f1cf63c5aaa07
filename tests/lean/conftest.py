import subprocess
from pathlib import Path

import pytest

from edra_core import InputError
from proofs.lean.toolchain import Toolchain


@pytest.fixture(scope="session")
def lake():
    """Runs `lake` in a folder. A test that asks for it skips where there is no Lean."""
    try:
        Toolchain(Path()).require()
    except InputError:
        pytest.skip("Lean 4.33 is not on the PATH")

    def run(folder, *arguments):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(["lake", *arguments], cwd=folder, encoding="utf-8", **output)

    return run
