"""`edra typology`, what it writes, and its section of the report."""

import csv
import json
import re
from itertools import product
from xml.etree import ElementTree

import pytest

from edra_core.formats import read_data
from proofs.audit.typology import find_typology, typology_fields, words
from proofs.audit.typology.diagram import diagram
from proofs.report.typology import write_typology
from tests.rankings.helpers import EXAMPLES, ODD_NAMES, odd_file
from tests.rankings.test_command import tableaux
from tests.rankings.test_print import run, texts
from tests.typology.helpers import random_data

GANG, VARIATION = EXAMPLES / "gang.txt", EXAMPLES / "variation.txt"


def test_the_gang_effect_is_a_language_of_weights_alone(edra):
    ranked, weighted = edra("typology", GANG), edra("typology", GANG, "--model", "hg", "--json")
    assert (ranked.code, "None of them has the attested forms" in ranked.out) == (1, True)
    found = weighted.json
    assert (weighted.code, found["languages"], found["unranked"], found["distance"]) == (
        0,
        3,
        1,
        "0",
    )
    (place,) = found["attested"]
    expected = {"outputs": [["ad"], ["att"]], "ranking": None, "weights": ["3", "2"]}
    assert found["patterns"][place - 1] == expected
    assert (
        "No ranking satisfies" in edra("typology", GANG, "--model", "hg", "--language", place).out
    )


def test_the_json_is_that_of_the_function(edra):
    found = typology_fields(find_typology(read_data(VARIATION)), arguments=True)
    expected = {"schema": 1, **json.loads(json.dumps(found)), "out": [], "certificates": []}
    assert edra("typology", VARIATION, "--json", "--arguments").json == expected


def test_equal_marks_win_together_and_bounds_name_their_rivals(edra, tmp_path):
    path = tableaux(
        tmp_path, "A B", "i w . 0 2", ". x . 0 2", ". y . 2 0", ". z . 1 1", ". v . 3 0"
    )
    found = edra("typology", path, "--json").json
    assert [one["outputs"] for one in found["patterns"]] == [[["w", "x"]], [["y"]]]
    assert (found["bounded"], found["bounded_by"]) == (
        [["i", "z"], ["i", "v"]],
        [["w", "y"], ["y"]],
    )
    assert (found["attested"], found["distance"]) == (None, None)
    assert "i → z: bounded by w and y together" in edra("typology", path).out


def test_fit_says_what_an_input_with_no_winner_may_become(edra, tmp_path):
    lines = [
        "i x 1 0 1 0",
        ". y 0 1 0 0",
        "j u . 0 2 0",
        ". v . 1 0 0",
        "k s . 1 0 0",
        ". t . 0 0 1",
    ]
    out = edra("typology", tableaux(tmp_path, "A B C", *lines), "--fit").out
    assert ("j must become u" in out, "k may become s or t" in out) == (True, True)


def test_an_unattested_tie_and_contradictory_givens_are_findings(edra, tmp_path):
    tie = edra("typology", tableaux(tmp_path, "A B", "i x 1 0 1", ". y 0 0 1", ". z 0 1 0"))
    assert (tie.code, "ties with its winner (i: x ~ y)" in tie.out) == (1, True)
    outs = [word for x in ("csv", "tex", "svg", "dot") for word in ("--out", tmp_path / f"x.{x}")]
    none = edra("typology", VARIATION, "--given", "Max >> Dep", "--given", "Dep >> Max", *outs)
    assert (none.code, "contradict each other" in none.out) == (1, True)


def test_only_the_whole_typology_speaks_for_stochastic_ot(edra, tmp_path):
    path = tableaux(tmp_path, "A B C", "i x 9 0 1 0", ". y 1 1 0 0", "j u 3 0 1 0", ". v 7 1 0 0")
    assert "No Stochastic OT grammar" in edra("typology", path).out
    for options in (["--fit"], ["--given", "A >> C"], ["--model", "hg"]):
        out = edra("typology", path, *options).out
        assert ("3/10 (0.3)" in out, "Stochastic" in out) == (True, False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["pater"], "these data are ERCs"),
        ([GANG, "--out", "x.pdf"], ".csv, .tex, .svg or .dot"),
        ([GANG, "--language", "3"], "only 2"),
    ],
)
def test_bad_options_exit_2_and_write_nothing(edra, tmp_path, options, message):
    outcome = edra("typology", *options, "--out", tmp_path / "x.csv")
    assert (outcome.code, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in outcome.err


def test_paths_of_arrows_and_boxes_are_just_the_implications():
    for seed in range(60):
        found = find_typology(random_data(seed))
        drawn = diagram(found, most_lines=None)
        paths = set(drawn.edges)
        for _ in range(4):
            paths |= {(a, d) for (a, b), (c, d) in product(paths, paths) if b == c}
        names = {id: node.members or [node.label] for id, node in drawn.nodes.items()}
        pairs = paths | {(id, id) for id in names}
        shown = {(x, y) for a, b in pairs for x, y in product(names[a], names[b]) if x != y}
        assert shown == {
            (words.mapping(found, a), words.mapping(found, b))
            for a, b in found.universals.pairs()
            if any(one.winners[b[0]] != b[1] for one in found.languages)
        }


def test_every_output_has_its_assumptions_and_names_stay_text(tmp_path):
    found = find_typology(read_data(odd_file(tmp_path)), given=r"Max&Dep >> \input")
    for suffix in ("csv", "tex", "svg", "dot"):
        write_typology(found, path := tmp_path / f"x.{suffix}")
        assert "Given: " in path.read_text("utf-8")
    with (tmp_path / "x.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert len(rows) == len(found.languages)
    assert ({row["/t͡ʃa_0/"] for row in rows}, rows[0]["attested"]) == (
        {"[ɡʁaːz]", r"*\relax{"},
        "yes",
    )
    ElementTree.parse(tmp_path / "x.svg")
    run("dot", "-Tsvg", "x.dot", cwd=tmp_path)
    run("xelatex", "-interaction=nonstopmode", "-halt-on-error", "x.tex", cwd=tmp_path)
    assert ODD_NAMES[1] in run("pdftotext", "x.pdf", "-", cwd=tmp_path)


def test_a_table_is_safe_in_a_spreadsheet_and_theirs_once_they_add_to_it(edra, tmp_path):
    path, out = tableaux(tmp_path, "A B", "=i -x . 0 1", ". y . 1 0"), tmp_path / "x.csv"
    edra("typology", path, "--out", out)
    head, first, *_ = lines = out.read_text("utf-8-sig").splitlines()
    assert (head.split(",")[1], first.split(",")[1]) == ("'=i", "'-x")
    out.write_text("".join(f"{line},note\n" for line in lines))
    assert edra("typology", path, "--out", out).code == 2


def test_the_report_has_a_section_with_winners_and_without(edra, tmp_path):
    out, bare = tmp_path / "r.html", tmp_path / "bare.txt"
    bare.write_text(re.sub(r"\t\d\d\t", "\t\t", VARIATION.read_text("utf-8")), "utf-8")
    for path in (VARIATION, bare):
        assert edra("report", path, "--out", out, "--budget", 0).code in (0, 3)
        page = out.read_text("utf-8")
        part = page[page.index('<section id="typology">') :].partition("</section>")[0]
        assert ("5 languages" in part, "<svg" in part, "mixture" in part) == (
            True,
            True,
            path != bare,
        )
    assert edra("report", bare, "--out", out, "--rule", "gla").code == 2


def test_a_notebook_shows_the_findings_and_the_diagram():
    found = find_typology(read_data(VARIATION))
    assert repr(found).startswith(f"{len(found.languages)} languages in Optimality Theory")
    assert any("/kost it/ → kos it" in text for text in texts(found._repr_svg_()))


def test_ranking_arguments_are_not_said_of_weights(edra, tmp_path):
    (path := tmp_path / "h.csv").write_text("Input,Output,Frequency,A,B\nx,a,1,0,1\nx,b,0,3,0\n")
    out = edra("typology", path, "--model", "hg", "--arguments").out
    assert "As a ranking, it requires: A ≫ B." in out
    assert "It requires" not in out
