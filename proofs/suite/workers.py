"""Sharing the suite's claims among the cores.

A worker is a fresh Python, so nothing is forked and the caller's script is not run again. It is
sent ids, and answers with outcomes. A claim that a worker fails on is examined by the caller.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any, final

if TYPE_CHECKING:  # `serve` loads what it needs, once it has turned off the garbage collector.
    from proofs.kernel.solver import Effort
    from proofs.suite.examine import Outcome, Wanted
    from proofs.verdict.claim import Claim

CLAIMS_A_PROCESS = 8
"""With fewer, a process would spend most of its time on starting and on shared lemmas."""
MOST_PROCESSES = 8


@final
class Workers(ExitStack):
    """When the block ends, so do they."""

    def __init__(self) -> None:
        super().__init__()
        self._processes: list[subprocess.Popen[bytes]] = []

    def hire(self, claims: int) -> None:
        """Have enough for this many claims."""
        wanted = min(_cores(), MOST_PROCESSES, claims // CLAIMS_A_PROCESS) - 1
        with suppress(OSError):
            while len(self._processes) < wanted:
                self._processes.append(worker := self.enter_context(_start()))
                self.callback(worker.kill)
        if self._processes and gc.isenabled():
            gc.disable()  # As in a worker.
            self.callback(_collect_again)

    def examine(
        self,
        claims: Sequence["Claim"],
        options: tuple["Effort", "Wanted"],
        here: Callable[["Claim"], "Outcome"],
    ) -> Iterator["Outcome"]:
        """Each outcome, in any order. `here` starts at the front, and the workers at the end."""
        shared, answers = deque(claims), SimpleQueue["Outcome | Claim"]()
        self.hire(len(claims))
        for worker in self._processes:
            with suppress(RuntimeError):
                Thread(target=_feed, args=(worker, options, shared, answers), daemon=True).start()
        for _ in claims:
            try:
                found = shared.popleft() if answers.empty() else answers.get()
            except IndexError:
                found = answers.get()
            yield found if isinstance(found, tuple) else here(found)


def _collect_again() -> None:
    """What was made meanwhile counts as old, or the next collection would go through it all."""
    gc.freeze()
    gc.unfreeze()
    gc.enable()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        env=os.environ
        | {"PYTHONPATH": os.pathsep.join(path or "." for path in map(str, sys.path))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def _feed(
    worker: subprocess.Popen[bytes],
    options: tuple["Effort", "Wanted"],
    shared: deque["Claim"],
    answers: SimpleQueue["Outcome | Claim"],
) -> None:
    def ask(question: object) -> Any:
        assert worker.stdin
        assert worker.stdout
        os.write(worker.stdin.fileno(), pickle.dumps(question))
        return pickle.load(worker.stdout)

    with suppress(Exception):  # No claim is left, or the worker has ended.
        ask(options)
        while claim := shared.pop():
            answer = None
            try:
                answer = ask(claim.id)
            finally:
                answers.put(answer or claim)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()  # Terms live as long as the process, and little else is left to collect.
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    from proofs.suite.catalogue import suite
    from proofs.suite.examine import examine
    from proofs.tactics import Prover

    claims = suite()
    effort, wanted = pickle.load(questions)
    prover, answer = Prover(effort), None
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        answer = examine(claims[pickle.load(questions)], prover, wanted)
