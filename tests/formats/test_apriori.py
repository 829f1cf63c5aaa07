import pytest

from edra_core import InputError
from edra_core.formats import read_apriori

TABLEAUX = ",,,NoCoda,Max,Dep\n,,,NC,Mx,Dp\npat,pa,3,,2,\n,pat,1,1,,\n"


@pytest.fixture
def given(read, tmp_path):
    def given(text):
        (path := tmp_path / "apriori.txt").write_text(text)
        return read_apriori(path, read(TABLEAUX))

    return given


def test_a_cell_ranks_its_row_above_its_column(given):
    assert given("\tNoCoda\tMax\tDep\nNoCoda\t\t1\t\nMax\nDep\tx\t1\n") == ((0, 1), (2, 0), (2, 1))
    assert given(",Dp,Mx\nDp,,1\nMx,,\n") == ((2, 1),)
    assert given("\tNC\tMx\nNC\nMx\n") == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",Max,Dip\nMax,,1\n", "row 1, column 3: 'Dip' is no constraint"),
        (",Max,Dep\nMax,0,1\n", "even 0"),
        (",Max,Dep\nMax,,,1\n", "row 2, column 4: '1' has no name"),
        (",Max,Mx\nMax,,1\n", "'Max' and 'Mx' both stand for 'Max'"),
        ("Max >> Dep\n", "names no constraints"),
    ],
)
def test_refusals(given, text, message):
    with pytest.raises(InputError, match=message):
        given(text)


def test_each_erc_keeps_its_marks(read):
    ((tableau, winner, loser),) = read(TABLEAUX).pairs
    assert (tableau.input, tableau.frequency, winner.output) == ("pat", 4, "pa")
    assert (list(winner.marks), list(loser.marks)) == ([0, 2, 0], [1, 0, 0])
