"""A user's names, as they are compared and as they stand in messages."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from edra_core.support.phrases import listed

MOST_NAMED = 10


def spelling(name: str) -> str:
    """A name as it is compared and shown: on one line, with its accents composed."""
    if name.isascii() and name.isalnum():
        return name
    return unicodedata.normalize("NFC", " ".join(name.split()))


def shown(text: str) -> str:
    """A user's text in quotes, cut to fit a message."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listing(what: str, items: Sequence[str], *, most: int = MOST_NAMED) -> list[str]:
    """One note that counts the items and names the first few, or no note if there is none."""
    return [f"{what} ({len(items)}): {listed(items, '; ', most=most)}."] if items else []


def spans(numbers: Sequence[int]) -> str:
    """Rising numbers in short.

    >>> spans([2, 5, 6, 7])
    '2, 5–7'
    """
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in groups]
    return listed([f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs])
