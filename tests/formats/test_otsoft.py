import pytest

TABLEAUX = """\
,,,*Voice,Ident,Max
,,,*V,Id,Mx
réd,rét,1,,1,
,réd,,1,,
,ré,,,,1
da,da,1,1,,
,a,,,,2
"""
BODY = TABLEAUX.split("\n", 2)[2]
HEAD = ",,,A,B\n"

SAME = {
    "tabs": TABLEAUX.replace(",", "\t"),
    "semicolons": TABLEAUX.replace(",", ";"),
    "sep line": "sep=;\n" + TABLEAUX.replace(",", ";"),
    "crlf": TABLEAUX.replace("\n", "\r\n"),
    "cr": TABLEAUX.replace("\n", "\r"),
    "padded": TABLEAUX.replace(",", " ,\xa0"),
    "quoted": TABLEAUX.replace("Ident", ' "Ident" ').replace("da", '"da"'),
    "surplus separators": TABLEAUX.replace("\n", ",,,\n"),
    "short rows": "\n".join(line.rstrip(",") for line in TABLEAUX.split("\n")),
    "empty rows": "\n" + TABLEAUX.replace("\n", "\n,,,\n\n"),
    "empty margin": "".join("," + line for line in TABLEAUX.splitlines(keepends=True)),
    "title": "Final devoicing, week 3\n" + TABLEAUX,
    "footer": TABLEAUX + "Source: field notes\n",
    "no abbreviations": ",,,*Voice,Ident,Max\n" + BODY,
    "blank name": ",,,*Voice,,Max\n,,,*V,Ident,\n" + BODY,
    "headings": "INPUT,Output,Opt,*Voice,Ident,Max\n" + BODY,
    "headings below": ",,,*Voice,Ident,Max\nInput,Candidate,Frequency\n" + BODY,
    "stars": TABLEAUX.replace(",,,2", ",,,*!*").replace(",,1,,", ",,*!,,"),
    "decimal marks": TABLEAUX.replace(",2", ",2.0"),
    "large marks": TABLEAUX.replace(",2", ",1000"),
    "repeated inputs": TABLEAUX.replace("\n,r", "\nre\u0301d,r").replace("\n,a", "\nda,a"),
    "input on its own row": TABLEAUX.replace("da,da", "da\n,da"),
    "remarks": TABLEAUX.replace("Max", "Max,,See").replace(",,,2", ',,,2,,"p. 3, top"'),
    "OT-Help": TABLEAUX + "[end of tableaux]\n\n[minimal weight]\n1\n",
    "utf-16-be": ("\ufeff" + TABLEAUX).encode("utf-16-be"),
    "Windows-1252": TABLEAUX.encode("cp1252"),
    **{name: TABLEAUX.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")},
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_gives_the_same_data(read, form):
    data = read(SAME[form])
    assert str(data.matrix) == "WLe eLW LeW"
    assert data.constraints == ("*Voice", "Ident", "Max")
    assert [data.label(0), data.label(2)] == ["réd: rét ~ réd", "da: da ~ a"]
    assert (data.inputs, data.inputs_without_winner, data.inputs_with_variation) == (2, 0, 0)


def test_a_plain_file_has_no_notes(read):
    assert read(TABLEAUX).notes == ()


@pytest.mark.parametrize(
    ("form", "note"),
    [
        ("title", "row 1, 'Final devoicing"),
        ("footer", "row 8, 'Source"),
        ("remarks", "column 8 ('See')"),
        ("Windows-1252", "Windows-1252"),
    ],
)
def test_what_is_skipped_or_assumed_is_noted(read, form, note):
    assert note in " ".join(read(SAME[form]).notes)


@pytest.mark.parametrize(
    ("first", "second", "erc"),
    [
        ("0.3", "0.7", "LW"),
        ("0,7", "0,3", "WL"),
        ("9", "10", "LW"),
        ("30%", "0.4", "LW"),
        ("0.33333333333333333", "1/3", "LW"),
    ],
)
def test_the_most_frequent_candidate_wins(read, first, second, erc):
    data = read(f";;;A;B\nx;a;{first};0;1\n;b;{second};1;0\n")
    assert (str(data.matrix), data.inputs_with_variation) == (erc, 1)
    assert "most frequent" in data.notes[0]


def test_inputs_that_give_no_erc_are_named(read):
    data = read(HEAD + "x,a,1,0,1\n,b,,1,0\nlost,a,,0,1\n,b,,1,0\nalone,a,1,0,0\n")
    assert (data.inputs, data.inputs_without_winner, len(data.matrix)) == (3, 1, 1)
    assert data.notes == (
        "Inputs with no winner, skipped (1): lost.",
        "Inputs with one candidate, which give no ERC (1): alone.",
    )


def test_an_equal_input_starts_a_new_tableau_where_others_are_blank(read):
    data = read(HEAD + "x,a,1,0,1\n,b,,1,0\nx,c,1,1,0\n,d,,0,1\n")
    assert (str(data.matrix), data.inputs) == ("WL LW", 2)
    assert "more than one tableau" in data.notes[0]


def test_ties_and_bounded_winners_are_kept_and_named(read):
    data = read(HEAD + "x,a,1,1,1\n,twin,,1,1\n" + ",better,,0,1\n" * 50)
    tie, bounded = data.notes
    assert len(data.matrix) == 51
    assert tie.endswith("(1): x: a ~ twin.")
    assert "harmonically bounded" in bounded
    assert bounded.count("x: a ~ better") == 10
    assert bounded.endswith("and 40 more.")


@pytest.mark.parametrize("name", ["[x]", "#pa", "L", "e", "10", '"pa.ta', "a, b; c", "=x"])
def test_odd_names_stay_names(read, name):
    data = read(f"\t\t\tW\tL\n{name}\t{name}\t1\t0\t1\n\t{name}2\t\t1\t0\n")
    assert (str(data.matrix), data.constraints) == ("WL", ("W", "L"))
    assert data.label(0) == f"{name}: {name} ~ {name}2"


def test_stress_marks_on_two_rows_do_not_quote_the_rows_between(read):
    data = read('\t\t\tA\tB\nx\t"a\t1\t0\t1\n\tb\t\t1\t0\n\tc"\t\t2\t0\n')
    assert str(data.matrix) == "WL WL"


def test_equal_constraint_names_are_told_apart(read):
    data = read(",,,Max,Max\nx,a,1,0,1\n,b,,1,0\n")
    assert data.constraints == ("Max", "Max (C2)")
    assert "renamed" in data.notes[0]


def test_a_short_row_is_noted_in_a_file_that_writes_its_zeros(read):
    assert "row 3 has 1 entries" in read(HEAD + "x,a,1,0,1\n,b,0,1\n").notes[0]


@pytest.mark.parametrize("cell", ["x", "NaN", "1e9999", "#REF!", "!", "1_0", "²"])
def test_a_cell_that_is_no_count_is_refused_with_its_place(refusal, cell):
    message = refusal(f"{HEAD}x,a,1,0,1\n\n,b,,1,{cell}\n")
    assert f"row 4, column 5 ('B'): {cell!r} is no count" in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Input,Output,Opt,A,B", "no tableaux"),
        (HEAD + "x,,1,0,1\n,,,1,0", "row 2, column 2: the row has no candidate"),
        (HEAD + "x,a,,0,1\n,b,,1,0", "no candidate is marked as a winner"),
        (HEAD + "x,a,1,0,1", "no winner has a loser"),
        (HEAD + ",a,1,0,1\nx,b,,1,0", "row 2, column 1: the candidate 'a' has no input"),
        (HEAD + "x,a,many,0,1\n,b,2,1,0", "row 2, column 3: 'many' is no frequency"),
        (HEAD + "x,a,-1,0,1\n,b,,1,0", "'-1' is no frequency"),
        (HEAD + 'x,a,"1,200",0,1\n,b,900,1,0', "decimals or thousands"),
        (";;;A;B\nx;a;1.200;0;1\n;b;900;1;0", "decimals or thousands"),
        (HEAD + "x,a,1,0,1\n,b,,1,0,1", "row 3, column 6: '1' lies beyond the 2 constraints"),
        (",,,A,,B\nx,a,1,0,,1\n,b,,1,,0", "row 2, column 6 ('B'): '1' looks like data"),
        (HEAD + "x,a,1,0,1\n,b,,1,0\ny,,1,1,1", "row 4, column 2: the row has no candidate"),
        (HEAD + "x,a,1,0,1\nb,0,1,0", "row 3 is short"),
        (HEAD + "x,a,1,0,1\n,b,,1,0\n;c;0;1;0", "row 4 seems to hold its marks"),
        (HEAD + 'x,"a,1,0,1\n,b,,1,0\n', "row 2 has a quotation mark"),
        (HEAD + 'x,"a,1,0,1\n,b",,1,0\n', "row 2 has a quotation mark"),
        (",,A,B,C\nx,a,1,0,1\n,b,0,1,0", "their frequencies, and column 3 ('A') seems not to"),
        ("x,a,1,0,1\n,b,0,1,0", "three empty cells"),
        ("C,B,A,Output,Input\n1,0,1,a,x\n0,1,0,b,x", "no column gives the winners"),
    ],
)
def test_a_doubtful_file_is_refused(refusal, text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("top", [1, 127, 128, 255, 256, 40_000])
def test_marks_of_any_size_compare_alike(read, top):
    data = read(f",,,A,B,C,D\nx,a,1,0,{top},{top},0\n,b,,{top},0,{top},0\n")
    assert str(data.matrix) == "WLee"


def test_an_input_may_begin_with_a_boundary(read):
    data = read(HEAD + "# ta #,ta,,,\n,t,1,1\n# a comment, and more\n")
    assert (data.labels, data.notes[0]) == (("# ta #: t ~ ta",), "Rows that are comments: 4.")
