"""The checker accepts what is written, and nothing that says something false."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from proofs.audit.typology import find_typology, write_certificates
from proofs.checker import check
from proofs.checker import typology as checker
from proofs.checker.errors import Invalid
from tests.rankings.helpers import EXAMPLES, random_claims
from tests.rankings.test_certificates import variants
from tests.typology.helpers import by_permutations, by_z3, random_data, tableaux

VARIED = tableaux([(9, (0, 1)), (1, (1, 0)), (2, (1, 1))], [(3, (0, 2)), (7, (1, 0))])


def documents(folder, data, **options):
    written = write_certificates(find_typology(data, **options), folder)
    return [json.loads(one.path.read_text()) for one in written]


def options_for(seed, data):
    claims = [x for x in random_claims(seed, len(data.constraints), 2) if " or " not in x]
    fit = seed % 3 == 0 and any(one.attested for one in data.tableaux)
    return {"model": ("ot", "hg")[seed % 2], "given": claims, "fit": fit}


def assert_true(document):
    data = tableaux(*([(0, list(map(Fraction, row))) for row in one] for one in document["marks"]))
    search = by_z3 if document["model"] == "hg" else by_permutations
    expected = [[c[0] + 1 for c in one] for one in search(data, document["given"])]
    if allowed := document["allowed"]:
        expected = [one for one in expected if all(map(list.__contains__, allowed, one))]
    assert sorted(one["winners"] for one in document["languages"]) == sorted(expected)


@pytest.mark.parametrize("seed", range(36))
def test_a_language_removed_added_or_changed_is_refused(tmp_path, seed):
    data = random_data(seed)
    document = documents(tmp_path, data, **options_for(seed, data))[0]
    languages = document["languages"]
    assert check(tmp_path).ok
    for i, one in enumerate(languages[:6]):
        rest = languages[:i] + languages[i + 1 :]
        others = [
            one | {"winners": [*one["winners"][:j], c, *one["winners"][j + 1 :]]}
            for j, marks in enumerate(document["marks"])
            for c in range(1, len(marks) + 1)
            if c != one["winners"][j]
        ]
        for changed in (
            rest,
            [*languages, one],
            *([*x, new] for new in others for x in (rest, languages)),
        ):
            with pytest.raises(Invalid):
                checker.check(document | {"languages": changed})


def test_any_other_change_is_refused_or_still_true(tmp_path):
    refused = 0
    for seed in range(8):
        data = random_data(seed, most=3)
        document = documents(tmp_path, data, **options_for(seed, data))[0]
        for changed in filter(None, variants(document)):
            try:
                checker.check(changed)
            except Invalid:
                refused += 1
            else:
                assert_true(changed)
    assert refused > 700


@pytest.mark.parametrize(
    "forged",
    [
        {"pairs": [], "given": [], "multipliers": []},
        {"pairs": [[1, 1, 1]], "given": [], "multipliers": [1]},
        {"pairs": [[1, 1, 2], [1, 2, 1]], "given": [], "multipliers": [1, 1]},
        {"pairs": [[1, 1, 2]], "given": [], "multipliers": [0]},
    ],
)
@pytest.mark.parametrize("model", ["ot", "hg"])
def test_a_conflict_cannot_be_forged(tmp_path, model, forged):
    (document,) = documents(tmp_path, tableaux([(0, (0, 1)), (0, (1, 0))]), model=model)
    with pytest.raises(Invalid):
        checker.check(document | {"languages": document["languages"][1:], "excluded": [forged]})


@pytest.mark.parametrize("model", ["ot", "hg"])
def test_a_choice_that_leads_to_no_allowed_language_is_followed_to_its_end(tmp_path, model):
    either = [(1, (0, 1, 0)), (1, (1, 0, 0))]
    data = tableaux(either, [(1, (0, 2, 0)), (1, (0, 1, 1)), (0, (1, 0, 0))])
    document = documents(tmp_path, data, model=model, fit=True, given="C2 >> C3")[0]
    assert [one["winners"] for one in document["languages"]] == [[1, 2]]
    with pytest.raises(Invalid, match="neither listed nor excluded: input 1 → #2; input 2"):
        checker.check(
            document
            | {"excluded": [x for x in document["excluded"] if len({p[0] for p in x["pairs"]}) < 2]}
        )


def test_a_grammar_must_obey_what_is_given_and_leave_no_tie(tmp_path):
    data = tableaux([(0, (0, 1)), (0, (1, 0))])
    (document,) = documents(tmp_path, data, model="hg")
    first, second = document["languages"]
    for change in ({"given": ["WL"]}, {"languages": [first | {"weights": [1, 1]}, second]}):
        with pytest.raises(Invalid, match="not yield it"):
            checker.check(document | change)


def test_a_language_of_rankings_cannot_pass_for_one_of_weights_alone(tmp_path):
    document = documents(tmp_path, VARIED, model="hg")[0]
    del document["languages"][0]["ranking"]
    with pytest.raises(Invalid, match="some ranking yields language 1"):
        checker.check(document)


def test_no_other_distance_or_drift_passes(tmp_path):
    _, document = documents(tmp_path, VARIED)
    assert f"mixture of them is {document['distance']}" in checker.check(document)
    lower = {"mixture": [[1, "1"]], "distance": "5/11"}
    for change, message in [
        ({"distance": "1/100"}, "not at that"),
        (lower, "do not show"),
        ({"prices": [["0", "0", "1"], ["0", "0"]]}, "above the share"),
        ({"prices": [["0", "-1", "0"], ["0", "0"]]}, "below 0"),
        ({"mixture": [[1, "2"], [2, "-1"]]}, "at least 0"),
        ({"mixture": [[1, "1/2"]]}, "sum 1"),
        ({"shares": ["1", "1"]}, "sum 1"),
        ({"allowed": [[1, 2, 3], [1, 2]]}, "all rankings"),
        ({"drift": document["drift"] | {"rate": "2"}}, "below `rate`"),
        ({"drift": {"direction": ["0", "0"], "rate": "0"}}, "below `rate`"),
    ]:
        with pytest.raises(Invalid, match=message):
            checker.check(document | change)
    for changed in filter(None, variants(document)):
        try:
            assert document["distance"] in checker.check(changed)
        except Invalid:
            continue


def test_the_marks_and_frequencies_are_held_against_the_file(edra, tmp_path):
    text, folder = (EXAMPLES / "gang.txt").read_text(), tmp_path / "c"
    edra("typology", EXAMPLES / "gang.txt", "--model", "hg", "--fit", "--certificates", folder)

    def verdict(old="", new=""):
        (path := tmp_path / "t.txt").write_text(text.replace(old, new))
        return edra("check", folder, "--data", path)

    assert (verdict().code, "1: ad; att" in verdict().out) == (0, True)
    for old, new, what in [
        ("\t2\n", "\t3\n", "marks of /add/"),
        ("\tat\t\t", "\tat\t1\t", "attested forms of /ad/"),
        ("\tad\t1", "\tad\t2", "frequencies of /ad/"),
    ]:
        outcome = verdict(old, new)
        assert (outcome.code, what in outcome.out) == (1, True)
    assert edra("check", folder, "--data", "pater").code == 1


def test_a_stale_distance_goes_and_what_is_too_large_is_not_written(tmp_path, monkeypatch):
    documents(tmp_path, VARIED)
    documents(tmp_path, bare := tableaux([(0, (0, 1)), (0, (1, 0))]))
    assert [path.name for path in tmp_path.iterdir()] == ["typology.languages.json"]
    monkeypatch.setattr("proofs.checker.fields.MAX_WORK", 5)
    (written,) = write_certificates(find_typology(bare), tmp_path)
    assert (written.path, list(tmp_path.iterdir())) == (None, [])


def test_stored_certificates_are_valid():
    report = check(Path(__file__).parents[1] / "stored/typology-1")
    assert (report.ok, len(report.certificates)) == (True, 4)
