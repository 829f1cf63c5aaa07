"""A part-of-speech tagger: the reference perceptron, with its features and quicker scoring."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from operator import add
from typing import Any, final

from edra_core.perceptron.search import Gains, Prefix
from edra_core.perceptron.structured import Perceptron

Cue = tuple[str, str | None]
"""Something seen at a word, such as ("suffix", "ing"). A feature is a cue and a tag."""


def cues(words: Sequence[str], i: int) -> tuple[Cue, ...]:
    """The six cues of a word that do not depend on any tag."""
    word = words[i].lower()
    return (
        ("word", word),
        ("suffix", word[-3:]),
        ("ending", word[-2:]),
        ("shape", "".join(kind for kind, _ in groupby(words[i], _kind))),
        ("before", words[i - 1].lower() if i else None),
        ("after", words[i + 1].lower() if i + 1 < len(words) else None),
    )


def _kind(char: str) -> str:
    return "X" if char.isupper() else "x" if char.isalpha() else "9" if char.isdigit() else char


def features(words: Sequence[str], i: int, previous: str | None, tag: str) -> dict[Hashable, int]:
    """The tag with each cue of its word, and with the previous tag."""
    return {(cue, tag): 1 for cue in (*cues(words, i), ("previous", previous))}


@final
class Tagger(Perceptron):
    """Makes the same updates as `Perceptron(tags, features)`, but scores all tags at once.

    For that it keeps a second copy of the weights, one row a cue, so treat `weights` as read-only.
    """

    def __init__(self, tags: Iterable[str], *, beam: int | None, update: str) -> None:
        super().__init__(tags, features, beam=beam, update=update)
        self._rows: dict[Cue, list[int]] = {}

    def _gains(self, x: Sequence[Any]) -> Gains:
        zeros = [0] * len(self.tags)
        first, *after = (self._rows.get(("previous", tag), zeros) for tag in (None, *self.tags))
        rows = ([self._rows.get(cue, zeros) for cue in cues(x, i)] for i in range(len(x)))
        own = [list(map(sum, zip(*six, strict=True))) for six in rows]

        def gains(prefix: Prefix) -> list[int]:
            return list(map(add, own[len(prefix)], after[prefix[-1]] if prefix else first))

        return gains

    def _add(self, difference: Mapping[Any, int]) -> None:
        super()._add(difference)
        for (cue, tag), value in difference.items():
            self._rows.setdefault(cue, [0] * len(self.tags))[self._numbers[tag]] += value
