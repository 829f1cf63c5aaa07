import json

import pytest

import proofs.checker


@pytest.fixture
def write(tmp_path):
    def to_file(document, name="certificates/claim.json"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        return path

    return to_file


@pytest.fixture
def judge(write):
    """The result for one document."""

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
