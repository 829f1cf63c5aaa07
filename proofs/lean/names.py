"""Names and comments for Lean. A certificate's text reaches a Lean file through these alone."""

import re
import textwrap
from collections.abc import Iterable
from importlib.resources import files
from itertools import chain, count

WIDTH = 100

# Latin and Greek letters, less those that pass for one of A to z.
_LETTER = "A-Za-zÀ-ÖØ-öø-İĴ-ķĹ-žαβγδεζηθκλμξπρστφχψωΓΔΘΛΞΠΣΦΨΩ"
_NAME = re.compile(f"_*[{_LETTER}][{_LETTER}0-9_₀-₉']{{0,63}}")
KEYWORDS = frozenset(files(__package__).joinpath("keywords.txt").read_text("utf-8").split())
"""The words that Lean's parser keeps for itself. In «» they are names."""
_OURS = "True False true false Type Prop OrderedField fold sum count firstFailure witness"
_NO_MODULE = re.compile(r"aux|con|nul|prn|(com|lpt)\d|unproved", re.IGNORECASE)
"""Lean forbids the names of Windows' devices on every system. The last is taken."""
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Names:
    """Gives no name twice, and none that a statement uses for something else."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.strip("«»") for name in taken}.union(_OURS.split())

    def __contains__(self, name: str) -> bool:
        return name in self._taken

    def give(self, wish: str) -> str:
        stem = wish if _NAME.fullmatch(wish) else "x"
        names = chain([stem], (stem + str(k).translate(_SUBSCRIPTS) for k in count(2)))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return f"«{name}»" if name in KEYWORDS or set(name) & set("λΠΣ") else name

    def for_claim(self, id: str) -> str:
        """`fact-6.blocks` is `fact_6_blocks`. It is plain ASCII, and needs no «»."""
        stem = "_".join(_words(id))
        names = chain([stem], (f"{stem}_{k}" for k in count(2)))
        return self.give(next(n for n in names if n not in self._taken and n not in KEYWORDS))


def family(id: str) -> str:
    """The module for the claims whose ids begin alike: `Fact6` for `fact-6.blocks`."""
    name = "".join(map(str.capitalize, _words(id.partition(".")[0])))
    return f"{name}Claims" if _NO_MODULE.fullmatch(name) else name


def _words(id: str) -> list[str]:
    words = re.findall("[a-z0-9]+", id.lower()[:50])
    return words if words and words[0][0].isalpha() else ["claim", *words]


def inert(text: str) -> str:
    """One line that can neither open nor close a comment, with invisible characters spelt out."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))
    return re.sub("(?<=-)(?=/)|(?<=/)(?=-)", " ", shown)


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH - 3, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def comment(text: str, indent: str = "") -> list[str]:
    return _wrapped(inert(text), f"{indent}-- ")


def doc_comment(text: str) -> list[str]:
    body = "\n".join(_wrapped(inert(text), "    ")).lstrip()
    return [f"/-- {body} -/"] if body else []
