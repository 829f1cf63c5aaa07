"""Tableaux are the data, and the ERCs are a view of them."""

from fractions import Fraction
from itertools import permutations

import pytest

from edra_core import InputError
from edra_core.formats import Candidate, Tableau

HEAD = ",,,A,B\n"


@pytest.mark.parametrize(
    ("rows", "winner"),
    [
        ([("a", 2, (0, 1)), ("b", 2, (1, 0)), ("c", 1, (1, 1))], None),
        ([("a", 2, (0, 1)), ("b", 2, (0, 1)), ("c", 1, (1, 0))], "a"),
        ([("a", 1, (0, 1)), ("b", 1, (1, 0)), ("c", 2, (1, 1))], "c"),
        ([("a", 0, (0, 1)), ("b", 0, (0, 1))], None),
    ],
)
def test_the_order_of_rows_does_not_choose_the_winner(rows, winner):
    for order in permutations(Candidate(o, Fraction(f), marks) for o, f, marks in rows):
        tableau = Tableau("x", order)
        assert (tableau.winner and tableau.winner.output) == winner
        assert len(tableau.pairs) == (2 if winner else 0)


def test_inputs_with_no_winner_are_kept_and_assumed(read):
    data = read(HEAD + "x,a,3,0,1\n,b,1,1,0\ny,a,,0,1\n,b,,1,0\nz,a,1,0,1\n,b,1,1,0\n")
    assert [tableau.input for tableau in data.tableaux] == ["x", "y", "z"]
    assert (str(data.matrix), data.frequencies, data.labels) == ("WL", (4,), ("x: a ~ b",))
    assert (data.inputs, data.inputs_without_winner, data.inputs_with_variation) == (3, 2, 2)
    assert data.assumptions == (
        "With variation in 1 input, only the most frequent forms count.",
        "2 inputs with no winner are skipped.",
    )
    assert (data.reading_notes, len(data.notes)) == ((), 3)
    assert "data: 3 inputs, 1 ERC, 2 constraints (A, B)" in repr(data)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("x,a,,0,1\n,b,,1,0", "no candidate is marked as a winner; put 1"),
        ("x,a,2,0,1\n,b,2,1,0", "no input has a winner, since"),
        ("x,a,1,0,1", "no winner has a loser"),
    ],
)
def test_only_the_ercs_need_winners(read, rows, cause):
    data = read(HEAD + rows)
    assert (data.has_ercs, data.tableaux[0].candidates[0].marks) == (False, (0, 1))
    assert "0 ERCs" in repr(data)
    with pytest.raises(InputError, match=f"data: {cause}"):
        _ = data.matrix


def test_only_an_unattested_loser_ties(read):
    assert read(HEAD + "x,a,2,0,1\n,variant,1,0,1\n,twin,,0,1\n,a,,0,1\n").ties == (1,)
    assert read("WL\nee\n").ties == ()


def test_a_column_by_its_name(read):
    data = read(",,,Max,MAX,NoCoda\n,,,Mx,Max,*Coda\nx,a,1,0,1,0\n")
    assert list(map(data.column, ["Max", "MAX", "Mx", "nocoda", "*CODA"])) == [0, 1, 0, 2, 2]
    with pytest.raises(InputError, match="write 'Max' or 'MAX'"):
        data.column("max")
    with pytest.raises(InputError, match="no constraint 'NoCod'; the nearest are 'NoCoda'"):
        data.column("NoCod")
