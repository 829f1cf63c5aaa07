"""Rankings that are known beforehand: typed, in an a priori file, or fixed in a Praat grammar."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from edra_core.erc import Erc
from edra_core.errors import InputError
from edra_core.formats.data import Data
from edra_core.formats.names import shown
from edra_core.formats.reader import read_apriori
from edra_core.formats.statements import EXAMPLE, OVER, in_words, read_ranking
from edra_core.support.phrases import listed

Source = str | os.PathLike[str]
Sources = Source | Iterable[Source]


class Given(NamedTuple):
    """Distinct ERCs with one L each. The first `fixed` of them are the grammar's own."""

    ercs: tuple[Erc, ...] = ()
    fixed: int = 0

    def notes(self, data: Data) -> list[str]:
        """What is taken as known, and what is not."""

        def sentence(opening: str, ercs: Sequence[Erc]) -> list[str]:
            words = listed([in_words(data, erc) for erc in ercs], "; ")
            return [f"{opening}: {words}."] if ercs else []

        aside = bool(data.fixed) and not self.fixed
        return [
            *sentence("The grammar's fixed rankings count as given", self.ercs[: self.fixed]),
            *["The grammar's fixed rankings are left aside."] * aside,
            *sentence("Given", self.ercs[self.fixed :]),
        ]


def sources_of(given: Sources) -> list[Source]:
    one = isinstance(given, str | os.PathLike) or not isinstance(given, Iterable)
    sources = [given] if one else list(given)  # type: ignore[arg-type]
    if not all(isinstance(source, str | os.PathLike) for source in sources):
        raise InputError(f"a given ranking is a text or the path of a file; {EXAMPLE}")
    return sources  # type: ignore[return-value]


def given_rankings(data: Data, given: Sources = (), *, fixed: bool = True) -> Given:
    """Each of `given` is a ranking, or OTSoft's file of a priori rankings."""
    own = dict.fromkeys(_pairs("the fixed rankings", data.fixed if fixed else (), data))
    others = dict.fromkeys(erc for source in sources_of(given) for erc in _read(source, data))
    return Given(tuple(own | others), len(own))


def _read(source: Source, data: Data) -> list[Erc]:
    if isinstance(source, str) and source != "-" and not os.path.exists(source):
        if not OVER.search(source):
            raise InputError(
                f"--given {shown(source)}: there is no such file, and it is no ranking; "
                f"{EXAMPLE}, with the quotes"
            )
        return read_ranking("--given", source, data)
    return _pairs(os.fspath(source), read_apriori(source, data), data)


def _pairs(place: str, pairs: Sequence[tuple[int, int]], data: Data) -> list[Erc]:
    for h, k in pairs:
        if h == k:
            name = shown(data.constraints[k])
            raise InputError(f"{place}: {name} is ranked above itself; take that ranking out")
    return [Erc.of(len(data.constraints), [h], [k]) for h, k in pairs]
