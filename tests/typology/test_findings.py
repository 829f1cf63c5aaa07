"""The findings, against all permutations and against Z3."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
import z3

from edra_core import InputError, pater
from proofs.audit import programs
from proofs.audit.harmonic import fit_weights
from proofs.audit.typology import TooMany, find_typology, search, variation, words
from tests.rankings.helpers import fitting, obeys, random_claims
from tests.typology.helpers import (
    by_permutations,
    by_z3,
    fits,
    heaviest,
    listed,
    optima,
    random_data,
    tableaux,
)


@pytest.mark.parametrize("seed", range(90))
def test_languages_bounds_and_implications_are_those_of_all_permutations(seed):
    data = random_data(seed)
    n, fit = len(data.constraints), seed % 3 == 0 and any(one.attested for one in data.tableaux)
    found = find_typology(data, given=random_claims(seed, n, 2 * (seed % 2)), fit=fit)
    given = [erc.cells for erc in found.given.ercs]
    expected = {one for one in by_permutations(data, given) if not fit or fits(data, one)}
    assert listed(found) == sorted(expected)
    for language, one in zip(listed(found), found.languages, strict=True):
        assert tuple(optima(tableau, one.ranking) for tableau in data.tableaux) == language
        assert all(obeys(one.ranking, cells) for cells in given)

    picks = [(j, c) for j, one in enumerate(data.tableaux) for c in range(len(one.candidates))]
    having = {(j, c): {one for one in expected if c in one[j]} for j, c in picks}
    assert [one[:2] for one in found.bounded] == [pick for pick in picks if not having[pick]]
    implied = [
        (a, b) for a, b in permutations(picks, 2) if a[0] != b[0] and set() < having[a] <= having[b]
    ]
    assert sorted(found.implications()) == implied
    assert words.implication_count(found) == len(implied)
    assert words.broken(found)[0] == len(list(found.broken()))

    for j, c, rivals in found.bounded:
        forms = data.tableaux[j].candidates

        def can_win(others, forms=forms, c=c):
            alone = tableaux([(0, forms[x].marks) for x in (c, *others)])
            return any(0 in one[0] for one in by_permutations(alone))

        assert can_win(rivals or range(len(forms))) == (not rivals)
        assert all(can_win(set(rivals) - {r}) for r in rivals)


@pytest.mark.parametrize("seed", range(25))
def test_harmonic_grammar_agrees_with_z3_and_holds_the_rankings(seed):
    data = random_data(seed + 200)
    claims = [x for x in random_claims(seed, len(data.constraints), seed % 3) if " or " not in x]
    found = find_typology(data, model="hg", given=claims)
    given = [erc.cells for erc in found.given.ercs]
    assert listed(found) == sorted(by_z3(data, given))
    ranked = {one for one, x in zip(listed(found), found.languages, strict=True) if x.ranking}
    assert ranked == by_permutations(data, given)
    for language, one in zip(listed(found), found.languages, strict=True):
        assert tuple(heaviest(tableau, one.weights) for tableau in data.tableaux) == language
        assert 0 < min(one.weights) <= max(one.weights) < 100
    if data.pairs and not data.ties:
        assert (fit_weights(data, found.given.ercs) == "none") == (not found.attested)


def test_the_arguments_of_a_language_admit_just_its_rankings():
    for data in (random_data(seed, most=4) for seed in range(40)):
        found, n = find_typology(data), len(data.constraints)
        for i, language in enumerate(listed(found) if found.languages[1:] else ()):
            rankings = {
                r
                for r in permutations(range(n))
                if tuple(optima(t, r) for t in data.tableaux) == language
            }
            assert fitting(n, [one.erc.cells for one in found.arguments(i).basis]) == rankings


def least_distance(data, languages):
    chances, solver, losses = z3.RealVector("p", len(languages)), z3.Optimize(), []
    solver.add(z3.Sum(chances) == 1, *(p >= 0 for p in chances))
    total = sum(one.frequency for one in data.tableaux)
    for j, tableau in enumerate(data.tableaux):
        for marks in {form.marks for form in tableau.attested}:
            equals = tuple(c for c, form in enumerate(tableau.candidates) if form.marks == marks)
            seen = sum(tableau.candidates[c].frequency for c in equals) / total
            chance = z3.Sum(
                [
                    z3.RealVal(0),
                    *(p for p, x in zip(chances, languages, strict=True) if x[j] == equals),
                ]
            )
            losses.append(loss := z3.FreshReal())
            solver.add(
                loss >= 0,
                loss >= z3.RealVal(str(seen)) - z3.RealVal(str(tableau.frequency / total)) * chance,
            )
    least = solver.minimize(z3.Sum(losses))
    assert solver.check() == z3.sat
    return Fraction(str(least.value()))


@pytest.mark.parametrize("seed", range(30))
def test_the_distance_is_exact_whatever_the_floats_say(seed, monkeypatch):
    def refuse(self, **_):
        raise programs.Unsolved

    if seed % 3 == 0:
        monkeypatch.setattr(programs.Program, "solve", refuse)
    near = (10**12, 10**12 + 1, 10**12 - 3)
    data = random_data(seed, frequencies=near if seed % 3 == 1 else (1, 2, 7, 0, 3))
    found = find_typology(data)
    assert found.distance.value == least_distance(data, listed(found))
    assert not (found.drift and not found.distance.value)


def test_inputs_with_the_same_erc_and_other_frequencies_break_an_implication():
    found = find_typology(tableaux([(9, (0, 1)), (1, (1, 0))], [(3, (0, 1)), (7, (1, 0))]))
    assert found.distance.value == Fraction(3, 10)
    assert list(found.broken()) == [((0, 0), (1, 0)), ((1, 1), (0, 1))]
    assert (found.ok, found.drift) == (False, None)


def test_a_bounded_form_that_is_attested_drives_the_gla_for_ever():
    found = find_typology(tableaux([(3, (0, 0)), (1, (1, 0))]))
    assert (found.drift.direction[0], found.drift.rate) == (-1, Fraction(1, 4))


def test_a_distance_past_its_limit_is_undecided(monkeypatch):
    monkeypatch.setattr(variation, "MAX_WORK", 1)
    found = find_typology(tableaux([(9, (0, 1)), (1, (1, 0))]))
    assert (found.distance, found.undecided, "undecided" in repr(found)) == (None, True, True)


def test_huge_marks_still_get_exact_weights():
    data = tableaux([(1, (0, 10**17)), (0, (1, 0))], [(0, (0, 10**17 + 1)), (1, (1, 0))])
    found = find_typology(data, model="hg")
    for weights in (found.languages[found.attested[0]].weights, fit_weights(data)):
        assert [heaviest(one, weights) for one in data.tableaux] == [(0,), (1,)]


def test_past_the_limit_there_is_no_list(monkeypatch):
    source = Random(0)
    data = tableaux(*([(0, source.choices([0, 1, 2], k=6)) for _ in range(4)] for _ in range(4)))
    monkeypatch.setattr(search, "MAX_LANGUAGES", count := len(find_typology(data).languages))
    assert len(find_typology(data).languages) == count
    monkeypatch.setattr(search, "MAX_LANGUAGES", count - 1)
    with pytest.raises(TooMany, match=f"more than {count - 1} languages"):
        find_typology(data)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (pater(), {}, "these data are ERCs"),
        ("file.txt", {}, "read them first"),
        (tableaux([(0, (0, 1))]), {"model": "maxent"}, "choose ot or hg"),
        (tableaux([(0, (0, 1))]), {"fit": True}, "needs attested forms"),
        (tableaux([(0, (0, 1, 0))]), {"model": "hg", "given": "C1 or C2 >> C3"}, "one alternative"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(InputError, match=message):
        find_typology(data, **options)


@pytest.mark.parametrize(
    ("words", "languages", "distance"),
    [
        (["otsoft_spot_japanese.txt"], 274, None),
        (["otsoft_russian_preps.txt"], 26, "217/2600"),
        (["otsoft_chukchee.txt"], 84, "0"),
        (["praat_wolof.OTGrammar", "--no-fixed"], 341, None),
        (["praat_ilokano_collection.txt", "--winners", "ilokano"], 1570, "0"),
    ],
)
def test_real_files(edra, shared, tmp_path, words, languages, distance):
    path, options = shared / "data/tableaux" / words[0], words[1:]
    found = edra("typology", path, *options, "--json", "--certificates", tmp_path).json
    assert (found["languages"], len(found["patterns"])) == (languages, languages)
    assert found["distance"] == distance
    assert edra("check", tmp_path, "--data", path, *options[:2] * (len(options) > 1)).code == 0
    if languages == 274:
        optimal = {
            (j, x) for one in found["patterns"] for j, xs in enumerate(one["outputs"]) for x in xs
        }
        assert len(optimal) == 96
    if languages == 26:  # Each of 63 implications, and its contrapositive.
        assert (len(found["broken"]), found["drift"]["rate"]) == (126, "17/975")
