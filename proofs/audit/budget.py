"""Sharing a budget between searches.

A search is a generator that yields the work it has just done, in ticks of one or two microseconds.
Counting ticks, not seconds, makes the result the same in every run. The clock is only a backstop.
"""

import math
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar, final

from edra_core import InputError

TICKS_A_SECOND = 500_000
TURN = 2000

_Result = TypeVar("_Result")
Search = Generator[int, None, _Result]
Progress = Callable[[str, int, int], None]
"""Called with what is being done, the work done so far, and the work allowed."""


@final
@dataclass(slots=True)
class Job:
    name: str
    search: Search[None]
    share: int = 1
    spent: int = 0
    """Its work, each turn divided by its share at the time."""
    finished: bool = False


@final
class Budget:
    def __init__(self, seconds: float, progress: Progress | None = None) -> None:
        if not (hasattr(seconds, "__float__") and 0 <= float(seconds) <= 1e9):
            raise InputError(f"the budget is {seconds!r}; give seconds, from 0 to 1000000000")
        self.seconds, self.ticks = seconds, math.ceil(seconds * TICKS_A_SECOND)
        self.spent = 0
        self.timed_out = False
        self._began: float | None = None
        self._progress = progress

    def run(self, wanted: Callable[[], Iterable[Job]], *, until: float = 1.0) -> None:
        """Give turns to the wanted job that has had least, up to this part of the budget."""
        if self._began is None:
            self._began = monotonic()
        ticks, deadline = until * self.ticks, self._began + until * self.seconds
        while self.spent < ticks:
            waiting = [job for job in wanted() if not job.finished]
            if not waiting:
                return
            if monotonic() > deadline:
                self.timed_out = True
                return
            job = min(waiting, key=lambda job: job.spent)
            if self._progress:
                self._progress(job.name, self.spent, self.ticks)
            self._take_turn(job)

    def _take_turn(self, job: Job) -> None:
        work = 0
        for done in job.search:
            work += done
            if work >= TURN:
                break
        else:
            job.finished = True
        job.spent += work // job.share
        self.spent += work
