"""A ladder's sizes, its matrix and its theorem are about the same thing."""

import json
from fractions import Fraction
from itertools import product
from math import lcm
from pathlib import Path

import pytest

from edra_core import Rule, learn
from proofs.audit import decide_rule, write_certificates
from proofs.audit.rule.ladders import matrix_of
from proofs.checker import check
from proofs.checker.audit import pinned
from proofs.checker.errors import Invalid
from proofs.claims import CLAIMS
from proofs.claims.beyond.ladders import endless, rungs
from proofs.theory.sums import M, N
from proofs.theory.values import run_model
from proofs.verdict.evaluate import assign
from tests.audit.helpers import checked
from tests.theory.cases import check_claims, value

STORED = Path(__file__).parents[1] / "stored"
PADDED = Rule("(1+(l-1)/(l*100000000))/w", demote="all")


def symbols(l, w, height, alone, flat, many, one):
    unit = Fraction(1, lcm(many.denominator, one.denominator))
    sizes = {rungs.l: l, rungs.w: w, M: height, rungs.A: alone, rungs.F: flat}
    whole = {endless.D: int(1 / unit), endless.P0: int(many / unit), endless.P1: int(one / unit)}
    rest = {N: 2 * height + 2 * w - 2 + flat, rungs.p0: many, rungs.p1: one, endless.unit: unit}
    return sizes | whole | rest


@pytest.mark.parametrize(
    ("rule", "theorem"),
    [
        (Rule("2/(w*w)"), "ladder.general"),
        (Rule("l/(3*w)", demote="all"), "ladder.general"),
        (Rule("l/(2*w*w)", demote="all"), "ladder.general"),
        (Rule("l-1"), "ladder.blocks"),
        (Rule("l*l/(w*w)"), "ladder.blocks"),
    ],
    ids=lambda x: getattr(x, "name", x),
)
def test_the_matrix_shown_meets_the_theorem(rule, theorem):
    decision = decide_rule(rule, budget=0)
    ladder, (l, w) = decision.ladder, (decision.ladder.l, decision.ladder.w)
    one = rule.promote(l, 1) if ladder.alone_from else Fraction(0)
    alone, flat = ladder.alone_from or ladder.height, ladder.flat or 1
    matrix = matrix_of(ladder)
    model = run_model(matrix, learn(matrix, rule, max_errors=1 if ladder.flat else 8))
    model |= endless.layout(matrix, l) if ladder.flat else {}
    assert decision.theorem == theorem
    check_claims(
        [theorem], model, symbols(l, w, ladder.height, alone, flat, rule.promote(l, w), one)
    )


@pytest.mark.parametrize("flat", [None, 3, 8])
def test_the_checker_accepts_just_the_sizes_that_meet_the_hypotheses(flat, monkeypatch):
    monkeypatch.setattr(pinned, "certificate_of", lambda name: {"id": name})
    given = CLAIMS["ladder.blocks" if flat else "ladder.general"].given
    fits = given["p0 and p1 fit the sizes" if flat else "p0 and p1 are high enough"]
    outcomes = set()
    for l, w, height, alone, top in product((1, 2), (2, 3), (1, 2, 4), (1, 2, 4), (2, 3, 4, 8)):
        alone = min(alone, height)
        sizes = {"l": l, "w": w, "height": height, "alone_from": alone, "flat": flat}
        ladder = {key: str(size) for key, size in sizes.items() if size}
        document = {"kind": "audit-ladder", "promote": f"{top}/w^2", "demote": "all"}
        try:
            accepted = bool(checked(document | {"ladder": ladder}))
        except Invalid:
            accepted = False
        many, one = Fraction(top, w * w), Fraction(top if alone < height else 0)
        assert accepted == value(fits, assign(symbols(l, w, height, alone, flat or 1, many, one)))
        outcomes.add(accepted)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("rule", "theorem"),
    [
        (Rule("1/1000000"), "ladder"),
        (Rule("1.00001/w^2"), "ladder.general"),
        (PADDED, "ladder.general"),
        (Rule("l^2/(1000000*w^2)"), "ladder.blocks"),
    ],
    ids=lambda x: getattr(x, "name", x),
)
def test_a_certificate_embeds_its_theorem_and_no_other_will_do(rule, theorem, tmp_path):
    (written,) = write_certificates(decide_rule(rule, budget=0), tmp_path)
    document = json.loads(written.path.read_text("utf-8"))
    assert document["certificate"] == pinned.certificate_of(theorem)
    assert "the matrix is consistent" in checked(document)
    for other in {"ladder", "ladder.general", "ladder.blocks"} - {theorem}:
        with pytest.raises(Invalid, match=f"does not prove {theorem}$"):
            checked(document | {"certificate": {"id": other}})


@pytest.mark.parametrize(
    ("file", "theorem"),
    [
        ("audit-methods/ladder.json", "ladder.general"),
        ("audit-methods/blocks.json", "ladder.blocks"),
        ("ladders/padded-1.json", "ladder.general"),
    ],
)
def test_an_older_certificate_is_valid_only_by_a_replayed_proof(file, theorem, monkeypatch):
    broken = {theorem: pinned.certificate_of(theorem) | {"steps": []}}
    monkeypatch.setattr(pinned, "certificate_of", broken.__getitem__)
    assert check(STORED / file).certificates[0].status == "invalid"


def test_the_stored_ladders_are_valid():
    assert [one.status for one in check(STORED / "ladders").certificates] == ["valid"] * 2
