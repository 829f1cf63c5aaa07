import pkgutil
import re

import pytest

from proofs import COVERAGE
from proofs.suite.catalogue import suite
from proofs.suite.coverage import MAGRI, SLIDES

ITEMS = [(source, item) for (source, _), items in COVERAGE.items() for item in items]


def labels(source):
    return {item.label for own, item in ITEMS if own == source}


def test_there_is_no_hole():
    named = {f"Fact {i}" for i in (1, 2, 5, 6, 7)} | {f"Theorem {i}" for i in (1, 2, 3)}
    assert labels(MAGRI) >= named | {f"({i})" for i in range(71, 104)}
    assert labels(SLIDES) >= {f"({i})" for i in range(1, 19)}


def test_each_fact_and_theorem_of_the_source_is_listed(shared):
    text = (shared / "sources/magri-2012-appendices.txt").read_text(encoding="utf-8")
    assert {x.title() for x in re.findall(r"(?i)(?:fact|theorem) \d", text)} <= labels(MAGRI)


@pytest.mark.parametrize("item", [item for _, item in ITEMS], ids=lambda item: item.label)
def test_each_item_has_claims_or_code_that_exist(item):
    assert set(item.claims) <= suite().keys()
    if item.kind == "statement":
        assert item.claims
    else:
        assert pkgutil.resolve_name(item.code) is not None


def test_each_claim_is_on_the_map():
    assert {id for _, item in ITEMS for id in item.claims} == suite().keys()


def test_the_empirical_remark_is_never_listed_as_proved():
    assert [item.claims for _, item in ITEMS if item.kind == "empirical"] == [(), ()]


def test_the_command_prints_the_map(edra):
    out = edra("verify", "pater.infeasible", "--coverage").out
    assert re.search(r"\(103\) .* pater.infeasible: proved", out)
    assert "fact-2: not run" in out
    listed = edra("verify", "spread", "--coverage", "--json").json["coverage"]
    assert len(listed) == len(ITEMS)
