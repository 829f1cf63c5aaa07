"""Rankings as users type them."""

from itertools import permutations

import pytest

from edra_core import InputError
from proofs.audit.rankings import find_rankings, in_words
from tests.rankings.helpers import ODD_NAMES, named

PLAIN = ["Max", "Dep", "No Coda", "Align(Ft, L)"]


def read(text, names=PLAIN):
    data = named(names, "e" * len(names))
    return [erc.cells for erc in find_rankings(data, require=text).claims]


@pytest.mark.parametrize(
    ("text", "ercs"),
    [
        ("Max>>Dep", ["WLee"]),
        ("  No   Coda ≫ Align(Ft, L) ", ["eeWL"]),
        ("Max >> Dep >> No Coda", ["WLee", "eWLe"]),
        ("Max, Dep >> No Coda", ["WeLe", "eWLe"]),
        ("{Max, Dep} >> { No Coda }", ["WeLe", "eWLe"]),
        ("Max or Dep >> No Coda,Align(Ft, L)", ["WWLe", "WWeL"]),
        ('"Max" >> "No Coda"', ["WeLe"]),
    ],
)
def test_the_forms(text, ercs):
    assert read(text) == ercs


@pytest.mark.parametrize("joint", [" >> ", ">>"])
def test_any_name_can_be_typed(joint):
    names = [*ODD_NAMES, "x>", ">y", "{z}", "u or v", "p, q", "p", "q", "*{a}", "é"]
    for h, k in permutations(range(len(names)), 2):
        (cells,) = read(names[h] + joint + names[k], names)
        assert (cells.index("W"), cells.index("L"), cells.count("e")) == (h, k, len(names) - 2)
    assert read("e\u0301 >> p", names) == read("é >> p", names)


def test_what_is_printed_can_be_typed_back():
    data = named(["p, q", "p", "q", "p or q"], "eWWL", "WLLe")
    for one in find_rankings(data).basis:
        claims = find_rankings(data, require=in_words(data, one.erc)).claims
        assert [(erc.winners, *erc.losers) for erc in claims] == [
            (one.erc.winners, k) for k in one.erc.losers
        ]


def test_two_readings_are_refused_and_quotes_settle_them():
    names = ["a", "a >> b", "b >> c", "c"]
    with pytest.raises(InputError, match="two ways"):
        read("a >> b >> c", names)
    assert read('"a >> b" >> c', names) == ["eWeL"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Max >> NoCoda", "no constraint 'NoCoda'; the nearest are 'No Coda'"),
        ("mex >> Dep", "no constraint 'mex'; the nearest are 'Max'"),
        ("Max or Dpe >> No Coda", "no constraint 'Dpe'; the nearest are 'Dep'"),
        ("Align(Ft,L) >> Dep", "no constraint 'Align(Ft,L)'; the nearest are 'Align(Ft, L)'"),
        ("Max > Dep", "a name on each side of >>"),
        ("Max >>", "a name on each side of >>"),
        ("", "a name on each side of >>"),
        ("Max", "does not rank"),
        ("Max >> Max", "'Max' twice"),
        ("Max >> Dep or No Coda", "'or' can join only"),
        ("Max or Dep, No Coda >> Align(Ft, L)", "'or' can join only"),
        ("Max >> " * 3000, "longer than"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes(text, words):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert words in str(refusal.value)
