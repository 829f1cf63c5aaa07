import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("edra", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("edra")

SHARED = Path(__file__).parents[2] / "shared"


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def edra(capsys, monkeypatch):
    """Run the command line in this process: `edra("run", "pater", "--json").json`."""
    from proofs.cli import main

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["edra", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(int(stop.value.code or 0), *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's files, which the repository does not hold."""
    if not SHARED.is_dir():
        pytest.skip("the folder ../shared, with other people's data, is absent")
    return SHARED
