"""The cost of a whole process."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

EDRA = [sys.executable, "-c", "from proofs.cli import main; main()"]


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    output: bytes


def once(command, *, expect=0):
    """A child inherits its parent's peak memory, so measure before the parent grows."""
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.PIPE)
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - began
    if (code := os.waitstatus_to_exitcode(status)) != expect:
        sys.exit(f"{' '.join(map(str, command))} exited with {code}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def best_of(command, *, repeats=3, expect=0):
    return min(once(command, expect=expect) for _ in range(repeats))


def report(*targets):
    """Print each (text, met), and return the exit code."""
    for text, met in targets:
        print(f"{'ok    ' if met else 'MISSED'} {text}")
    return 0 if all(met for _, met in targets) else 1
