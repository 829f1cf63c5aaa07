import pytest

from edra_core import EdraError, Erc, InputError, Matrix, aggravated, diagonal, pater


def test_an_erc_knows_its_columns():
    erc = Erc("eWLWL")
    assert (erc.winners, erc.losers, len(erc), str(erc)) == ((1, 3), (2, 4), 5, "eWLWL")


def test_matrices_are_values():
    matrix = Matrix(["WLe", Erc("eWL")])
    assert (matrix.n, len(matrix), str(matrix)) == (3, 2, "WLe eWL")
    assert list(matrix) == [Erc("WLe"), Erc("eWL")]
    assert {matrix} == {Matrix(iter(["WLe", "eWL"]))}
    assert matrix != Matrix(["eWL", "WLe"])
    with pytest.raises(AttributeError):
        matrix.rows = ()
    with pytest.raises(AttributeError):
        matrix.rows[0].cells = "LWe"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["xW"], "row 1, column 1: 'x' is no ERC entry; write W, L or e"),
        (["WLee", "WeXw"], "row 2, column 3: 'X' is no ERC entry"),
        (["WL", "WL", "WLe"], "row 3 has 3 entries and row 1 has 2; give each"),
        (["WLe", "W"], "row 2 has 1 entries and row 1 has 3"),
        ([], "the matrix is empty"),
        ([""], "the matrix is empty"),
    ],
)
def test_bad_rows_are_refused_with_their_place(rows, message):
    with pytest.raises(InputError, match=f"^{message}"):
        Matrix(rows)


@pytest.mark.parametrize("letter", "wlE0 ")
def test_only_three_letters_are_entries(letter):
    with pytest.raises(InputError, match=f"column 2: '{letter}' is no ERC entry"):
        Erc(f"W{letter}L")


def test_bad_input_can_be_caught_either_way():
    assert issubclass(InputError, EdraError)
    assert issubclass(InputError, ValueError)


@pytest.mark.parametrize(
    ("matrix", "rows"),
    [
        (diagonal(2), "WL"),
        (diagonal(4), "WLee eWLe eeWL"),
        (pater(), "WLWee eWLWe eeWLW eeeWL"),
        (pater(3), "WLW eWL"),
        (aggravated(2), "WL"),
        (aggravated(7), "WLWWeee eWLWWee eeWLWWe eeeWLWW eeeeWLW eeeeeWL"),
    ],
)
def test_families(matrix, rows):
    assert str(matrix) == rows


@pytest.mark.parametrize("family", [diagonal, pater, aggravated])
def test_a_family_needs_two_constraints(family):
    with pytest.raises(InputError, match="at least 2 constraints, not 1"):
        family(1)
