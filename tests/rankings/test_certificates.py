"""The checker accepts what is written, and nothing that says something false."""

import json
from itertools import permutations
from pathlib import Path

import pytest

from edra_core import Matrix
from proofs.audit.rankings import find_rankings, write_certificates
from proofs.checker import check
from proofs.checker import rankings as checker
from proofs.checker.errors import Invalid
from tests.rankings.helpers import EXAMPLES, fitting, obeys, random_claims, random_rows


def documents(folder, rows, **options):
    written = write_certificates(find_rankings(Matrix(rows), **options), folder)
    return [json.loads(one.path.read_text()) for one in written]


def variants(value):
    """The value with one small change, anywhere in it."""
    if isinstance(value, dict):
        yield from ({**value, key: new} for key in value for new in variants(value[key]))
    elif isinstance(value, list):
        for i, item in enumerate(value):
            yield value[:i] + value[i + 1 :]
            yield [*value[:i], *value[i + 1 :], item]
            yield from ([*value[:i], new, *value[i + 1 :]] for new in variants(item))
        yield [*value, *value[:1]] if value else [1]
    elif isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield from (value - 1, value + 1)
    elif value in ("sufficient", "insufficient", "contradictory"):
        yield from ("sufficient", "insufficient", "contradictory")
    elif isinstance(value, str) and not value.strip("WLe"):
        for k, cell in enumerate(value):
            yield from (value[:k] + new + value[k + 1 :] for new in "WLe" if new != cell)
    yield None


def assert_true(document):
    """Decide by brute force all that a certificate claims."""
    data, given = document["matrix"], document["given"]
    n, rows = len(data[0]), data + given
    fit = fitting(n, rows)

    def assert_entail(numbers, erc, obeyed=True):
        assert all(obeys(r, erc) == obeyed for r in fitting(n, [rows[i - 1] for i in numbers]))

    def can_spare(columns):
        blank = ["".join("e" if k in columns else c for k, c in enumerate(row)) for row in data]
        return blank.count("e" * n) == data.count("e" * n) and bool(fitting(n, blank + given))

    if "conflict" in document:
        assert not fitting(n, [rows[i - 1] for i in document["conflict"]])
        return
    assert fit
    if "basis" in document:
        basis = [one["erc"] for one in document["basis"]]
        assert fitting(n, basis) == fit
        for i, one in enumerate(document["basis"]):
            assert_entail(one["rows"], row := one["erc"])
            for k in (k for k in range(n) if row[k] != "e"):
                less = row[:k] + "e" + row[k + 1 :]
                assert fitting(n, [*basis[:i], less, *basis[i + 1 :]]) != fit
        for h, k in permutations(range(n), 2):
            assert (k + 1 in document["above"][h]) == any(r.index(k) < r.index(h) for r in fit)
        spare = {k for k in range(n) if k + 1 not in document["needed"]}
        assert spare == {k for k in range(n) if can_spare([k])}
        assert document["needed_suffice"] == can_spare(spare)
        return
    for one in document["required"]:
        if one["holds"]:
            assert_entail(one["rows"], one["erc"])
        else:
            assert tuple(k - 1 for k in one["counter_ranking"]) in fit - fitting(n, [one["erc"]])
            if one["opposite"] is not None:
                assert_entail(one["opposite"], one["erc"], obeyed=False)
    obeying = fitting(n, [one["erc"] for one in document["required"]] + given)
    verdict = "contradictory" if not obeying else "sufficient" if obeying <= fit else "insufficient"
    assert (together := document["together"])["verdict"] == verdict
    if verdict == "insufficient":
        assert (ranking := tuple(k - 1 for k in together["ranking"])) in obeying
        assert not obeys(ranking, data[together["row"] - 1])


def test_a_changed_certificate_is_refused_or_still_true(tmp_path):
    refused, seen = 0, set()
    for seed in range(40):
        rows = random_rows(seed, most=4)[:4]
        n = len(rows[0])
        options = {"require": random_claims(seed, n, 3), "given": random_claims(seed, n, 1)}
        for document in documents(tmp_path, rows, **options):
            assert_true(document)
            seen.add(document.get("together", {}).get("verdict", document["kind"]))
            for changed in filter(None, variants(document)):
                try:
                    checker.check(changed)
                except Invalid:
                    refused += 1
                else:
                    assert_true(changed)
    assert len(seen) == 5
    assert refused > 3000


def test_the_statement_shows_what_is_assumed(tmp_path):
    documents(tmp_path, ["WWL"], given="C3 >> C2", require="C1 >> C3")
    basis, required = (one.statement for one in check(tmp_path).certificates)
    assert "ASSUMING C3 ≫ C2" in basis
    assert "C1 ≫ C3 follows, from row 1; given C3 ≫ C2" in required


def test_files_of_an_earlier_run_are_removed(tmp_path):
    documents(tmp_path, ["WL"], require="C1 >> C2")
    documents(tmp_path, ["WL", "LW"])
    assert [path.name for path in tmp_path.iterdir()] == ["rankings.conflict.json"]


def test_what_is_too_large_is_not_written(tmp_path, monkeypatch):
    documents(tmp_path, ["WL"])
    monkeypatch.setattr("proofs.checker.fields.MAX_WORK", 5)
    (written,) = write_certificates(find_rankings(Matrix(["WL"])), tmp_path)
    assert (written.path, list(tmp_path.iterdir())) == (None, [])
    assert "more work" in written.not_covered[0]


def test_stored_certificates_are_valid():
    report = check(Path(__file__).parents[1] / "stored/rankings-1")
    assert (report.ok, len(report.certificates)) == (True, 5)


@pytest.mark.parametrize("key", ["given", "ranking", "basis", "above", "needed", "needed_suffice"])
def test_no_part_can_be_left_out(tmp_path, key):
    (document,) = documents(tmp_path, ["WLe"])
    del document[key]
    with pytest.raises(Invalid, match=key):
        checker.check(document)


def test_a_referee_sees_the_names_of_the_right_file_and_a_refusal_for_another(edra, tmp_path):
    data = EXAMPLES / "devoicing.txt"
    edra("rankings", data, "--require", "Max >> Id", "--certificates", tmp_path)
    outcome = edra("check", tmp_path, "--data", data)
    assert outcome.code == 0
    assert "Max ≫ Ident(voice) follows, from /hʊnd/: hʊnt ~ hʊn" in outcome.out
    assert edra("check", tmp_path, "--data", "pater").code == 1


def test_citing_given_rankings_cannot_make_a_statement_of_any_length(monkeypatch):
    monkeypatch.setattr("proofs.checker.fields.MAX_WORK", 1_000_000)
    erc, places = "W" + "L" * 99, list(range(1, 101))
    document = {"kind": "rankings-required", "matrix": [erc], "given": [erc] * 99}
    document |= {"ranking": places, "together": {"verdict": "sufficient", "ranking": places}}
    required = [{"erc": erc, "holds": True, "rows": places}]
    assert "suffice" in checker.check(document | {"required": required})
    with pytest.raises(Invalid, match="writing the statement"):
        checker.check(document | {"required": required * 10})
