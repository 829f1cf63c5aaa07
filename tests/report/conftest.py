from dataclasses import replace

import pytest

import proofs
from proofs.report import suite_page
from tests.report.pages import ODD_NAMES


@pytest.fixture(scope="session")
def verified():
    """The whole suite. Only for fact-6 are the hypotheses dropped in turn, which is slow."""
    found, full = proofs.verify(), proofs.show("fact-6")
    return replace(found, claims=tuple(full if c.id == full.id else c for c in found.claims))


@pytest.fixture(scope="session")
def suite_html(verified):
    return suite_page(verified)


@pytest.fixture
def odd_file(tmp_path):
    """An OTSoft file whose names would be markup in HTML, Jinja or Matplotlib."""
    head = "\t\t\t" + "\t".join(ODD_NAMES)
    rows = ["/a/\t<b>x\t1\t\t1\t\t", "\ty\t\t1\t\t\t", "/ŋ/\tu\t1\t\t\t1\t", "\tv\t\t\t1\t\t1"]
    path = tmp_path / "odd <i>.txt"
    path.write_text("\n".join([head, head, *rows]), "utf-8")
    return path
