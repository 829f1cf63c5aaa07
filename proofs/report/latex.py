"""A whole document for XeLaTeX, in which a user's text is only ever printed."""

import re
import unicodedata
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from proofs.diagrams.text import clipped

WIDTH, HEIGHT = 450, 560  # Of the text block, in points, less room for a legend.
_LONG_WORD = re.compile(r"\S{121,}")
_ESCAPES = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "→": r"\ensuremath{\rightarrow}",
    "≫": r"\dominates{}",
}


def document(template: str, **values: object) -> str:
    body = _template(template).render(values)
    glyphs = sorted({f"{ord(char):04X}" for char in body if not char.isascii()})
    return _template("preamble.tex").render(glyphs=glyphs) + "\n" + body + "\n"


def escaped(value: object) -> str:
    """Text that TeX only prints. A character that has no shape is printed as its number.

    TeX cannot read a line, or measure a word, of any length.
    """
    text = _LONG_WORD.sub(lambda word: clipped(word[0]), clipped(str(value), 10_000))
    return "".join(
        rf"\codepoint{{{ord(char):04X}}}"
        if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Cn", "Zl", "Zp") or char == "\ufffd"
        else _ESCAPES.get(char, char)
        for char in text
    )


@cache
def _template(name: str) -> Template:
    """Every value is escaped on its way in."""
    environment = Environment(
        "<%",
        "%>",
        "<<",
        ">>",
        "<#",
        "#>",
        loader=PackageLoader("proofs.report"),
        undefined=StrictUndefined,
        finalize=escaped,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(clipped=clipped)
    return environment.get_template(name)
