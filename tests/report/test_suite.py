from dataclasses import replace
from itertools import combinations

import pytest

import proofs
from proofs.language.printing import Formula
from proofs.report import suite_page
from proofs.report.graph import drawings
from proofs.report.growth import growth
from proofs.report.mathml import mathml, prose
from tests.report.pages import assert_self_contained, by_id, cells, parse, text


@pytest.fixture(scope="module")
def page(suite_html):
    return parse(suite_html)


def tiles(page):
    return [int(text(b)) for b in page.findall(".//ul[@class='tiles']/li/b")]


def test_the_page_is_small_and_self_contained(page, suite_html):
    assert_self_contained(page)
    assert len(suite_html.encode()) < 3_000_000
    assert "://" not in suite_html


def test_the_first_screen_counts_and_names_the_results(page, verified):
    kinds = [c.scope if c.verdict == "proved" else c.verdict for c in verified.claims]
    assert tiles(page) == [kinds.count(k) for k in ("all", "instance", "refuted", "undecided")]
    false, new = text(by_id(page, "false")), text(by_id(page, "new"))
    assert all(c.id in false for c in verified.claims if c.verdict == "refuted")
    assert all(c.id in new for c in verified.claims if c.source == "beyond the paper")
    assert [
        c.id for c in verified.claims if f"{c.id} {c.source}" in text(by_id(page, "slips"))
    ] == [
        "theorem-2.delta-as-printed",
        "perceptron.index-as-printed",
    ]
    assert "not shown" not in text(by_id(page, "rules"))
    assert "Not as expected" not in text(by_id(page, "overview"))


def test_an_undecided_claim_shows_at_once_and_loses_its_bound(page, verified):
    known = {c.id: c for c in verified.claims}
    lost = replace(known["theorem-3"], verdict="undecided", reason="a <step> failed", steps=())
    mine = replace(known["spread"], id="mine")
    partial = parse(suite_page(proofs.Verification((known["fact-2"], lost, mine))))
    assert tiles(partial) == [2, 0, 0, 1]
    alert = text(partial.find(".//div[@class='alert']"))
    assert all(part in alert for part in ("theorem-3 ? undecided", "a <step> failed"))
    assert {row[2] for row in cells(by_id(partial, "rules"))[1:]} == {"not shown"}
    assert "✓" not in text(by_id(partial, "new"))
    assert "theorem-3: upper bound" in text(by_id(page, "plots"))
    assert "upper bound" not in text(by_id(partial, "plots"))
    assert "fact-6 not run" in text(by_id(partial, "sources"))
    assert mine.statement in text(by_id(partial, "claim-mine"))
    assert_self_contained(partial)


def test_the_items_come_in_reading_order_with_their_verdicts(page, verified):
    verdicts = {c.id: "✓ proved" if c.verdict == "proved" else "✗ refuted" for c in verified.claims}
    rows = [row for table in page.findall(".//table[@class='items']") for row in cells(table)]
    items = [item for section in proofs.COVERAGE.values() for item in section]
    for (label, _, checks), item in zip(rows, items, strict=True):
        assert label == item.label
        assert all(f"{id} {verdicts[id]}" in checks for id in item.claims)


def test_each_claim_has_its_statement_and_evidence(page, verified, suite_html):
    for claim in verified.claims:
        card = text(by_id(page, f"claim-{claim.id}"))
        own = [step.name for step in claim.steps if not step.lemma]
        names = [hypothesis.name for hypothesis in claim.hypotheses]
        words = [text(parse(prose(x))) for x in (claim.statement, claim.note)]
        assert all(x in card for x in (*words, claim.symbols, *own, *names, *claim.disputable))
        assert ("Witness" in card) == bool(claim.witness)
        assert ("Counterexample" in card) == bool(claim.counterexample)
        assert mathml(claim.conclusion) in suite_html


def test_each_needed_hypothesis_has_its_counterexample(page, verified):
    (claim,) = (c for c in verified.claims if c.id == "fact-6")
    tables = [cells(table) for table in by_id(page, "claim-fact-6").iter("table")]
    for table, example in zip(
        tables, [claim.witness, *(h.counterexample for h in claim.hypotheses)], strict=True
    ):
        grid = [["" if x == "e" else x.replace("-", "−") for x in row] for row in example.grid]
        assert table == grid


def test_no_latex_is_left_untypeset(page):
    assert [text(math) for math in page.iter("math") if "\\" in text(math)] == []


def test_a_formula_breaks_after_connectives_and_not_after_a_sign():
    typeset = parse(mathml(Formula("", r"f(k) := a\lt -b\land \frac{c+1}{2}\ge 0")))
    pieces = [[text(math) for math in clause.iter("math")] for clause in typeset]
    assert pieces == [["f(k)≔"], ["a<", "−b∧"], ["c+12≥", "0"]]


def test_prose_raises_powers_and_escapes_the_rest():
    assert prose("p < 2^(n−4)") == "p &lt; 2<sup>n−4</sup>"


def test_the_graph_has_just_the_edges_of_the_proofs(page, verified):
    edges = {text(path) for path in by_id(page, "graph").iter("path")}
    assert edges == {f"{c.id} uses {used}" for c in verified.claims for used in c.depends_on}
    links = {a.get("href") for a in by_id(page, "graph").iter("a")}
    assert links == {f"#claim-{c.id}" for c in verified.claims}


def test_edges_run_rightwards_and_nodes_do_not_overlap(verified):
    for drawing in drawings({c.id: c.depends_on for c in verified.claims}):
        boxes = drawing.nodes
        assert all(boxes[a].x + boxes[a].width < boxes[b].x for a, b in drawing.edges)
        assert all(a.x != b.x or abs(a.y - b.y) > 28 for a, b in combinations(boxes.values(), 2))


def test_the_plotted_runs_lie_within_the_plotted_bounds(verified):
    found = growth([c.id for c in verified.claims])
    columns = zip(*(series.values for series in found.series), strict=True)
    for n, column in zip(found.sizes, columns, strict=True):
        demotion, calibrated, borderline, optimum, first, second, third, exponential = column
        assert demotion == first
        assert calibrated <= second
        assert max(exponential, optimum) <= borderline <= third
        assert n != 7 or (borderline, str(optimum)) == (463, "5989/21")


def test_the_command_writes_that_page(edra, verified, suite_html, tmp_path, monkeypatch):
    asked = {}
    monkeypatch.setattr("proofs.suite.runner.verify", lambda **kw: asked.update(kw) or verified)
    outcome = edra("report", "--out", tmp_path / "r.html", "--json")
    assert (outcome.code, outcome.json["ok"], asked["hypotheses"]) == (0, True, True)
    first, seal, rest = (tmp_path / "r.html").read_text("utf-8").split("\n", 2)
    assert (f"{first}\n{rest}", seal[:20]) == (suite_html, "<!-- Written by edra")


@pytest.mark.parametrize(("verdict", "code"), [("undecided", 3), ("refuted", 1)])
def test_a_surprise_sets_the_exit_code(edra, verified, tmp_path, monkeypatch, verdict, code):
    found = proofs.Verification((replace(verified.claims[0], verdict=verdict),))
    monkeypatch.setattr("proofs.suite.runner.verify", lambda **kw: found)
    assert edra("report", "--out", tmp_path / "r.html").code == code
    assert "Not as expected" in (tmp_path / "r.html").read_text("utf-8")
