"""How near a mixture of the languages comes to the frequencies, and whether the GLA can settle.

Both are linear programs with an inequality for each language, of which few are ever written down.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, cast, final

import numpy as np
from numpy.typing import NDArray

from edra_core.harmonic import product
from proofs.audit.simplex import Cut, Infeasible, TooLong, Vertex, at_least, corner, minimise
from proofs.audit.typology.contest import Contest, Pick, gaps
from proofs.audit.typology.universals import Universals

MAX_WORK = 2_000_000_000
MAX_ROUNDS, _BATCH, _TOLERANCE = 2000, 10, 1e-9

Term = tuple[int, Fraction]
"""A group of mappings, and an observed share. Its weight times (share − chance)⁺ is its loss."""


class Distance(NamedTuple):
    """The `mixture`, a chance for some languages, has this `value`. The `prices` show that no
    mixture has less: Σ price · share, less the dearest language's prices, is the same number.
    """

    value: Fraction
    mixture: dict[int, Fraction]
    prices: dict[Pick, Fraction]


class Drift(NamedTuple):
    """Whatever language is drawn, the GLA's mean update times `direction` is at least `rate`."""

    direction: tuple[Fraction, ...]
    rate: Fraction


@final
class Variation:
    """`shares` are each input's part of all the data, and `count` the number of languages.

    `scale` multiplies the limit on work.
    """

    def __init__(
        self,
        contests: Sequence[Contest],
        shares: Sequence[Fraction],
        found: Universals,
        count: int,
        scale: float,
    ) -> None:
        self._contests, self._shares, self._found, self._count = contests, shares, found, count
        self._work = MAX_WORK * scale
        self._home = {pick: g for g, group in enumerate(found.groups) for pick in group}
        self._observed = {
            (j, c): f
            for j, one in enumerate(contests)
            for c, f in one.observed.items()
            if shares[j]
        }
        self._weights: dict[Term, Fraction] = defaultdict(Fraction)
        for pick, f in self._observed.items():
            if pick in self._home:
                self._weights[self._home[pick], f] += shares[pick[0]]

    def distance(self) -> Distance | None:
        """Floats guess which prices are at an end of their range, and the rest are solved exactly.

        A guess that the exact mixture contradicts is withdrawn. `None` past the limit on work.
        """
        weights = self._weights
        fixed, languages = self._guess()
        while True:
            try:
                prices, mixture = self._exactly(fixed, languages)
            except TooLong:
                return None
            chance = {g: self._chance(g, mixture) for g in {g for g, _ in weights}}
            loss = {(g, f): w * max(f - chance[g], Fraction(0)) for (g, f), w in weights.items()}
            wrong = [(g, f) for (g, f), y in fixed.items() if y * (f - chance[g]) != loss[g, f]]
            if not wrong:
                break
            fixed, languages = {t: y for t, y in fixed.items() if t not in wrong}, list(mixture)

        value, each = sum(loss.values(), Fraction(0)), {}
        for pick, f in self._observed.items():
            each[pick] = self._shares[pick[0]]
            if pick in self._home:
                each[pick] *= prices[self._home[pick], f] / weights[self._home[pick], f]
            else:
                value += each[pick] * f
        return Distance(value, dict(sorted(mixture.items())), each)

    def drift(self) -> Drift | None:
        """The fastest direction with no entry beyond ±1, or a rounder one that is nearly as fast.

        The variables are u + t and t, for a direction u with a rate of 1 and no entry beyond ±t.
        """
        n = len(self._contests[0].marks[0])
        means: dict[int, list[Fraction]] = defaultdict(lambda: [Fraction(0)] * n)
        for (j, c), g in self._home.items():
            one, mean = self._contests[j], means[g]
            for datum, f in one.observed.items():
                for k, gap in enumerate(gaps(one.marks[datum], one.marks[c])):
                    if gap:
                        mean[k] += self._shares[j] * (f if gap > 0 else -f)
        unit = lcm(*(x.denominator for mean in means.values() for x in mean))
        whole = {g: [int(x * unit) for x in mean] for g, mean in means.items()}

        def cut(language: int) -> Cut:
            parts = [whole[g] for g in whole if self._has(language, g)]
            mean = [sum(column) for column in zip(*parts, strict=True)]
            return at_least(language, [*mean, -sum(mean)], unit)

        def falls(u: Sequence[int]) -> dict[int, int]:
            return {g: -int(product(u, mean)) for g, mean in whole.items()}

        def lacking(vertex: Vertex) -> dict[int, int]:
            *shifted, t = vertex.point[1:-1]
            return falls([x - t for x in shifted])

        box = [at_least(("box", k), [*(-(i == k) for i in range(n)), 2], 0) for k in range(n)]
        with suppress(TooLong):
            found = self._minimise(corner([0] * n + [1], 0), box, cut, lacking)
            if isinstance(found, Vertex):
                *shifted, t = found.values
                best = Drift(tuple(x / t - 1 for x in shifted), 1 / t)
                for parts in (6, 60, 1000):
                    u = [round(x * parts) for x in best.direction]
                    rate = Fraction(-max(self._totals(falls(u), object)), unit * parts)
                    if 10 * rate >= 9 * best.rate:
                        return Drift(tuple(Fraction(x, parts) for x in u), rate)
                return best
        return None

    def _guess(self) -> tuple[dict[Term, Fraction], list[int]]:
        """The terms that a near-best mixture clearly misses or exceeds, and its languages."""
        from proofs.audit.programs import Program, Unsolved

        terms, weights = list(self._weights), [float(w) for w in self._weights.values()]
        languages, mixture = list[int](), {0: 1.0}
        with suppress(Unsolved):
            program = Program([*(-float(f) for _, f in terms), 1], upper=[*weights, 2])
            prices = np.array([*weights, -1])
            for _ in range(MAX_ROUNDS):
                totals = self._totals(_by_group(terms, prices.tolist()), float)
                dear = [one for one in _highest(totals) if totals[one] > prices[-1] + _TOLERANCE]
                if not (new := [one for one in dear if one not in languages]):
                    break
                for language in new:
                    columns = [i for i, (g, _) in enumerate(terms) if self._has(language, g)]
                    program.add_row([*columns, len(terms)], [-1] * len(columns) + [1], at_least=0)
                if (solution := program.solve()) is None:
                    break
                languages, prices = languages + new, solution
                duals = zip(languages, program.duals().tolist(), strict=True)
                mixture = {language: p for language, p in duals if p > _TOLERANCE}
        misses = {(g, f): f - self._chance(g, mixture) for g, f in terms}
        fixed = {t: self._weights[t] * (miss > 0) for t, miss in misses.items() if abs(miss) > 1e-7}
        return fixed, list(mixture)

    def _exactly(
        self, fixed: Mapping[Term, Fraction], languages: Sequence[int]
    ) -> tuple[dict[Term, Fraction], dict[int, Fraction]]:
        """The best prices for the other terms, and a mixture, from the dual.

        The variables are each price's room below its weight, and the price of the dearest language.
        """
        free = [term for term in self._weights if term not in fixed]
        unit = lcm(*(w.denominator for w in self._weights.values()))
        scale = lcm(*(f.denominator for _, f in free))
        tops = {term: int(fixed.get(term, w) * unit) for term, w in self._weights.items()}

        def cut(language: int) -> Cut:
            most = sum(top for (g, _), top in tops.items() if self._has(language, g))
            return at_least(language, [*(self._has(language, g) for g, _ in free), 1], most)

        def dear(vertex: Vertex) -> dict[int, int]:
            rooms = dict(zip(free, vertex.point[1:], strict=False))
            prices = [top * vertex.point[-1] - rooms.get(term, 0) for term, top in tops.items()]
            return _by_group(list(tops), prices)

        ranges = [at_least(t, [*(-(t is other) for other in free), 0], -tops[t]) for t in free]
        start = corner([*(int(f * scale) for _, f in free), scale], 0)
        found = self._minimise(start, [*ranges, *map(cut, languages)], cut, dear)
        assert isinstance(found, Vertex), "prices of 0 are always possible"
        rooms = dict(zip(free, found.values, strict=False))
        duals: Mapping[Hashable, Fraction] = found.duals
        mixture = {key: p / scale for key, p in duals.items() if isinstance(key, int)}
        if rest := 1 - sum(mixture.values(), Fraction(0)):  # Any language will do for that.
            first = min(mixture, default=0)
            mixture[first] = mixture.get(first, 0) + rest
        return {t: Fraction(top - rooms.get(t, 0), unit) for t, top in tops.items()}, mixture

    def _minimise(
        self,
        start: Vertex,
        cuts: list[Cut],
        cut: Callable[[int], Cut],
        scores: Callable[[Vertex], dict[int, int]],
    ) -> Vertex | Infeasible:
        """Under every language's cut. The one most violated has the highest sum of `scores`."""
        found = minimise(start, cuts, self._work)
        for _ in range(MAX_ROUNDS):
            if isinstance(found, Infeasible):
                return found
            each = scores(found)
            totals = self._totals(
                each, np.int64 if sum(map(abs, each.values())) < 2**62 else object
            )
            point = found.point
            if not (new := [x for x in map(cut, _highest(totals)) if product(x.row, point) < 0]):
                return found
            found = minimise(found, cuts := cuts + new, self._work)
        raise TooLong

    def _totals(self, scores: Mapping[int, Any], dtype: Any) -> NDArray[Any]:
        totals = np.zeros(self._count, dtype)
        for g, score in scores.items():
            if score:
                totals += self._found.membership(g, self._count).astype(dtype) * score
        return totals

    def _has(self, language: int, g: int) -> int:
        return self._found.languages[g] >> language & 1

    def _chance(self, g: int, mixture: Mapping[int, Any]) -> Fraction:
        return cast(Fraction, sum(p for language, p in mixture.items() if self._has(language, g)))


def _by_group(terms: Sequence[Term], values: Sequence[Any]) -> dict[int, Any]:
    sums: dict[int, Any] = defaultdict(int)
    for (g, _), value in zip(terms, values, strict=False):
        sums[g] += value
    return sums


def _highest(totals: NDArray[Any]) -> list[int]:
    return cast(list[int], np.argsort(-totals, kind="stable")[:_BATCH].tolist())
