import pytest

NAMES = ("Max", "Dep", "E")


@pytest.mark.parametrize(
    "text",
    [
        "WLe\neWL",
        "wlE\r\n\r\n  ewl  \r\n",
        "# W, L, e\nWLe # the first, of two\neWL\n",
        "W L e\ne W L\n",
        "W,L,\n,W,L\n",
        "W;L;e;;\ne;W;L;;\n",
        '"WLe",\n"eWL",\n',
    ],
)
def test_ercs_without_names(read, text):
    data = read(text)
    assert (str(data.matrix), data.constraints) == ("WLe eWL", ("C1", "C2", "C3"))
    assert (data.label(1), data.inputs, data.notes) == ("row 2", None, ())


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Max,Dep,E\nW,L,e\ne,W,L\n", "row 2"),
        ("Max\tDep\tE\nw\tl\n\tw\tl\n", "row 2"),
        ("Max  Dep  E\nW    L    e\ne    W    L\n", "row 2"),
        ("My ERCs\n\nMax,Dep,E\nMx,Dp,E\nW,L,\n,W,L\n", "row 2"),
        (",Max,Dep,E\nd,W,L,\ne,,W,L\n", "e"),
        ("#,Max,Dep,E\n1,W,L,\n2,,W,L\n", "ERC 2"),
        ("Word,Max,Dep,E\npat,W,L,\ntak,,W,L\n", "tak"),
        ("ERC#,Input,Winner,Loser,Max,Dep,E\n1,L,l,w,W,L,\n2,L,e,w,,W,L\n", "L: e ~ w"),
        ("Input,Winner,Loser,Max,Dep,E\nx,a,b,W,L,\ny,c,d,,W,L\nThe end,,,,,\n", "y: c ~ d"),
        (",,,Max,Dep,E\nx,a,b,W,L,\ny,c,d,,W,L\n", "y: c: d"),
        ("Max,Dep,E,,Why\nW,L,,,see above\n,W,L\n", "row 2"),
    ],
)
def test_tables(read, text, label):
    data = read(text)
    assert (str(data.matrix), data.constraints, data.label(1)) == ("WLe eWL", NAMES, label)


def test_a_first_column_of_blanks_is_a_constraint(read):
    assert str(read("A,B,C\n,W,L\n,L,W\n").matrix) == "eWL eLW"


def test_a_first_row_that_ties_is_kept(read):
    data = read("Input,Winner,Loser,A,B\nx,a,b,,\nx,a,c,W,L\n")
    assert str(data.matrix) == "ee WL"
    assert data.notes[0].endswith("x: a ~ b.")


def test_a_guessed_label_column_is_noted(read):
    data = read("Case,A\n1,-1\n2,1\n3,1\n4,0\n", positive="W")
    assert str(data.matrix) == "L W W e"
    assert "labels (1): 'Case'" in data.notes[0]


@pytest.mark.parametrize(("positive", "ercs"), [("W", "WLe eWL"), ("l", "LWe eLW")])
def test_signed_differences(read, positive, ercs):
    data = read("Max,Dep,E\nMx,Dp,E\n\n+2,-1,0\n,1,−3\n", positive=positive)
    assert (str(data.matrix), data.constraints) == (ercs, NAMES)


def test_an_option_that_does_not_apply_is_not_passed_over(read, refusal):
    assert "--positive is for a table of signed" in refusal("WL", positive="W")
    assert "--positive is for" in refusal("A,B\nW,L\n", positive="W")
    assert "--keep is for a table" in refusal("WL", keep="C1")
    assert "--winners is for a Praat grammar" in refusal("WL", winners="x")
    assert "neither W nor L" in refusal("1,-1", positive="+")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("# nothing\n", "empty"),
        ("nothing\n", "no row is made of"),
        ("WLe\n\nWL\n", "row 3 has 2 entries and row 1 has 3"),
        ("WLe\nWXe\n", "row 2, column 2: 'X' is no ERC entry; write W, L or e"),
        ("XLe\nWLe\n", "row 1, column 1: 'X'"),
        ("WLe\nWL e\n", "row 2 holds 2 words"),
        ("A,B,C\nW,L,e\nW,L\n", "row 3 has 2 entries for 3 constraints"),
        ("A,B\nW,L\nW,L,W\n", "row 3, column 3: 'W' lies beyond"),
        ("W,L\nW,L,W\n", "row 2, column 3: 'W' lies beyond"),
        ("A,B,C\nX,L,e\n", "row 2, column 1 ('A'): 'X' is no ERC entry"),
        ("A,B,C\nX,Y,e\nW,L,e\n", "row 2, column 1 ('A'): 'X'"),
        ("A,B,C\nW,L,e\ne,W,1\n", "row 3, column 3 ('C'): '1' is no ERC entry"),
        (",B,C\nW,L,e\n", "column 1: the first constraint has no name"),
        ("A,B\n1,-1\n", "--positive W"),
        ("ERC#,Input,Winner,Loser,A,B\n1,x,a,b,1,-1\n", "which sign is W"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "<W, L, e>\n<e, W, L>\n",
        "⟨W,L,e⟩, # one\n⟨e,W,L⟩\n",
        "(W L e)\n(e W L)\n",
        "['W', 'L', 'e']\n['e', 'W', 'L']\n",
        "```\nWLe\neWL\n```\n",
        "Pair,A,B,C\nx,*W,L,\ny,,W,*! L\n",
        "Pair,A,B,C\nx,*W,*L,\ny,,W,L\n",
        "*L,*W,L1\nW,L,\n,W,L\n",
        "A,B,C,Loser,Winner,Input\nW,L,,b,a,x\n,W,L,d,c,y\n",
        "A,B,C,Loser,Winner,Input,ERC#\nW,L,,b,a,x,1\n,W,L,d,c,y,2\n",
        "A,B,C,Why\nW,L,,see above\n,W,L,\n",
        "| A | B | C |\n|---|---|---|\n| W | L | e |\n| e | W | L |\n",
    ],
)
def test_other_ways_of_writing_ercs(read, text):
    assert str(read(text).matrix) == "WLe eWL"


def test_an_ignored_column_of_an_erc_table(read):
    data = read("A,Rank,B\nW,1,L\nL,2,W\nL,3,W\n", ignore=["Rank"])
    assert (str(data.matrix), data.constraints) == ("WL LW LW", ("A", "B"))
    assert "column 2 ('Rank'), by --ignore" in data.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<W,,L>\n<e,W,L>\n", "row 1, column 2"),
        ("Pair,A,B\nx,1W,L\ny,,W\n", "'1W' is no ERC entry"),
        ("A,B\nW,L\n\nC,D\nL,W\n\nA,B\nW,L\n", "3 ERC tables, the second from row 4"),
        ("x,A,B,C\npa,,*,\npat,W *,L,\n", "hybrid"),
        (",,A,B\nx,pa,0,1\n,pat,1 W,0 L\n", "hybrid"),
        ("x,A,B\npat,W *,L\npa,,*\n", "hybrid"),
        ("Input,Cand,A,B\npat,pat,W1,L0\n,☞pa,0,1\n", "hybrid"),
        ("Constraint,Mu,Sigma\nMax,0,10\nDep,0,10\n", "priors"),
        ("Max,Dep\nW1,L\nW2,W\n", "'W1' is no ERC entry"),
        (",A,B,C\nA,,x,\nB,,,x\nC,,,\n", "a priori"),
    ],
)
def test_a_refusal_names_the_cause(refusal, text, message):
    assert message in refusal(text)
