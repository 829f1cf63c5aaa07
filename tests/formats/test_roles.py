"""The same two tableaux, laid out as different people and programs do."""

import pytest

NAMES = "*Coda,Max,Dep"
ROWS = [
    ("pat", "pa", 1, "0,1,0"),
    ("pat", "pat", 0, "1,0,0"),
    ("pat", "pata", 0, "0,0,1"),
    ("tak", "ta", 1, "0,1,0"),
    ("tak", "tak", 0, "1,0,0"),
]


def table(head, row):
    """In `row`: input, input on the first row only, output, frequency, marks, number, harmony."""
    lines = [head.replace("NAMES", NAMES)]
    for n, (i, o, f, m) in enumerate(ROWS, 1):
        h = sum(int(mark) * weight for mark, weight in zip(m.split(","), (4, 2, 3), strict=True))
        values = {"i": i, "b": i * f, "o": o, "f": f, "m": m, "n": n, "h": h, "hand": "☞" * f}
        lines.append(row.format(**values, t=len(i) + ord(i[0]), x="x" * f))
    return "\n".join(lines) + "\n"


def headed(head, row, between=""):
    lines = []
    for n, (i, o, f, m) in enumerate(ROWS):
        lines += [between + head.format(i=i).replace("NAMES", NAMES)] * f
        lines.append(row.format(i=i, b=i * f, o=o, f=f, m=m, hand="☞" * f, a="abcab"[n]))
    return "\n".join(lines) + "\n"


PLAIN = table(",,,NAMES", "{b},{o},{f},{m}")
KEYED = "Input,Output,Freq,NAMES"
LAYOUTS = {
    "pandas": (table("," + KEYED, "{n},{i},{o},{f},{m}"), "column 1, labels"),
    "pandas twice": (table("Unnamed: 0," + KEYED, "{n},{i},{o},{f},{m}"), "column 1, labels"),
    "R's X": (table("X," + KEYED, "{n},{i},{o},{f},{m}"), "column 1 ('X'), labels"),
    "R's short header": (table(KEYED, '"{n}",{i},{o},{f},{m}'), "column 1, labels"),
    "R's spaces": (table(KEYED, '"{n}","{i}","{o}",{f},{m}').replace(",", " "), "column 1"),
    "numbered OTSoft": (table(",,,,NAMES", "{n},{b},{o},{f},{m}"), "column 1, labels"),
    "numbered, free": (table("Nr,Wort,Form,Anzahl,NAMES", "{n},{b},{o},{f},{m}"), "'Nr'"),
    "Cand#": (table("Input,Cand#,Output,Opt,NAMES", "{b},{n},{o},{f},{m}"), "('Cand#'), labels"),
    "gloss first": (table("Gloss," + KEYED, "cat,{i},{o},{f},{m}"), "('Gloss'), labels"),
    "gloss late": (table("UR,SR,p,Gloss,NAMES", "{i},{o},{f},cat,{m}"), "('Gloss'), labels"),
    "unknown words": (table(KEYED + ",Source", "{i},{o},{f},{m},field notes"), "'Source'"),
    "numeric label": (table("Input,Item,Output,Freq,NAMES", "{i},{t},{o},{f},{m}"), "'Item'"),
    "free labels": (table("Sprache,Wort,Form,Teil,NAMES", "de,{i},{o},{f},{m}"), "'Sprache'"),
    "foreign": (table("Вход,Выход,Доля,NAMES", "{b},{o},{f},{m}"), "frequencies from column 3"),
    "free twice": (table("a,b,c,NAMES\nd,e,f,C,M,D", "{b},{o},{f},{m}"), "frequencies from"),
    "title in the corner": (table("Polish,,,NAMES", "{b},{o},{f},{m}"), ""),
    "HaLP": (table(",min=0,,NAMES\n,,,C,M,D\n/** a, b", "{b},{o},{f},{m}"), "comments: 3"),
    "frequency last": (table("Input,Output,NAMES,Freq", "{i},{o},{m},{f}"), ""),
    "keys last": (table("NAMES,Opt,Output,Input", "{m},{f},{o},{b}"), ""),
    "output first": (table("Output,Input,Freq,NAMES", "{o},{i},{f},{m}"), ""),
    "surface": (table("input,candidate,surface,obs.prob,NAMES", "{i},({o}),{o},{f},{m}"), "hidden"),
    "tableau weight": (table("UR,SR,p,Weight,NAMES", "{i},{o},{f},{t},{m}"), "tableau weights"),
    "weight first": (table("UR,SR,tab.prob,obs.prob,NAMES", "{i},{o},{t},{f},{m}"), "weights"),
    "second count": (table("UR,SR,Winner,Tokens,NAMES", "{i},{o},{f},{t},{m}"), "'Tokens'"),
    "MaxEnt sheet": (
        table(KEYED + ",H,eH,Z,P,Mine", "{i},{o},{f},{m},{h}.5,0.1,1,0.2,0.7"),
        "('Z'), scores",
    ),
    "whole scores": (
        table(",,,NAMES,Harmony,Z\n,,,4,2,3", "{b},{o},{f},{m},-{h},{t}"),
        "('Z'), scores",
    ),
    "scores apart": (table(KEYED + ",,H\n,,,4,2,3", "{i},{o},{f},{m},,{h}"), "('H'), scores"),
    "weights below": (table(",,,NAMES\n,,,4,2,3", "{b},{o},{f},{m}"), "row 2, '4 2 3'"),
    "weights, remark": (table(",,,NAMES,Notes\n,,,4,2,3,fitted by me", "{b},{o},{f},{m}"), "row 2"),
    "units between": (table(",,,NAMES\n,,(n)\n,,,C,M,D", "{b},{o},{f},{m}"), ""),
    "weights named": (table(KEYED + "\n,weights,,4,2,3", "{b},{o},{f},{m}"), "row 2, 'weights"),
    "w": (table(KEYED + "\nw,,,4.5,2,3", "{i},{o},{f},{m}"), "row 2, 'w 4.5"),
    "weights above": (table("weights,,,4,2,3\n,,,NAMES", "{b},{o},{f},{m}"), "row 1"),
    "weights third": (table(",,,NAMES\n,,,C,M,D\n,,,4,2,3", "{b},{o},{f},{m}"), "row 3"),
    "scores by weights": (table(",,,NAMES,\n,,,4,2,3,Harmony", "{b},{o},{f},{m},{h}"), "scores"),
    "totals": (PLAIN + "Total,,2,2,2,1\n", "row 7, 'Total"),
    "units": (table(KEYED + "\n,,(n),(n),(n),(n)", "{b},{o},{f},{m}"), ""),
    "headed, totals": (headed("/{i}/,,NAMES", "{o},{f},{m}") + "Total,2,2,2,1\n", "'Total"),
    "weights last": (PLAIN + "weights,,,4,2,3\n", "row 7, 'weights"),
    "numbers last": (table(KEYED + ",id", "{i},{o},{f},{m},{n}"), "('id'), labels"),
    "lexeme for input": (table("Lexeme,Form,Total,NAMES", "{b},{o},{f},{m}"), "('Total')"),
    "language in the corner": (table("Language,,,NAMES", "{b},{o},{f},{m}"), ""),
    "groups": (table(",,,Marked,Faith,\n" + KEYED, "{b},{o},{f},{m}"), "row 1, 'Marked Faith'"),
    "long title": (table("Codas, week 3, by me, final\n" + KEYED, "{b},{o},{f},{m}"), "'Codas"),
    "title left": ("Codas\n" + table(",,,,NAMES", ",{b},{o},{f},{m}"), "row 1, 'Codas'"),
    "a blank name": (table(",,,*Coda,,Dep\n,,,C,Max,D", "{b},{o},{f},{m}"), ""),
    "own word": (table("Input,Outputs,Pick,NAMES", "{b},{o},{x},{m}"), "frequencies from column 3"),
    "hand": (table(",,,NAMES", "{b},{o},{hand},{m}"), ""),
    "hand first": (table(",,,NAMES", "{b},{hand},{o},{m}"), ""),
    "hand in the name": (table("Input,Output,NAMES", "{b},{hand}{o},{m}"), ""),
    "headed": (headed("/{i}/,,NAMES", "{o},{f},{m}"), ""),
    "headed, titled": (headed("{i},,NAMES", "{o},{f},{m}", "\nTableau\n"), "'Tableau'"),
    "headed, indented": (headed("/{i}/,,,NAMES", ",{o},{f},{m}"), ""),
    "headed, lettered": (headed("/{i}/,,,NAMES", "{a}.,{hand},{o},{m}"), "labels"),
    "headed, hand": (headed("/{i}/,NAMES", "{hand}{o},{m}"), ""),
    "headed alike": (headed(KEYED, "{i},{o},{f},{m}"), ""),
    "headed as OTSoft": (headed(",,,NAMES\n,,,C,M,D", "{b},{o},{f},{m}"), ""),
    "another order": (PLAIN.split("tak,")[0] + ",,,Max,Dep,*Coda\ntak,ta,1,1\n,tak,,,,1\n", ""),
    "MaxEnt Grammar Tool": (
        headed("Input: {i},NAMES", "{o},{f}.0,{m},") + "|weights| after optimization:\nMax,0.1\n",
        "Nothing is read from row 8",
    ),
    "parses below": (table("UR,SR,p,HR,NAMES", "{b},{o},{f}\n,,,({o}),{m}"), "hidden structure"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_matrix_and_says_what_it_left_out(read, name):
    text, note = LAYOUTS[name]
    data = read(text)
    assert (str(data.matrix), ",".join(data.constraints)) == ("WLe eLW WLe", NAMES)
    assert data.label(2).replace("/", "") == "tak: ta ~ tak"
    assert note in " ".join(data.notes)


def test_a_tableau_weight_is_the_frequency_of_its_input(read):
    assert read(LAYOUTS["weight first"][0]).frequencies == (115, 115, 119)


@pytest.mark.parametrize(
    "name", ["H", "N", "Z", "Obs-Voice", "OPT-Ft", "Harmony", "ID", "Weight", "SR", "*Output"]
)
def test_a_heading_that_could_be_either_stays_a_constraint(read, name):
    data = read(PLAIN.replace("Dep", name))
    assert (str(data.matrix), data.constraints[2], data.notes) == ("WLe eLW WLe", name, ())


@pytest.mark.parametrize(
    ("rows", "ercs"),
    [
        ("x,a,1,0,1 y,c,1,0,1 x,b,0,1,0 y,d,0,0,2", "WL eW"),
        ("x,b,0,1,0 y,c,1,0,1 ,d,,0,2 x,a,1,0,1", "eW WL"),
        ("x,a,1,0,1 ,b,,1,0 x,c,0,0,0 ,d,,0,2", "WL"),
        ("x,a,3,0,1 ,b,,1,0 x,c,2,0,0 x,d,1,0,2", "WL eL eW"),
        ("x,a,3,0,1 y,c,1,0,1 y,d,0,0,2 x,b,1,1,0", "WL eW"),
        ("x,a,1,0,1 ,b,,1,0 x,a,0,0,1 ,b,,1,0", "WL"),
    ],
)
def test_candidates_that_repeat_an_input_are_never_dropped(read, rows, ercs):
    assert str(read("\n".join([",,,A,B", *rows.split()])).matrix) == ercs


def test_another_lexeme_with_the_same_input_has_its_own_tableau(read):
    rows = "UR,lexeme,SR,p,A,B x,X,a,1,0,1 x,X,b,0,1,0 x,Y,a,0,0,1 x,Y,b,1,1,0"
    assert str(read(rows.replace(" ", "\n")).matrix) == "WL LW"


def test_a_loser_may_have_no_frequency_and_no_marks(read):
    assert str(read(",,,A\n27,a,1,2\n,b,,\n23,c,1,2\n,d,,\n").matrix) == "L L"


def test_negative_marks(read, refusal):
    mixed = read(",,,A,B\nx,a,1,0,-2\n,b,,1,-1\n")
    assert (str(mixed.matrix), mixed.notes[0][-8:]) == ("WW", " (1): B.")
    text = ",,,A,B\nx,a,1,0,-1\n,b,,-1,0\n"
    assert "violations or rewards; give --positive W" in refusal(text)
    assert [str(read(text, positive=sign).matrix) for sign in "WL"] == ["WL", "LW"]
    rewarded = ",,,A,B,C\nx,a,1,0,-1,1\n,b,,-1,0,0\n"
    assert "violations or rewards" in refusal(rewarded)
    assert [str(read(rewarded, positive=sign).matrix) for sign in "WL"] == ["WLW", "LWL"]
    assert "--positive W would make each mark a reward" in refusal(PLAIN, positive="W")
    assert str(read(PLAIN, positive="L").matrix) == "WLe eLW WLe"


@pytest.mark.parametrize(
    ("make", "head", "row"),
    [
        (table, "Input,Output,Goal_p,NAMES", "{i},{o},{f},{m}"),
        (table, "Word,Form,Target-Dist,NAMES", "{b},{o},{f},{m}"),
        (table, "Word,Form,NAMES", "{b},{hand}{o},{m}"),
        (table, ",,NAMES", "{b},{hand} {o},{m}"),
        (table, "UR,,SR,NAMES,H\n,,,4,2,3", "{b},{hand},{o},{m},-{h}"),
        (table, "weights,,4,2,3\nUR,SR,NAMES,H", "{b},{hand}{o},{m},-{h}"),
        (headed, "{i},NAMES", "{hand}{o},{m}"),
        (headed, "/{i}/,,NAMES", "{o},{f},{m}"),
    ],
)
def test_tableaux_are_never_signed_differences(read, monkeypatch, make, head, row):
    monkeypatch.setitem(globals(), "ROWS", [(*r[:3], r[3].replace("1", "-1")) for r in ROWS])
    data = read(make(head, row).replace("--", "-"), positive="W")
    assert (str(data.matrix), data.inputs) == ("WLe eLW WLe", 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table("Input,Output,NAMES", "{i},{o},{m}"), "no column gives the winners"),
        (table("Input,Output,Voice,NAMES", "{i},{o},0,{m}"), "no column gives the winners"),
        (table("Input,Output,OPT-Ft,NAMES", "{i},{o},{f},{m}"), "no column gives the winners"),
        (table("Input,Output,NAMES,Predicted", "{i},{o},{m},0.5"), "no column gives the winners"),
        (table(KEYED + ",Mine", "{i},{o},{f},{m},0.5"), "or else --ignore 7"),
        (table(KEYED + ",Tone", "{i},{o},{f},{m},{x}"), "'x' is no count"),
        (table(KEYED + ",Tone", "{i},{o},{f},{m},#REF!"), "'#REF!' is no count"),
        (table("UR,SR,p,hidden,NAMES", "{i},{i},{f},{o},{m}"), "hidden structure"),
        (table(KEYED, "{i},{o},{f},{m}").replace("pat", "Pat", 1), "'Pat' and 'pat' are nearly"),
        (table("Output,Freq,NAMES", "{o},{f},{m}"), "no column gives the inputs"),
        ("input,obs.prob,tab.prob\na,1,3\nb,1,4\n", "no column gives the candidates"),
        (PLAIN + ",,,Onset,Ident,Max\ny,a,1,0,1,0\n", "several tables"),
        (PLAIN + "Input,Output,Freq,Onset,Ident\ny,a,1,0,1\n", "several tables"),
        (PLAIN + ",,,*Coda,Max\ny,a,1,0,1\n", "several tables"),
        (table(f"{KEYED},,{KEYED}", "{i},{o},{f},{m},,{i},{o},{f},{m}"), "several tables"),
        (PLAIN + "pat,pi,1,0,2,0\n,pit,,1,1,0\ny,a,1\n,b\npat,p,0,0,2\n", "'p' stands apart"),
    ],
)
def test_a_refusal_names_the_cause(refusal, text, message):
    assert message in refusal(text)
