"""The structured perceptron for sequences. Equation numbers are those of the slides."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, final

from edra_core.errors import InputError
from edra_core.perceptron.search import Gains, Prefix, best, search

UPDATES = ("standard", "early", "max-violation")

Features = Callable[[Any, int, str | None, str], Mapping[Any, int]]
"""(input, position from 0, previous tag or `None`, tag) → the integer value of each feature."""


@final
@dataclass(frozen=True, slots=True)
class Update:
    """One update: the prefixes y and z, ΔΦ of (1) without its zeros, and w·ΔΦ just before."""

    gold: tuple[str, ...]
    predicted: tuple[str, ...]
    difference: Mapping[Hashable, int]
    product: int

    @property
    def violation(self) -> bool:
        """(4). Only such updates come under the bound R²/δ²."""
        return self.predicted != self.gold and self.product <= 0


class Perceptron:
    """Weights, zero at first, with a search and an update. `beam=None` is exact search.

    Of sequences with equal scores, search prefers the first in the order of `tags`.

    >>> model = Perceptron(["N", "V"], lambda x, i, previous, tag: {(x[i], tag): 1})
    >>> model.learn(["dogs", "bark"], ["N", "V"]).predicted
    ('N', 'N')
    >>> model.weights
    {('bark', 'V'): 1, ('bark', 'N'): -1}
    """

    def __init__(
        self,
        tags: Iterable[str],
        features: Features,
        *,
        beam: int | None = None,
        update: str = "max-violation",
    ) -> None:
        self.tags, self.features, self.beam, self.update = tuple(tags), features, beam, update
        self.weights: dict[Hashable, int] = {}
        self._numbers = {tag: number for number, tag in enumerate(self.tags)}
        if not self.tags or len(self._numbers) < len(self.tags):
            raise InputError(f"the tags are {self.tags}; list one or more, each once")
        if beam is not None and beam < 1:
            raise InputError(f"a beam of {beam} holds no hypothesis; give 1 or more")
        if update not in UPDATES:
            raise InputError(f"there is no update {update!r}; choose {', '.join(UPDATES)}")

    def predict(self, x: Sequence[Any]) -> tuple[str, ...]:
        """The best tags that the search finds."""
        found: Prefix = ()
        for kept in search(self._gains(x), len(x), self.beam):
            _, found = best(kept)
        return self._names(found)

    def learn(self, x: Sequence[Any], y: Sequence[str]) -> Update | None:
        """Update by (2), unless the search finds the gold tags `y`."""
        if len(x) != len(y) or not set(y) <= self._numbers.keys():
            raise InputError(f"the gold tags are {tuple(y)}; give one of {self.tags} a word")
        z = self._names(self._rival(x, tuple(self._numbers[tag] for tag in y)))
        if not z:
            return None
        gold = tuple(y[: len(z)])
        difference = self.difference(x, gold, z)
        product = self.score(difference)
        self._add(difference)
        return Update(gold, z, difference, product)

    def train(
        self, examples: Sequence[tuple[Sequence[Any], Sequence[str]]], *, epochs: int
    ) -> Iterator[Update]:
        """Meet the (input, gold tags) pairs in turn, and yield each update once it is made."""
        for _ in range(epochs):
            yield from filter(None, (self.learn(x, y) for x, y in examples))

    def difference(
        self, x: Sequence[Any], y: Sequence[str], z: Sequence[str]
    ) -> dict[Hashable, int]:
        """ΔΦ(x, y, z) of (1), for two prefixes of the same length."""
        total: Counter[Hashable] = Counter()
        steps = (zip((None, *tags), tags, strict=False) for tags in (y, z))
        for i, (right, wrong) in enumerate(zip(*steps, strict=True)):
            if right != wrong:
                total.update(self.features(x, i, *right))
                total.subtract(self.features(x, i, *wrong))
        for feature, value in total.items():
            if not isinstance(value, int):
                raise InputError(f"feature {feature!r} is not an integer; scale it to one")
        return {feature: value for feature, value in total.items() if value}

    def score(self, vector: Mapping[Any, int]) -> int:
        """The dot product of the weights with a feature vector."""
        return sum(self.weights.get(feature, 0) * value for feature, value in vector.items())

    def _rival(self, x: Sequence[Any], gold: Prefix) -> Prefix:
        """The wrong prefix z to update against. It is empty if the search finds the gold tags."""
        gains, gold_score = self._gains(x), 0
        found: Prefix = ()
        worst: tuple[int, Prefix] | None = None
        for i, kept in enumerate(search(gains, len(x), self.beam)):
            score, found = best(kept)
            gold_score += gains(gold[:i])[gold[i]]
            if self.update == "early" and (gold_score, gold[: i + 1]) not in kept:
                return found
            if found != gold[: i + 1] and (worst is None or score - gold_score >= worst[0]):
                worst = (score - gold_score, found)  # Of equal violations, the longest.
        if found == gold or worst is None:
            return ()
        return worst[1] if self.update == "max-violation" else found

    def _gains(self, x: Sequence[Any]) -> Gains:
        def gains(prefix: Prefix) -> list[int]:
            previous = self.tags[prefix[-1]] if prefix else None
            return [self.score(self.features(x, len(prefix), previous, tag)) for tag in self.tags]

        return gains

    def _add(self, difference: Mapping[Any, int]) -> None:
        for feature, value in difference.items():
            self.weights[feature] = self.weights.get(feature, 0) + value

    def _names(self, prefix: Prefix) -> tuple[str, ...]:
        return tuple(self.tags[number] for number in prefix)
