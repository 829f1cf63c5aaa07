"""`edra rankings`."""

import pytest

from tests.rankings.helpers import EXAMPLES

DEVOICING = EXAMPLES / "devoicing.txt"
HOLDS, OPEN = "*VoicedObstruent >> Ident(voice)", "Max >> Dep"


def test_a_claim_that_holds_exits_0_and_cites_its_pairs(edra):
    outcome = edra("rankings", DEVOICING, "--require", HOLDS, "--json")
    (one,) = outcome.json["required"]
    assert (outcome.code, one["ranking"], one["holds"]) == (0, HOLDS, True)
    assert (one["rows"], one["counter_ranking"]) == ([1], None)
    assert one["labels"] == ["/hʊnd/: hʊnt ~ hʊnd"]
    assert outcome.json["sufficient"] is False


def test_a_claim_that_does_not_hold_exits_1_with_a_ranking(edra):
    outcome = edra("rankings", DEVOICING, "--require", HOLDS, "--require", OPEN, "--json")
    ranking = outcome.json["required"][1]["counter_ranking"]
    assert (outcome.code, sorted(ranking)) == (1, sorted(outcome.json["constraints"]))
    assert ranking.index("Dep") < ranking.index("Max")


def test_the_basis_typed_back_suffices(edra):
    plain = edra("rankings", DEVOICING, "--json").json
    assert (plain["required"], plain["sufficient"], plain["conflict"]) == ([], None, None)
    options = [word for one in plain["basis"] for word in ("--require", one["ranking"])]
    outcome = edra("rankings", DEVOICING, *options, "--json")
    assert (outcome.code, outcome.json["sufficient"]) == (0, True)


def test_claims_that_no_ranking_obeys_do_not_suffice(edra):
    options = ["diagonal:2", "--require", "C1 >> C2", "--require", "C2 >> C1"]
    assert edra("rankings", *options, "--json").json["sufficient"] is False
    assert "contradict each other" in edra("rankings", *options).out


def test_abbreviations_serve_as_names(edra):
    outcome = edra("rankings", DEVOICING, "--require", "*VcdObs >> Id", "--json")
    assert outcome.json["required"][0]["ranking"] == HOLDS


def test_an_a_priori_file_is_given(edra, tmp_path):
    (path := tmp_path / "apriori.txt").write_text("\tMax\tDep\nMax\t\t1\nDep\t\t\n")
    outcome = edra("rankings", DEVOICING, "--given", path, "--require", OPEN, "--json")
    assert (outcome.code, outcome.json["required"][0]["given"]) == (0, [OPEN])
    path.write_text("\tMax\tDep\nMax\t1\t\nDep\t\t\n")
    assert "'Max' is ranked above itself" in edra("rankings", DEVOICING, "--given", path).err


def test_a_conflict_names_only_the_given_rankings_that_take_part(edra):
    options = [DEVOICING, "--given", OPEN, "--given", "Id >> *VcdObs", "--require", HOLDS]
    outcome = edra("rankings", *options, "--json")
    assert (outcome.code, outcome.json["consistent"], outcome.json["conflict"]) == (1, False, [1])
    assert outcome.json["conflict_given"] == ["Ident(voice) >> *VoicedObstruent"]
    assert (outcome.json["basis"], outcome.json["required"][0]["holds"]) == (None, None)
    assert "what is given: Ident(voice) ≫ *VoicedObstruent." in edra("rankings", *options).out


def test_inconsistent_data_get_the_conflict_of_audit_and_no_diagram(edra, tmp_path):
    data, out = EXAMPLES / "conflict.csv", tmp_path / "x.svg"
    outcome = edra("rankings", data, "--out", out, "--json")
    assert outcome.json["conflict"] == edra("audit", data, "--json").json["conflict"]
    assert (outcome.code, outcome.json["out"], out.exists()) == (1, [], False)


def test_a_row_of_es_is_harmless(edra, tmp_path):
    (path := tmp_path / "tie.ercs").write_text("WL\nee\n")
    outcome = edra("rankings", path, "--require", "C1 >> C2")
    assert (outcome.code, "ties" in outcome.out) == (0, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--require", "Mx >> Dep"], "the nearest are 'Max'"),
        (["--given", "absent.txt"], "no such file"),
        (["--out", "x.pdf"], ".tex, .svg or .dot"),
    ],
)
def test_bad_options_exit_2_and_write_nothing(edra, tmp_path, options, words):
    outcome = edra("rankings", DEVOICING, "--out", tmp_path / "x.svg", *options)
    assert (outcome.code, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert words in outcome.err


def test_an_input_is_not_overwritten(edra, tmp_path):
    (path := tmp_path / "data.tex").write_text("WL\n")
    assert (edra("rankings", path, "--out", path).code, path.read_text()) == (2, "WL\n")


def tableaux(folder, names, *lines):
    """Each line has its cells apart by spaces, and `.` for a blank one."""
    rows = [". . . " + names, *lines]
    text = "\n".join("\t".join(cell.strip(".") for cell in row.split()) for row in rows)
    (path := folder / "t.txt").write_text(text, "utf-8")
    return path


def test_a_loser_with_the_marks_of_its_winner_is_a_finding_in_every_output(edra, tmp_path):
    path = tableaux(tmp_path, "A B", "i x 1 0 1", ". y 0 1 0", ". z 0 0 1")
    outs = [tmp_path / f"x.{suffix}" for suffix in ("tex", "svg", "dot")]
    outcome = edra("rankings", path, *(word for out in outs for word in ("--out", out)))
    assert (outcome.code, outcome.out.startswith("No ranking will work")) == (1, True)
    assert "i: x ~ z" in outcome.out.splitlines()[0]
    assert all("No ranking will work" in out.read_text("utf-8") for out in outs)
    assert "apart from the ties" in edra("rankings", path, "--require", "A >> B").out


def test_variation_is_in_the_verdict_and_in_every_output(edra, tmp_path):
    path = tableaux(tmp_path, "A B", "i x 3 0 1", ". y 1 1 0", "j u 0 0 1", ". v 0 1 0")
    outs = [tmp_path / f"x.{suffix}" for suffix in ("tex", "svg", "dot")]
    outcome = edra("rankings", path, *(word for out in outs for word in ("--out", out)))
    assert outcome.out.startswith("The most frequent forms are consistent.")
    for text in (out.read_text("utf-8") for out in outs):
        assert "With variation in 1 input" in text
        assert "skipped" in text


@pytest.mark.parametrize(
    ("lines", "needed"),
    [
        (["i x 3 0 1 0", ". y 1 1 0 0"], "AB"),
        (["i x 1 0 1 0", ". y 0 1 0 0", "j u 2 0 1 0", ". v 2 0 0 1"], "ABC"),
        # Alone, B could yield v. Beside the first input only C can.
        (["i x 1 0 1 0", ". y 0 1 0 0", "j u 3 0 1 1", ". v 1 1 0 0"], "AC"),
    ],
)
def test_what_an_attested_variant_needs_is_needed(edra, tmp_path, lines, needed):
    found = edra("rankings", tableaux(tmp_path, "A B C", *lines), "--json").json
    assert (found["needed"], found["needed_by_variants"]) == (list(needed), list(needed[1:]))


def test_the_answer_comes_first_and_the_pairs_on_request(edra):
    first = edra("rankings", DEVOICING, "--require", "max >> DEP").out.splitlines()[0]
    assert first.startswith("The required rankings do not suffice")
    pairs = "Max ≫ *VoicedObstruent, Ident(voice)"
    assert pairs not in edra("rankings", DEVOICING).out
    assert pairs in edra("rankings", DEVOICING, "--verbose").out


def test_inconsistent_data_are_told_whether_weights_would_fit(edra, tmp_path):
    gang = edra("rankings", EXAMPLES / "gang.txt")
    assert (gang.code, "would fit the data: Ident(voice) 3, *V" in gang.out) == (1, True)
    path = tableaux(tmp_path, "A B", "i x 1 0 2", ". y 0 1 0", "j u 1 1 0", ". v 0 0 1")
    assert edra("rankings", path, "--json").json["weighting"] == {"fits": False, "weights": None}
    (path := tmp_path / "t.ercs").write_text("WL\nLW\n")
    assert edra("rankings", path, "--json").json["weighting"] is None
