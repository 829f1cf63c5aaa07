import os
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from edra_core import RULES, Matrix, Rule, diagonal, pater
from edra_core.formats import Data
from proofs.audit import audit
from proofs.audit.convergence import words as wording
from proofs.report import data_page, report_data
from tests.report.pages import ODD_NAMES, assert_self_contained, by_id, cells, parse, text

EXAMPLES = Path(__file__).parents[2] / "examples"
ONE_RULE = [RULES["calibrated"]]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "report.html"


def read(path):
    page = parse(path.read_text("utf-8"))
    assert_self_contained(page)
    return page


def test_the_tableau_has_its_columns_in_strata(out):
    report_data(EXAMPLES / "devoicing.txt", out, rules=ONE_RULE)
    tableau = by_id(read(out), "tableau")
    head, *rows = cells(tableau)
    assert head[3:] == ["IdentOnset(voice)", "Max", "Dep", "*VoicedObstruent", "Ident(voice)"]
    assert rows[0] == ["1", "/hʊnd/", "hʊnt ~ hʊnd", "", "", "", "W", "L"]
    opening = [text(th) for th in tableau.findall(".//th[@class='opens']")]
    assert opening == ["IdentOnset(voice)", "*VoicedObstruent", "Ident(voice)"]
    assert str(EXAMPLES) not in out.read_text("utf-8")


def test_each_rule_has_its_verdict_evidence_and_run(out):
    found = report_data("pater", out)
    page = read(out)
    for number, one in enumerate(found.rules, 1):
        card = by_id(page, f"rule-{number}")
        assert all(line.strip() in text(card) for line in wording.explain(found.data, one))
        assert len(card.findall(".//svg")) == 1 + bool(one.sampled.converged_runs)
    legend = {text(x) for x in by_id(page, "rule-3").findall(".//svg//text")}
    assert {"sample of 1,000 runs", "proved: the fewest are 20", "proved: the most are 28"} < legend
    assert "converges after 9 errors" in text(by_id(page, "rule-2"))
    assert cells(by_id(page, "overview"))[4][:2] == ["gla", "✗ never converges"]


def test_the_first_screen_tells_fair_failure_from_withheld_data():
    found = audit(Matrix([*pater(), "eWLee"]), rules=[RULES["gla"]], budget=0.1)
    (one,) = found.rules
    for withheld, words in [((), "keeps seeing all the data"), ((0,), "only if data are withheld")]:
        rules = (replace(one, proof=replace(one.proof, withheld=withheld)),)
        page = parse(data_page(replace(found, rules=rules)))
        assert words in text(by_id(page, "overview"))
        assert "A sample, which proves nothing" in text(by_id(page, "overview"))


def test_a_conflict_is_drawn_and_is_a_finding(edra, out):
    outcome = edra("report", EXAMPLES / "conflict.csv", "--rule", "gla", "--out", out, "--json")
    assert (outcome.code, outcome.json["conflict"], outcome.json["out"]) == (1, [1, 2, 3], str(out))
    head, *rows = cells(by_id(read(out), "ranking"))
    assert head[3:] == ["NoCoda", "Max", "Dep"]
    assert [row[3:] for row in rows] == [["W", "L", ""], ["", "W", "L"], ["L", "", "W"]]


def test_an_undecided_rule_is_shown_so(edra, out):
    assert edra("report", "pater", "--rule", "gla", "--budget", "0", "--out", out).code == 3
    assert "? undecided" in text(by_id(read(out), "overview"))


@pytest.mark.filterwarnings("error")
def test_names_appear_as_typed_in_tables_and_plots(odd_file, out):
    report_data(odd_file, out, rules=ONE_RULE)
    page = read(out)
    head, first, _ = cells(by_id(page, "tableau"))
    assert set(head[3:]) == set(ODD_NAMES)
    assert first[2] == "<b>x ~ y"
    assert set(ODD_NAMES) <= {text(x) for x in page.findall(".//svg//text")}
    assert text(page.find(".//h1")) == "An audit of odd <i>.txt"


def test_what_is_no_text_is_replaced():
    data = Data(Matrix(["WL"]), ("a\0b", "c\x1b\ud800"))
    html = data_page(audit(data, rules=ONE_RULE), name=os.fsdecode(b"\xff.txt"))
    assert cells(by_id(parse(html.encode().decode()), "tableau"))[0] == ["row", "a�b", "c��"]


def test_large_data_give_a_bounded_page_that_says_what_it_lacks():
    names = tuple(f"{k}" + "x" * 5000 for k in range(100))
    data = Data(Matrix(diagonal(100).rows * 30), names)
    html = data_page(audit(data, rules=ONE_RULE, budget=0))
    said = text(page := parse(html))
    assert len(html.encode()) < 600_000
    for part in ("2,770 more rows", "60 more constraints", "lowest 60 of", "the 8 whose values"):
        assert part in said
    rows = cells(by_id(page, "tableau"))
    assert [rows[i][-1] for i in (0, 1, 40, 41)] == ["not shown", "", "1 L", "1 W, 1 L"]


@pytest.mark.parametrize(
    ("start", "caption"),
    [([1, 0], "converges after 0 errors"), ([0, 10**400], "too large to draw")],
)
def test_a_run_that_cannot_be_drawn_is_described(start, caption):
    page = parse(data_page(audit(Matrix(["WL"]), rules=ONE_RULE, start=start, budget=0)))
    assert caption in text(page)
    assert not by_id(page, "rules").findall(".//svg")


def test_the_printed_command_writes_the_same_page(edra, odd_file, out, monkeypatch):
    monkeypatch.chdir(odd_file.parent)
    first = out.with_name("first.html")
    report_data(odd_file, first, rules=[Rule("l/(2*w)", demote="all")], start=[-1, 0, 2, 0])
    command = text(by_id(read(first), "reproduce").find(".//code"))
    assert edra(*shlex.split(command)[1:]).code == 0
    assert out.read_bytes() == first.read_bytes()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--rule gla --out r.html", "--rule is for a report on data"),
        ("--budget 0 --out r.html", "--budget is for a report on data"),
        ("--out .", "cannot write ."),
        ("absent.txt --out r.html", "absent.txt"),
        ("ercs.txt --start 1,2,3,4,5,6,7 --out r.html", "the start has 7 values"),
        ("ercs.txt --out ./ercs.txt", "would overwrite the input"),
    ],
)
def test_bad_input_gets_a_message_and_no_file(edra, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    Path("ercs.txt").write_text("WL\n")
    outcome = edra("report", *words.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"ercs.txt": "WL\n"}
