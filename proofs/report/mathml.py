"""A formula as MathML that wraps.

Chromium never breaks a line inside `<math>`. So a formula becomes a row of clauses, each a row of
small `<math>` pieces: a line breaks between clauses if it can, and else between pieces.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from latex2mathml.converter import convert
from markupsafe import Markup, escape

from proofs.language.printing import Formula

_ENDS_CLAUSE = {"∧", "∨", "⇒", "⇔", "≔", "else"}
_ENDS_PIECE = _ENDS_CLAUSE | {"then", *"=≠<≤>≥+−·:,;↦"}


@lru_cache(maxsize=4096)
def mathml(formula: Formula) -> Markup:
    """The formula, typeset from its LaTeX."""
    (row,) = fromstring(convert(formula.latex.replace(":=", "≔"), xmlns=""))
    tokens = list(_spaced(row))
    clauses = (
        "<wbr>".join(map(_math, _split(clause, _ENDS_PIECE)))
        for clause in _split(tokens, _ENDS_CLAUSE)
    )
    return Markup("".join(f"<span>{clause}</span>" for clause in clauses))


def prose(text: str) -> Markup:
    """A sentence of the suite, with each ^(…) raised."""
    return Markup(re.sub(r"\^\(([^()]*)\)", r"<sup>\1</sup>", str(escape(text))))


def _spaced(row: Element) -> Iterator[Element]:
    """Say which operators are signs and which stand between operands: a piece cannot tell."""
    operand_before = False
    for token in row:
        if token.text == ":":
            token.tag, token.attrib = "mo", {"lspace": "0", "rspace": "0.1em"}
        elif token.text in _ENDS_PIECE and token.tag != "mtext":
            token.tag = "mo"
            token.set("form", "infix" if operand_before else "prefix")
        if token.tag != "mspace":
            is_word = token.tag == "mtext" and (token.text or "")[-1:].isspace()
            operand_before = token.text in (")", "]", "}") or not (token.tag == "mo" or is_word)
        yield token


def _split(tokens: Sequence[Element], after: set[str]) -> Iterator[list[Element]]:
    part: list[Element] = []
    for token in tokens:
        part.append(token)
        if (token.text or "").strip() in after and token.get("form") != "prefix":
            yield part
            part = []
    if part:
        yield part


def _math(tokens: Sequence[Element]) -> str:
    """In the shortest markup: these two attributes would be a quarter of the report."""
    for token in tokens:
        if token.text in ("(", ")") and token.get("stretchy") == "false":
            token.tag, token.attrib = "mi", {}  # That is set alike, and never stretches.
        if token.get("form") == "infix" and token is not tokens[0]:
            del token.attrib["form"]
    written = (tostring(token, "unicode", short_empty_elements=False) for token in tokens)
    return f"<math>{''.join(written)}</math>"
