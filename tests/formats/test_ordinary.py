"""Sheets as textbooks, spreadsheets and statistics programs have them."""

from collections import namedtuple

import openpyxl
import pytest

from edra_core.formats import read_apriori, read_data

NAMES, ERCS = ("NoCoda", "Max", "Dep"), "WLe eLW"
HEAD = ["Input", "Output", "Freq", *NAMES]
ROWS = [["/pat/", "pa", 1, 0, 1, 0], ["/pat/", "pat", 0, 1, 0, 0], ["/pat/", "pata", 0, 0, 0, 1]]
KEYED, PLAIN = ",".join(HEAD), ",,,NoCoda,Max,Dep"
TEXTBOOK = "/pat/,NoCoda,Max,Dep,H\n", "☞ pa,,-1,,-1\npat,-1,,,-3\npata,,,-1,-2\n"


def sheet(head, *more):
    rows = zip(ROWS, more or [""] * 3, strict=True)
    return head + "\n" + "".join(",".join(map(str, row)) + f"{end}\n" for row, end in rows)


def found(data):
    return data.constraints, str(data.matrix)


@pytest.mark.parametrize(
    "text",
    [
        sheet(f"{PLAIN},H,,LogLik\n,,,3,1,2,,,-4.2", ",1", ",3", ",2"),
        sheet(f"{PLAIN},H\n,,,w=3,w = 1,w=2", ",1", ",3", ",2"),
        sheet(f"{PLAIN},H,Predicted", ",1.5,0.67", ",3.5,0.09", ",2.5,0.24"),
        sheet(f"{KEYED},Violations", ",1", ",1", ",1"),
        sheet(f"{KEYED},Status", ",winner", ",loser", ",loser"),
        sheet(KEYED).replace(",pa", ",pa~pa"),
        "/pat/,NoCoda,Max,Dep\n\uf046 pa,,*,\npat,*!,,\npata,,,*!\n",
    ],
)
def test_what_stands_beside_the_marks_changes_nothing(read, text):
    assert found(read(text)) == (NAMES, ERCS)


@pytest.mark.parametrize("minus", "-−–")
@pytest.mark.parametrize(
    "text",
    [
        ",3,1,2,\n{}{}".format(*TEXTBOOK),
        "{},3,1,2,\n{}".format(*TEXTBOOK),
        "weights,3,1,2,\n{}{}".format(*TEXTBOOK),
        ",w=3,w=1,w=2,\n{}{}".format(*TEXTBOOK),
    ],
)
def test_harmonic_grammar_as_it_is_printed(read, text, minus):
    both = (text + "\n" + text.replace("pa", "ta")).replace("-", minus)
    assert found(read(both, positive="W")) == (NAMES, f"{ERCS} {ERCS}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sheet(f"{KEYED},Status", ",loser", ",winner", ",loser"), "different winners"),
        (sheet(f"{PLAIN},H,p", ",1,0.67", ",3,0.09", ",2,0.24"), "--ignore 7"),
        (f"{KEYED}\npat,pat,0,1,0,0\nNA,pa,1,0,1,0\nNA,p,0,0,2,0\n", "row 3: 'NA' seems to stand"),
    ],
)
def test_what_is_in_doubt_is_refused(refusal, text, cause):
    assert cause in refusal(text)


def test_candidates_are_no_signed_differences(read, refusal):
    rows = "pat,pa,1,0,-1,0\npat,pat,0,-1,0,0\npat,pata,0,0,0,-1\n"
    assert "have no header" in refusal(rows, positive="W")
    assert found(read(f"{KEYED}\n{rows}".replace(",pa", ",pa~pa"), positive="W")) == (NAMES, ERCS)
    text = "Input,Output,Winner,Loser,A,B\npat,pa,1,0,0,-1\npat,pat,0,1,-1,0\n"
    assert str(read(text, positive="W", ignore=["Loser"]).matrix) == "WL"
    pairs = "Input,Pair,NoCoda,Max,Dep\npat,pa > pat,1,-1,0\npat,pa > pata,0,-1,1\n"
    assert found(read(pairs, positive="W")) == (NAMES, ERCS)


def test_otsoft_names_may_be_numbers(read):
    assert found(read(sheet(",,,1,Max,3\n,,,1,Max,3"))) == (("1", "Max", "3"), ERCS)


def test_an_a_priori_table_with_semicolons_may_have_commas_in_names(read, tmp_path):
    data = read(";;;Al(Ft,L,Wd);Al(Ft,L,σ)\na;x;1;1;\n;y;;;1\n")
    path = tmp_path / "given.csv"
    path.write_text(";Al(Ft,L,Wd);Al(Ft,L,σ)\nAl(Ft,L,Wd);;\nAl(Ft,L,σ);1;\n", "utf-8")
    assert read_apriori(path, data) == ((1, 0),)


def test_named_tuples_bring_their_headings():
    row = namedtuple("row", HEAD)
    assert found(read_data([row(*cells) for cells in ROWS])) == (NAMES, ERCS)


@pytest.mark.parametrize(
    ("rows", "merged", "ercs"),
    [
        ([[*HEAD[:4], "Faithfulness"], ["", "", "", "", *NAMES[1:]], *ROWS], ["E1:F1"], ERCS),
        ([[*HEAD[:3], "Constraints"], ["", "", "", *NAMES], *ROWS], ["D1:F1"], ERCS),
        ([["", *row] for row in (HEAD, *ROWS, *ROWS)], ["B2:B4", "B5:B7"], f"{ERCS} {ERCS}"),
    ],
)
def test_merged_text_groups_names_or_candidates(tmp_path, rows, merged, ercs):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for span in merged:
        book.active.merge_cells(span)
    book.save(tmp_path / "book.xlsx")
    assert found(read_data(tmp_path / "book.xlsx")) == (NAMES, ercs)
