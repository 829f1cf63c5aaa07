"""Reading a page back, as a tree."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

VOID = {"br", "link", "meta", "wbr"}
ODD_NAMES = ["<script>alert(1)</script>", "\"q\" & 'r'", r"$a^2$ \$ {{ 1 }}", "_ʃt͡ɕ˥˩ ɡʷ 漢"]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("page")]

    def handle_starttag(self, tag, attrs):
        element = SubElement(self.open[-1], tag, dict(attrs))
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, self.getpos()

    def handle_data(self, data):
        SubElement(self.open[-1], "#text").text = data


def parse(html):
    """Fails unless every element is closed."""
    reader = _Reader()
    reader.feed(html)
    (root,) = reader.open
    return root


def text(element):
    return " ".join("".join(element.itertext()).split())


def by_id(page, id):
    (element,) = page.findall(f".//*[@id='{id}']")
    return element


def cells(element):
    return [[text(x) for x in row if x.tag in ("th", "td")] for row in element.iter("tr")]


def assert_self_contained(page):
    """Each id is unique, each link leads to one, and nothing runs or loads."""
    ids = [x.get("id") for x in page.iter() if x.get("id")]
    links = {v for x in page.iter() for k, v in x.items() if k in ("href", "xlink:href", "src")}
    assert len(ids) == len(set(ids))
    assert links - {f"#{id}" for id in ids} == {"data:,"}
    assert not page.findall(".//script")
