"""The mutants still fit the code. `python tests/mutate.py` runs them."""

import pytest

from tests import mutate
from tests.mutate import ROOT, Mutant, mutants


def test_every_mutant_applies():
    assert len(set(mutants())) == len(mutants()) >= 40
    for mutant in mutants():
        source = (ROOT / mutant.path).read_text("utf-8")
        assert source.count(mutant.old) == 1, mutant
        assert mutant.applied(source) != source
        assert all((ROOT / test).is_file() for test in mutant.tests), mutant


@pytest.mark.parametrize(
    ("old", "equivalent", "outcomes", "code"),
    [
        ("n < 2", "", ["survived", "caught"], 0),
        ("n < 2", "A reason.", ["survived", "survived"], 0),
        ("n < 2", "", ["survived", "survived"], 1),
        ("n < 2", "A reason.", ["survived", "caught"], 1),
        ("n < 2", "", ["survived", "broken"], 1),
        ("n < 2", "", ["caught"], 1),
        ("no such text", "", ["survived"], 1),
    ],
)
def test_the_exit_code(monkeypatch, old, equivalent, outcomes, code):
    """The first of the outcomes is that of the copy with no mutant."""
    path, left = "edra_core/families.py", list(outcomes)

    def run_tests(copy, tests, *, mutated):
        assert ("n < 1" in (copy / path).read_text("utf-8")) == mutated
        assert "n < 1" not in (ROOT / path).read_text("utf-8")
        return left.pop(0), ""

    monkeypatch.setattr(mutate, "run_tests", run_tests)
    assert mutate.main([Mutant(path, (), old, "n < 1", equivalent)]) == code
    assert not left
