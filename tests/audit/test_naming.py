"""Evidence in the user's terms, and `edra check --data`."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from edra_core import RULES, Matrix, pater
from edra_core.formats import Data
from proofs.audit import audit, audit_fields, write_certificates
from proofs.audit.convergence import words as wording
from proofs.checker import Names, check

DEVOICING = Path(__file__).parents[2] / "examples" / "devoicing.txt"
STORED = Path(__file__).parents[1] / "stored"


def labelled(matrix):
    labels = tuple(f"/{i + 1}/: a ~ b" for i in range(len(matrix)))
    return Data(matrix, tuple("ABCDE"[: matrix.n]), erc_labels=labels)


def names(data):
    return Names([row.cells for row in data.matrix], data.constraints, data.labels)


def test_a_lasso_names_its_pairs(tmp_path):
    data = labelled(Matrix([*pater(), "eWLee"]))
    result = audit(data, rules=[RULES["gla"]], budget=0.1, sample=False)
    (one,), (fields,) = result.rules, audit_fields(result)["rules"]
    cycle = [data.labels[i] for i in one.proof.cycle]
    assert fields["proof"]["cycle_labels"] == cycle
    assert fields["shortest_order_labels"] == [data.labels[i] for i in one.fewest.order]
    assert all(label in "".join(wording.explain(data, one)) for label in cycle)
    path = write_certificates(result, tmp_path)[1].path
    (checked,) = check(path, data=names(data)).certificates
    listed = "".join(f"\n  row {i + 1} ({data.labels[i]})" for i in one.proof.cycle)
    assert f"The cycle that repeats for ever:{listed}" in checked.statement


def test_check_confirms_the_file_and_the_hash(edra, tmp_path):
    found = edra("audit", DEVOICING, "--rule", "calibrated", "--certificates", tmp_path, "--json")
    outcome = edra("check", tmp_path, "--data", DEVOICING)
    assert outcome.code == 0
    assert all(x in outcome.out for x in ("Ident(voice): -2", "hʊnt ~ hʊnd", found.json["hash"]))
    rows = json.loads((tmp_path / "audit.data.json").read_text())["matrix"]
    assert found.json["hash"] == sha256(" ".join(rows).encode()).hexdigest()

    other = tmp_path / "other.ercs"
    for changed, cause in [
        ([*rows[:-1], "eeeee"], f"in row {len(rows)} it has"),
        (rows[::-1], "in row 1 it has"),
        (rows[1:], "its matrix is 10 × 5, and theirs 9 × 5"),
    ]:
        other.write_text("\n".join(changed))
        outcome = edra("check", tmp_path / "audit.data.json", "--data", other)
        assert (outcome.code, cause in outcome.out) == (1, True)


def test_ranking_arguments_are_held_to_the_data_too(edra, tmp_path):
    edra("rankings", DEVOICING, "--certificates", tmp_path)
    assert "*VoicedObstruent" in edra("check", tmp_path, "--data", DEVOICING).out
    assert edra("check", tmp_path, "--data", "pater").code == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--data", "pater"], "is about data"),
        (["--winners", "x"], "goes with --data"),
        (["--data", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_usage(edra, words, message):
    outcome = edra("check", STORED / "version-1" / "pater.infeasible.json", *words)
    assert (outcome.code, message in outcome.err) == (2, True)


def test_only_what_was_checked_is_named(tmp_path):
    document = json.loads((STORED / "version-1" / "audit.gla.json").read_text())
    document["proof"] |= {"cycle": [99], "weights": ["7"]}
    (path := tmp_path / "a.json").write_text(json.dumps(document | {"most": {"order": [1]}}))
    data = names(labelled(pater()))._replace(constraints=["A\nvalid", *"BCDE"])
    (checked,) = check(path, data=data).certificates
    assert "1·(A valid − B) + 2·(B − C)" in checked.statement
    assert not any(word in checked.statement for word in ("cycle", "weights", "most"))


@pytest.mark.parametrize("data", [Names([], [], []), Names(["WL"], "AB", ["row 1"])])
def test_a_ladder_is_about_no_data(data):
    (checked,) = check(STORED / "audit-methods" / "ladder.json", data=data).certificates
    assert (checked.status, "holds no matrix" in checked.reason) == ("invalid", True)
