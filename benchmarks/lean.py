"""Time `edra lean` against plain `edra verify`, for the suite and for its largest claim; and on
real data against the suite, in CPU time. Each project is built from nothing.

Usage: python benchmarks/lean.py
It needs Lean on the PATH, and Linux to watch memory. Exits with 1 if a target is missed.
"""

import os
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

from measure import EDRA, best_of, once, report

TABLEAUX = Path(__file__).parents[2] / "shared/data/tableaux"
"""Other people's files. Where they are absent, only the suite is timed."""
WOLOF = TABLEAUX / "praat_wolof.OTGrammar", "--winners", TABLEAUX / "praat_wolof.PairDistribution"
REAL = [
    ("Wolof", "audit", WOLOF, 1),
    ("Japanese", "typology", [TABLEAUX / "otsoft_spot_japanese.txt"], 5),
]


def megabytes_below(pid):
    """Of all the descendants of a process. A page that several share is counted once."""
    total = 0
    with suppress(OSError):  # One may end at any moment.
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                found = re.search(r"Pss:\s+(\d+)", Path(f"/proc/{child}/smaps_rollup").read_text())
                total += (int(found[1]) / 1024 if found else 0) + megabytes_below(child)
    return total


def watched(command):
    """The cost of a command, and the peak memory of its processes together."""
    ended, samples = threading.Event(), [0]

    def watch():
        while not ended.wait(0.5):
            samples.append(megabytes_below(os.getpid()))

    threading.Thread(target=watch, daemon=True).start()
    cost = once(command)
    ended.set()
    return cost, max(samples)


def main():
    verify = best_of([*EDRA, "verify"])
    print(f"edra verify: {verify.seconds:.1f} s, {verify.cpu:.1f} s of CPU")
    targets, suite = [], None
    with tempfile.TemporaryDirectory() as folder:
        once([*EDRA, "verify", "--certificates", f"{folder}/in"])
        every = Path(folder, "in")
        largest = max(every.iterdir(), key=lambda path: path.stat().st_size)
        for name, path, most in ("every claim", every, 60), (largest.stem, largest, 6):
            cost, peak = watched([*EDRA, "lean", path, "--out", f"{folder}/{most}"])
            ratio = cost.seconds / verify.seconds
            took = f"{cost.seconds:.0f} s, {cost.cpu:.0f} s of CPU, {ratio:.1f} × verify"
            targets.append((f"{name}: {took} (target {most})", ratio <= most))
            targets.append((f"{name}: {peak:.0f} MB (target 4000)", peak < 4000))
            suite = suite or cost
        for name, command, data, most in REAL if TABLEAUX.is_dir() else ():
            certificates = f"{folder}/{name}"
            subprocess.run([*EDRA, command, *data, "--certificates", certificates], stdout=DEVNULL)
            out = "--out", f"{folder}/{name}-lean"
            cost, peak = watched([*EDRA, "lean", certificates, "--data", *data, *out])
            ratio = cost.cpu / suite.cpu
            took = f"{cost.seconds:.0f} s, {cost.cpu:.0f} s of CPU, {ratio:.2f} × the suite"
            targets.append((f"{command} on {name}: {took} (target {most})", ratio <= most))
            targets.append((f"{command} on {name}: {peak:.0f} MB (target 4000)", peak < 4000))
    return report(*targets)


if __name__ == "__main__":
    sys.exit(main())
