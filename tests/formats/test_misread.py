"""Ordinary files that invite a wrong guess, against `misread/expected.json`."""

import json
from pathlib import Path

import pytest

from edra_core import InputError, stratify
from edra_core.formats import read_data

FOLDER = Path(__file__).parent / "misread"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file(edra, monkeypatch, name):
    monkeypatch.chdir(FOLDER)
    expected = dict(EXPECTED[name])
    words = expected.pop("args", [])
    if "rankings_exit" in expected:
        assert edra("rankings", name, *words).code == expected["rankings_exit"]
        return
    if name in ("hybrid_tableau.md", "arrow_against_frequency.txt") or "refused" in expected:
        cause = expected.get("refused") or expected["or_refused"]
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            read_data(name)
        return
    data = read_data(name, positive=words[1] if words else None)
    ranking = stratify(data.matrix)
    found = {
        "constraints": list(data.constraints),
        "ercs": len(data.matrix),
        "consistent": ranking.consistent,
        "strata_sizes": list(map(len, ranking.strata)),
        "strata": [[data.constraints[k] for k in stratum] for stratum in ranking.strata],
    }
    keys = expected.keys() - {"fault", "or_refused"}
    assert {key: found[key] for key in keys} == {key: expected[key] for key in keys}
