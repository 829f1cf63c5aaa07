"""Random runs that draw only among the rows that are errors.

A row that is no error changes nothing, so leaving it out of the draw changes no probability. Each
draw depends on the seed, the number of the run and its errors so far, and on nothing else. So a run
is the same whether it is made alone or in a batch of any size.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, count
from math import gcd, lcm
from typing import Any, final

from edra_core.erc import Erc, Matrix
from edra_core.errors import InputError
from edra_core.fast.outputs import Outputs
from edra_core.fast.step import MAX_SCALE_BITS, Stepper, Values
from edra_core.learner import generator

DRAW_BITS = 32
_WORD = 2**64 - 1


def _split_mix(key: Any, place: Any) -> Any:
    """An output of SplitMix64 (Steele, Lea and Flood 2014), for ints or arrays of `uint64`."""
    word = (key + ((place + 1) * 0x9E3779B97F4A7C15 & _WORD)) & _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


def run_key(seed: int, run: Any) -> Any:
    """The key of a run, from 0, or the keys of an array of runs."""
    return _split_mix(generator(seed).getrandbits(64), run)


def draw(key: Any, errors: int) -> Any:
    """The number below 2^32 that picks a run's next error."""
    return _split_mix(key, errors) >> 64 - DRAW_BITS


def trial_word(key: Any, errors: int, trial: int) -> Any:
    """The 64 bits behind one trial on the way to a run's next error."""
    return _split_mix(_split_mix(key, errors), trial)


def priority(word: Any, column: Any) -> Any:
    """In that trial, of two tied constraints the one with the higher priority ranks first."""
    return _split_mix(word, column)


class RowDraws:
    """Tickets for the rows that have an L: one each, or as many as their frequencies.

    The tickets of the errors are laid end to end, equal rows together, and a draw of d picks the
    one at d/2^32 of the way along. `tickets` has the total of each distinct ERC, in that order.
    It is `uniform` if drawing among all rows alike has the same chances.
    """

    def __init__(self, matrix: Matrix, frequencies: Sequence[Fraction | int] | None = None) -> None:
        shares = [1] * len(matrix) if frequencies is None else _whole(frequencies)
        equal: dict[Erc, list[int]] = {}
        for i, erc in enumerate(matrix):
            if erc.losers:
                equal.setdefault(erc, []).append(i)
        self.tickets = {erc: sum(shares[i] for i in rows) for erc, rows in equal.items()}
        self._first = {i: rows[0] for rows in equal.values() for i in rows}
        self.matrix, self.shares, self.uniform = matrix, shares, frequencies is None

    def order(self, stepper: Stepper, values: Values, key: int, errors: int = 0) -> Iterator[int]:
        """Each next error of a run that has made `errors`, and whose values are being updated."""
        for made in count(errors):
            if 1 not in (flags := stepper.errors(values)):
                return
            yield self._choose(_places(flags), values, key, made)

    def _choose(self, wrong: Iterator[int], values: Values, key: int, errors: int) -> int:
        return self._drawn(sorted(wrong, key=self._first.__getitem__), draw(key, errors))

    def _drawn(self, among: list[int], number: int) -> int:
        ends = list(accumulate(map(self.shares.__getitem__, among)))
        return among[bisect_right(ends, number * ends[-1] >> DRAW_BITS)]


@final
class TrialDraws(RowDraws):
    """A trial draws an input and a refinement, and the learner's output is the loser.

    Only the inputs with a row that is an error have tickets. A trial whose output is the winner
    is drawn again.
    """

    def __init__(
        self, matrix: Matrix, frequencies: Sequence[Fraction | int] | None, outputs: Outputs
    ) -> None:
        super().__init__(matrix, frequencies)
        self.outputs, self.shares = outputs, [self.shares[rows[0]] for rows in outputs.rows]
        self.uniform = False

    def _choose(self, wrong: Iterator[int], values: Values, key: int, errors: int) -> int:
        outputs, trial = self.outputs, 0
        inputs = list(dict.fromkeys([outputs.places[i][0] for i in wrong]))
        while True:
            word = trial_word(key, errors, trial)
            j = self._drawn(inputs, word >> 64 - DRAW_BITS)
            rising = sorted((values[k], priority(word, k), k) for k in outputs.columns(j))
            if loser := outputs.optimum([k for _, _, k in reversed(rising)], j):
                return outputs.rows[j][loser - 1]
            trial += 1


def _places(flags: bytes) -> Iterator[int]:
    """Where the 1s are. On large data they are few."""
    place = -1
    while (place := flags.find(1, place + 1)) >= 0:
        yield place


def _whole(frequencies: Sequence[Fraction | int]) -> list[int]:
    """The least whole numbers in the same proportions."""
    scale = 1
    for denominator in {frequency.denominator for frequency in frequencies}:
        if (scale := lcm(scale, denominator)).bit_length() > MAX_SCALE_BITS:
            raise InputError(
                f"the common denominator of the frequencies has over {MAX_SCALE_BITS:,} bits; "
                "round them"
            )
    shares = [frequency.numerator * (scale // frequency.denominator) for frequency in frequencies]
    unit = gcd(*shares)
    return [share // unit for share in shares]
