"""The diagram and the tableaux, as SVG, DOT and LaTeX."""

import re
import shutil
import subprocess
import unicodedata
from dataclasses import replace
from itertools import combinations, product
from xml.etree import ElementTree

import pytest

from edra_core import Erc, InputError, Matrix, diagonal
from edra_core.formats import read_data
from proofs.audit import audit
from proofs.audit.rankings import Grounds, find_rankings
from proofs.audit.rankings.hasse import hasse
from proofs.diagrams import drawing
from proofs.report import data_page
from proofs.report.rankings import write_rankings
from proofs.report.rankings.latex import latex
from proofs.report.rankings.tableaux import Tableaux
from tests.rankings.helpers import ODD_NAMES, named, odd_file, random_rows

SVG = "{http://www.w3.org/2000/svg}"


def run(*words, cwd):
    if not shutil.which(words[0]):
        pytest.skip(f"there is no {words[0]} on PATH")
    done = subprocess.run(words, cwd=cwd, capture_output=True, encoding="utf-8", timeout=200)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def svg(found):
    return drawing.svg(hasse(found))


def texts(source):
    return {"".join(one.itertext()) for one in ElementTree.fromstring(source).iter(f"{SVG}text")}


@pytest.mark.parametrize("seed", range(30))
def test_solid_paths_are_the_necessary_rankings_and_each_or_has_a_junction(seed):
    found = find_rankings(Matrix(random_rows(seed)))
    lines = [one.attrib for one in ElementTree.fromstring(svg(found)).iter(f"{SVG}path")]
    solid = {(one["data-from"], one["data-to"]) for one in lines if "stroke-dasharray" not in one}
    dashed = {(one["data-from"], one["data-to"]) for one in lines} - solid
    paths = set(solid)
    for _ in range(3):
        paths |= {(a, d) for (a, b), (c, d) in product(paths, paths) if b == c}
    assert paths == {(f"c{h + 1}", f"c{k + 1}") for h, k in found.necessary}
    assert not solid & {(a, d) for (a, b), (c, d) in product(paths, paths) if b == c}

    def columns(ids):
        return tuple(sorted(int(id.partition("c")[2]) - 1 for id in ids))

    drawn = [
        (columns(a for a, b in dashed if b == id), columns(b for a, b in dashed if a == id))
        for id in {b for _, b in dashed if "c" not in b}
    ]
    ercs = [(one.erc.winners, one.erc.losers) for one in found.basis]
    assert sorted(drawn) == sorted(erc for erc in ercs if len(erc[0]) > 1)

    placed = hasse(found).placed()
    assert all(placed.boxes[a].y < placed.boxes[b].y for a, b in solid | dashed)
    for a, b in combinations(placed.boxes.values(), 2):
        assert 2 * abs(a.x - b.x) > a.width + b.width or 2 * abs(a.y - b.y) > a.height + b.height


def test_disjunctions_that_go_round_repeat_a_name():
    diagram = hasse(find_rankings(Matrix(["WWLe", "LeWW"])))
    assert [node.kind for node in diagram.nodes.values()].count("echo") == 1
    assert "in brackets" in " ".join(diagram.legend)


def test_the_legend_says_what_is_given_free_or_not_drawn():
    assert "grey" in svg(find_rankings(Matrix(["WLee"]), given="C2 >> C3"))
    assert "Free to stand anywhere: C1, C2." in texts(svg(find_rankings(Matrix(["We"]))))
    rows = ["".join("eW"[k in ks] for k in range(9)) + "L" for ks in combinations(range(9), 2)]
    assert "Not drawn: 3 more" in " ".join(hasse(find_rankings(Matrix(rows))).legend)
    rows = [Erc.of(66, [h], {*range(33, 66)} - {h + 33}) for h in range(33)]
    assert "1,056 lines are too many" in svg(find_rankings(Matrix(rows)))


def test_the_fatal_mark_is_the_first_that_the_winner_lacks(tmp_path):
    lines = ["\t\t\tA\tB\tC\tD", "in\twin\t1\t1\t2\t9\t5", "\tlose\t\t3\t0\t12\t5"]
    (path := tmp_path / "t.txt").write_text("\n".join(lines))
    tableau = Tableaux(find_rankings(read_data(path))).of(Grounds((0,)))
    winner, loser = tableau.lines
    assert (tableau.constraints, tableau.solid[1:]) == (["A", "C", "B"], [False, False])
    assert (winner.wins, [cell.marks for cell in winner.cells]) == (True, ["*", "9", "**"])
    assert loser.cells == [("**!*", "W", False), ("12", "W", True), ("", "L", True)]
    assert [cell.shaded for cell in winner.cells] == [False, True, True]
    assert (winner.letter, loser.letter) == ("a.", "b.")


def test_a_solid_line_parts_only_what_must_be_ranked():
    tableau = Tableaux(find_rankings(Matrix(["WLLe", "eeWL"]))).of(Grounds((0, 1)))
    assert tableau.solid[1:] == [True, False, False]


def test_names_stay_text_in_svg_and_dot(tmp_path):
    found = find_rankings(read_data(odd_file(tmp_path)))
    assert set(ODD_NAMES) <= texts(svg(found))
    write_rankings(found, tmp_path / "x.dot")
    assert set(ODD_NAMES) <= texts(run("dot", "-Tsvg", "x.dot", cwd=tmp_path))


def test_the_latex_compiles_and_every_character_is_printed(tmp_path):
    """The last page has what a font may lack, a conflict, and a tableau with no marks."""
    odd = read_data(odd_file(tmp_path))
    found = find_rankings(odd, require=[r"Max&Dep >> \input", r"\input >> Max&Dep"])
    rare = latex(find_rankings(named(["a\u202eb\x07", "\U00013000∀"], "WL", "LW")))
    more = rare.partition(r"\begin{document}")[2]
    (tmp_path / "x.tex").write_text(latex(found).replace(r"\end{document}", more), "utf-8")
    log = run("xelatex", "-interaction=nonstopmode", "-halt-on-error", "x.tex", cwd=tmp_path)
    assert "Missing character" not in log
    printed = unicodedata.normalize("NFC", run("pdftotext", "-raw", "x.pdf", "-", cwd=tmp_path))
    printed = re.sub(r"\s", "", printed)
    for text in [*ODD_NAMES[:3], *ODD_NAMES[4:], "*ʔ]σ", "[ɡʁaːz]", r"*\relax{", "*!W", "∀"]:
        assert text.replace(" ", "") in printed
    assert "aU+202EbU+0007" in printed
    assert "U+13000" in printed or "\U00013000" in printed


def test_the_report_has_the_diagram_and_the_arguments_as_text(tmp_path):
    page = data_page(audit(read_data(odd_file(tmp_path)), rules=[]))
    part = page[page.index('<section id="arguments">') :].partition("</section>")[0]
    assert set(ODD_NAMES) <= texts(re.search("<svg.*</svg>", part, re.S)[0])
    assert (part.count("☞"), part.count("*! W"), "<b>&#34;x" in part) == (5, 5, False)


def test_the_report_tells_of_a_conflict_with_fixed_rankings_and_of_its_limits():
    page = data_page(audit(replace(named("ab", "WL"), fixed=((1, 0),)), rules=[]))
    assert "b ≫ a" in page.partition("<h2>The conflict</h2>")[2].partition("</section>")[0]
    assert "more than 100 constraints" in data_page(audit(diagonal(101), rules=[]))


def test_a_large_diagram_groups_constraints_with_the_same_lines_but_not_alternatives():
    claims = [f"C{h} >> C21, C22" for h in range(1, 21)] + ["C23 or C24 >> C25"]
    found = find_rankings(Matrix(["e" * 25]), given=claims)
    diagram = hasse(found)
    assert [len(node.members) for node in diagram.nodes.values() if node.members] == [20, 2]
    assert {"C21, C22", "C23", "C24"} <= texts(svg(found))
    assert (len(diagram.edges), len(hasse(found, grouped=False).edges)) == (4, 43)


def test_grounds_too_large_for_a_tableau_are_listed():
    found = find_rankings(diagonal(60), require="C1 >> C60")
    assert "Too large for a tableau: row 1; row 2;" in latex(found)


def test_a_given_or_is_drawn_as_given():
    diagram = hasse(find_rankings(Matrix(["WWLeee"]), given="C4 or C5 >> C6"))
    assert (diagram.edges["c1", "or1"], diagram.edges["c4", "or2"]) == ("either", "assumed-either")
    assert "Given: C4 or C5 ≫ C6." in diagram.legend
    assert "color=gray60, penwidth=2.5, style=dashed" in drawing.dot(diagram)


def test_what_a_format_cannot_hold_does_not_break_it(tmp_path):
    names = ["a\ufffe", "\uffff\0\x1b", "\ud800\U0010ffff\ufffd", "x" * 40_000, "y z" * 20_000]
    found = find_rankings(named(names, "WLLLe"))
    for suffix in ("svg", "dot", "tex"):
        write_rankings(found, tmp_path / f"x.{suffix}")
    assert "a\ufffd" in texts((tmp_path / "x.svg").read_text("utf-8"))
    assert "a\ufffd" in texts(run("dot", "-Tsvg", "x.dot", cwd=tmp_path))
    run("xelatex", "-interaction=nonstopmode", "-halt-on-error", "x.tex", cwd=tmp_path)


def test_a_notebook_shows_the_findings_and_the_diagram():
    found = find_rankings(Matrix(["WLe"]), require="C1 >> C3")
    assert "C1 ≫ C2\n      row 1" in repr(found)
    assert {"C1", "C2", "The data are consistent."} <= texts(found._repr_svg_())
    conflict = find_rankings(Matrix(["WL", "LW"]))
    assert (conflict._repr_svg_(), repr(conflict).endswith("row 1\n  row 2")) == (None, True)


@pytest.mark.parametrize("wrong", [{"require": 3}, {"require": [("C1", "C2")]}, {"given": 3}])
def test_a_wrong_argument_gets_our_own_error(wrong):
    with pytest.raises(InputError, match="as in 'Max >> Dep'"):
        find_rankings(Matrix(["WL"]), **wrong)
