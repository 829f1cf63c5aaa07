"""Tables that are Python objects."""

import io
from fractions import Fraction

import numpy as np
import pytest

from edra_core import InputError
from edra_core.formats import read_data

NAMES = ["Input", "Output", "Frequency", "NoCoda", "Max"]
ROWS = [["/pat/", "pa", True, None, 1.0], ["/pat/", "pat", False, 1, float("nan")]]
TEXT = ",,,NoCoda,Max\n/pat/,pa,1,,1\n,pat,,1,\n"
SOURCES = {
    "rows": lambda: [NAMES, *ROWS],
    "an iterator": lambda: map(tuple, [NAMES, *ROWS]),
    "an array": lambda: np.array([NAMES, *ROWS], dtype=object),
    "dicts": lambda: [
        {k: v for k, v in zip(NAMES, r, strict=True) if v is not None} for r in ROWS[::-1]
    ],
    "columns": lambda: dict(zip(NAMES, zip(*ROWS, strict=True), strict=True)),
    "NumPy's numbers": lambda: [
        NAMES,
        ["/pat/", "pa", np.True_, np.float32("nan"), np.int8(1)],
        ROWS[1],
    ],
    "lines": TEXT.splitlines,
    "a text file": lambda: io.StringIO(TEXT),
    "a binary file": lambda: io.BytesIO(TEXT.encode("utf-16")),
}


@pytest.mark.parametrize("kind", SOURCES)
def test_each_kind_gives_the_same_data(kind):
    data = read_data(SOURCES[kind]())
    assert (data.constraints, str(data.matrix)) == (("NoCoda", "Max"), "WL")
    assert (data.labels, data.notes) == (("/pat/: pa ~ pat",), ())


def test_ercs_and_exact_numbers():
    assert str(read_data(["WLe", "eWL"]).matrix) == "WLe eWL"
    assert read_data([{"A": "W", "B": "L"}, {"B": "W"}]).constraints == ("A", "B")
    rows = [NAMES, ["x", "a", Fraction(1, 3), 0.1, 1e-5]]
    ((_, count, marks),) = read_data(rows).tableaux[0].candidates
    assert (count, marks) == (Fraction(1, 3), (Fraction(1, 10), Fraction(1, 100_000)))


def test_frames():
    pandas, polars = pytest.importorskip("pandas"), pytest.importorskip("polars")
    frame = pandas.DataFrame(ROWS, columns=NAMES)
    frames = [frame, frame.convert_dtypes(), frame.set_index("Input"), frame.iloc[::-1]]
    frames += [frame.set_index(["Input", "Output"]), pandas.DataFrame([NAMES, *ROWS])]
    for library, bare in ((pandas, {"header": None}), (polars, {"has_header": False})):
        frames += [library.read_csv(io.StringIO(TEXT), **options) for options in ({}, bare)]
    frames.append(polars.DataFrame(ROWS, schema=NAMES, orient="row"))
    for one in frames:
        data = read_data(one)
        assert (data.constraints, data.labels) == (("NoCoda", "Max"), ("/pat/: pa ~ pat",)), one
        assert str(data.matrix) == "WL"
    with pytest.raises(InputError, match="collect"):
        read_data(frames[-1].lazy())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (7, "cannot read 'int'; give a path"),
        (None, "cannot read 'NoneType'"),
        (b"WL", "cannot read 'bytes'"),
        ([], "it is empty"),
        ({"WL"}, "no order"),
        ([NAMES, 3], "row 2 is of type 'int'"),
        ({"A": ["W"], "B": []}, "all of one length"),
        (TEXT, "^this is text and no path; give io.StringIO"),
        ([NAMES, ["x", "a", 1, [1], 0]], r"row 2, column 4 \('NoCoda'\): '\[1\]' is no count"),
    ],
)
def test_a_wrong_argument_gets_a_remedy(source, message):
    with pytest.raises(InputError, match=message):
        read_data(source)


def test_a_closed_file(tmp_path):
    (path := tmp_path / "a.txt").write_text(TEXT)
    with path.open() as file:
        assert read_data(file).origin == str(path)
    with pytest.raises(InputError, match="closed file"):
        read_data(file)
