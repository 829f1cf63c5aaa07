"""Small files with the faults that real ones have, against `field/expected.json`."""

import json
from pathlib import Path

import pytest

from edra_core import InputError
from edra_core.perceptron.treebank import read_treebank

FIELD = Path(__file__).parent / "field"
EXPECTED = json.loads((FIELD / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_field_file(edra, name):
    expected = dict(EXPECTED[name])
    words = expected.pop("args", [])
    done = edra("audit", FIELD / name, *words, "--rule", "demotion", "--budget", 0, "--json")
    if name == "harmony_whole_numbers.csv":
        expected["refused"] = expected["or_refused"]
    if "refused" in expected:
        assert done.code == 2
        assert expected["refused"] in done.err.removeprefix(f"edra: {FIELD / name}")
        assert "signed differences" not in done.err
        return
    expected.pop("or_refused", None)
    fits = expected["consistent"] and expected.get("note") != "contradict"
    assert done.code == (not fits or "ties" in expected), done.err
    assert expected.pop("note", "") in " ".join(done.json["notes"])
    assert {key: done.json[key] for key in expected} == expected


def test_the_treebanks():
    assert len(read_treebank(FIELD / "empty_last_column.conllu")) == 10
    with pytest.raises(InputError, match="withheld"):
        read_treebank(FIELD / "no_words.conllu")
