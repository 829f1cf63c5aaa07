"""A user's text in a drawing or a page."""

import re
import unicodedata

_ENDS_OF_PLANES = "".join(chr(p << 16 | low) for p in range(17) for low in (0xFFFE, 0xFFFF))
_NOT_TEXT = re.compile(f"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef{_ENDS_OF_PLANES}]")
"""Controls, the stand-ins for the undecodable bytes of a file's name, and noncharacters."""


def legible(text: str) -> str:
    """With nothing that XML, HTML or Graphviz cannot hold."""
    return _NOT_TEXT.sub("\ufffd", text)


def clipped(text: str, most: int = 120) -> str:
    """A user's text can have any length, and a page cannot."""
    return text if len(text) <= most else text[: most - 1] + "…"


def text_width(text: str) -> float:
    """On the generous side for a serif font, since the reader's own is not known."""

    def letter(char: str) -> float:
        if unicodedata.combining(char):
            return 0
        if char in "MWmw@%&" or unicodedata.east_asian_width(char) in "WF":
            return 10.5
        return 4 if char in " iljtfrI.,:;'|!()[]/-" else 7.6 if char.isupper() else 6

    return sum(map(letter, text))
