import json

import pytest

import proofs.checker
from proofs.checker.solver import Solver


class _Lasting(Solver):
    def close(self):
        """Stay up for the next test."""


@pytest.fixture(scope="session")
def solver():
    lasting = _Lasting()
    yield lasting
    Solver.close(lasting)


@pytest.fixture
def write(tmp_path):
    def to_file(document, name="certificates/claim.json"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        return path

    return to_file


@pytest.fixture
def judge(write, solver, monkeypatch):
    """The result for one document. All tests share one cvc5 process."""
    monkeypatch.setattr(proofs.checker, "Solver", lambda: solver)

    def run(document, **options):
        (result,) = proofs.checker.check(write(document), **options).certificates
        return result

    return run


@pytest.fixture
def refusal(judge):
    """Why a document is invalid, which it must be."""

    def run(document, **options):
        result = judge(document, **options)
        assert (result.status, result.valid) == ("invalid", False), result
        return result.reason

    return run
