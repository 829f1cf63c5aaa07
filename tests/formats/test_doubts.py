"""Columns and rows of a free sheet that could be data or something else."""

from fractions import Fraction

import pytest

from tests.formats.test_roles import KEYED, NAMES, PLAIN, table

ERCS = "WLe eLW WLe"
FREE = table(KEYED, "{b},{o},{f},{m}")


@pytest.mark.parametrize(
    "name", ["Harmony", "Harmonie", "Harmony (H)", "HG score", "Total", "H", "Σ", "Rank", "Prop"]
)
def test_a_name_alone_decides_nothing(read, refusal, name):
    text = table(f"{KEYED},{name}", "{i},{o},{f},{m},{h}")
    assert "give --keep 7 if it is a constraint, or else --ignore 7" in refusal(text)
    for wanted in (name, name.lower(), 7):
        assert read(text, keep=[wanted]).constraints[-1] == name
        assert str(read(text, ignore=[wanted]).matrix) == ERCS
    assert read(text, ignore=7).assumptions == (f"Columns left out: {name}.",)
    assert "is ignored too" in refusal(text, keep=[name], ignore=[7])
    assert "--keep: no column is headed 'Mux'" in refusal(text, keep=["Mux"])


@pytest.mark.parametrize(
    ("head", "cells"),
    [
        ("Harmony", "{h}.5"),
        ("Total", "1"),
        ("Tokens", "{t}"),
        ("Winner", "{f}"),
        ("Harmony\n,,,4,2,3", "{h}"),
        ("Punkte\n,,,4,2,3", "-{h}"),
        ("H\n,,,0,0,0", "0"),
        ("harmony,max_h", "{h}.5,{t}.5"),
        ("Pred p(SR|UR),Trial id", "0.{h},{t}"),
    ],
)
def test_the_cells_show_that_a_column_is_no_constraint(read, head, cells):
    assert str(read(table(f"{KEYED},{head}", "{i},{o},{f},{m}," + cells)).matrix) == ERCS


@pytest.mark.parametrize(
    "text",
    [
        table("Input,Output,Freq,*Coda,Max,Harmony\n,,,4,2,3", "{i},{o},{f},{m}"),
        FREE.replace("Dep", "Harmony").replace("0,0,1\n", "0,0,*\n"),
        FREE.replace("Dep", "H"),
    ],
)
def test_the_cells_show_that_it_is_one(read, text):
    assert str(read(text).matrix) == ERCS


def test_an_exponential_shows_a_maxent_sheet_that_has_no_weights(read):
    rows = ["Harmony,eHarmony", "2,0.135", "4,0.018", "3,0.05", "2,0.135", "4,0.018"]
    text = "\n".join(map(",".join, zip(PLAIN.splitlines(), rows, strict=True)))
    assert str(read(text).matrix) == ERCS


def test_fractions_under_the_name_of_a_constraint_are_marks(read, refusal):
    text = FREE.replace("0,0,1\n", "0,0,0.1\n")
    assert read(text).pairs[1].loser.marks == (0, 0, Fraction(1, 10))
    for name in ("Harmony", "Mine"):
        assert "holds fractions" in refusal(text.replace("Dep", name))


def test_a_last_row_may_hold_totals_or_weights(read, refusal):
    for row in (",Total,2,2,2,1", ",,2,2,2,1", ",Sum,,1,1,0", ",weights,,4.5,2,3", ",,,4.5,2,3"):
        data = read(FREE + row)
        assert (str(data.matrix), data.assumptions) == (ERCS, ("Rows left out: 7.",))
    text = FREE + ",Sum,,0,0,2"
    assert "give --keep 'Sum' if it is one, or else --ignore 'Sum'" in refusal(text)
    assert str(read(text, keep="Sum").matrix) == ERCS + " eLW"
    assert str(read(text, ignore="Sum").matrix) == ERCS
    assert "the row has no candidate" in refusal(FREE + ",,,0,0,2")


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("pata", "☞ pata"),
        table("Input,,Output,Freq,NAMES", "{b},{hand},{o},{h},{m}"),
        table("Input,Output,Winner,Frequency,NAMES", "{b},{o},{f},{h},{m}"),
    ],
)
def test_two_marks_of_a_winner_must_agree(refusal, text):
    assert "give 'pat' different winners" in refusal(text)


def test_a_hand_may_agree_with_the_frequencies_or_stand_in_for_them(read):
    data = read(PLAIN.replace(",pa,1", ",☞ pa,1").replace(",ta,1", ",→ta,"))
    assert (str(data.matrix), data.label(2)) == (ERCS, "tak: ta ~ tak")


@pytest.mark.parametrize(
    "text",
    [
        *(
            table(head + ",NAMES", "{b},{o},{f},{m}")
            for head in ("Input,Parse,Freq", "Form,Input,Count", "Notes,Word,#")
        ),
        "V1,V2,V3,V4,V5,V6\n" + PLAIN,
        ",,,w=4,w=2,w=3\n" + PLAIN,
        PLAIN + "Ranking value,,,100,98,99\n",
        table("Stratum," + KEYED, "2,{i},{o},{f},{m}"),
        table(KEYED + ",letter", "{i},{o},{f},{m},a."),
        table(",,NAMES", "{b},a. {hand}{o},{m}"),
        table(KEYED, "{i},{o},={f},{m}").replace("=1", "✓").replace("=0", "✗"),
    ],
)
def test_more_layouts_give_the_same_matrix(read, text):
    data = read(text)
    assert (str(data.matrix), ",".join(data.constraints)) == (ERCS, NAMES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(f"{KEYED},{KEYED}", "{i},{o},{f},{m},{i},{o},{f},{m}"), "several tables"),
        (table(",,,,NAMES", "{b},{o},({o}),{f},{m}") + ",ta,t(a),1,1,1,0\n", "hidden structure"),
        ("Input,Output,Winner,A,B\nx,a,ja,0,1\nx,b,nein,1,0\n", "'ja' is no frequency"),
        (table(KEYED + ",Tone", "{i},{o},{f},{m},{x}{x}"), "'xx' is no count"),
        ("Pair,A,B,Freq\na~b,W,L,12\na~c,W,e,3\n", "'12' is no ERC entry"),
    ],
)
def test_a_refusal_names_the_cause(refusal, text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("pair", ["yn", "WL", "LH", "12", ("yes", "no")])
def test_candidates_may_look_like_values(read, pair):
    text = "Word,Form,N,A,B\nl,{0},1,0,1\n,{1},,1,0\nn,{0},,0,2\n,{1},1,0,1\n".format(*pair)
    assert str(read(text).matrix) == "WL eW"


@pytest.mark.parametrize("place", [2, 3])
def test_a_comment_does_not_cut_losers_off(read, refusal, place):
    lines = PLAIN.splitlines()
    lines.insert(place, "check these")
    assert f"row {place + 1}, 'check these', parts candidates" in refusal("\n".join(lines))
    assert str(read("\n".join(lines).replace("check", "# check")).matrix) == ERCS


@pytest.mark.parametrize("labels", ["", "x,y,z,"])
def test_numbers_beside_ercs_are_not_taken_for_differences(read, refusal, labels):
    head = "Input,Winner,Loser," * bool(labels)
    text = f"{head}A,B,C,Size\n{labels}W,L,e,1\n{labels}e,W,L,2\n"
    assert "('Size'): '1' is no ERC entry" in refusal(text)
    assert str(read(text, ignore=["Size"]).matrix) == "WLe eWL"
