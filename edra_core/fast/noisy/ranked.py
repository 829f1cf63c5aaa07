"""The output of a ranking, without sorting it.

A state is a set of candidates that are still in the race. The highest constraint that tells them
apart leads to the next state, so a trial takes a few steps. States are made as trials meet them.
"""

from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from edra_core.fast.noisy.tables import Floats, Places, Tables

_UNKNOWN = 0
_MOST_CELLS = 2**21
"""Beyond the first states. With more than these the table starts afresh."""
_FEW = 96
_MOST_COMPARED = 64


@final
class Ranked:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._n = tables.marks.shape[1]
        self._forget()

    def _forget(self) -> None:
        tables = self._tables
        self._places: dict[bytes, int] = {}
        self._members: list[Places] = [np.zeros(0, np.intp)]
        self._mask: Floats = np.zeros((1, self._n))
        self._next: Places = np.zeros((1, self._n), np.intp)
        self._open = np.zeros(1, np.bool_)
        self._winner: Places = np.zeros(1, np.intp)
        twins = np.split(tables.twin, tables.first[1:])
        self._roots: Places = np.array([self._state(np.array(sorted({*rows}))) for rows in twins])

    def outputs(self, tableaux: Places, noisy: Floats, luck: Floats) -> Places:
        """The row that wins in each tableau, or its twin. No two of a trial's values may tie."""
        if (len(self._members) - len(self._roots)) * self._n > _MOST_CELLS:
            self._forget()
        states = self._descend(self._roots.take(tableaux), noisy)
        if not states.all():
            for trial in (states == _UNKNOWN).nonzero()[0]:
                states[trial] = self._explore(self._roots[tableaux[trial]], noisy[trial])
        return self._winner.take(states)

    def _descend(self, states: Places, noisy: Floats) -> Places:
        """A state that is decided or unknown leads to itself."""
        while count := int(np.count_nonzero(live := self._open.take(states))):
            if len(states) - count > max(_FEW, count // 3):
                rest = live.nonzero()[0]
                states[rest] = self._descend(states.take(rest), noisy.take(rest, axis=0))
                break
            masked = self._mask.take(states, axis=0)
            masked += noisy
            states *= self._n
            states += masked.argmax(axis=1)
            states = self._next.take(states)
        return states

    def _explore(self, state: int, noisy: Floats) -> int:
        while self._open[state]:
            k = (self._mask[state] + noisy).argmax()
            if self._next[state, k] == _UNKNOWN:
                rows = self._members[state]
                column = self._tables.marks[rows, k]
                following = self._state(rows[column == column.min()])
                self._next[state, k] = following
            state = self._next[state, k]
        return state

    def _state(self, rows: Places) -> int:
        marks = self._tables.marks[rows]
        if len(rows) <= _MOST_COMPARED:  # Those that another bounds can leave at once.
            free = (marks[:, None] >= marks).all(axis=2).sum(axis=1) == 1
            rows, marks = rows[free], marks[free]
        state = self._places.setdefault(rows.tobytes(), len(self._members))
        if state == len(self._members):
            self._members.append(rows)
            if state == len(self._open):
                self._mask, self._next, self._open, self._winner = map(
                    _doubled, (self._mask, self._next, self._open, self._winner)
                )
            self._mask[state] = np.where((marks != marks[0]).any(axis=0), 0, -np.inf)
            self._open[state], self._winner[state] = len(rows) > 1, rows[0]
            self._next[state] = _UNKNOWN if len(rows) > 1 else state
        return state


def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([array, array])
