"""Time `edra simulate` on Ilokano, whole process, beside Praat's `Learn` call alone.

Usage: python benchmarks/simulate.py ILOKANO_COLLECTION
The file is the Praat collection with Boersma and Hayes's grammar and the PairDistribution
`ilokano`. Needs `praat_nogui` (Debian's package `praat`). Exits with 1 if a target is missed.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import EDRA, best_of, report

SCRIPT = """\
Read from file: "{file}"
grammar = selected("OTGrammar")
seconds = 0
for run to {runs}
    selectObject: grammar
    copy = Copy: "copy"
    plusObject: "PairDistribution ilokano"
    stopwatch
    Learn: 2, "Symmetric all", 1, {each}, 0.1, {stages}, 0, "yes", 1
    seconds += stopwatch
    removeObject: copy
endfor
writeInfoLine: seconds
"""


def praat(file, runs, trials, stages):
    with tempfile.TemporaryDirectory() as folder:
        text = SCRIPT.format(file=file, runs=runs, each=trials // stages, stages=stages)
        (script := Path(folder, "learn.praat")).write_text(text)
        return float(subprocess.check_output(["praat_nogui", "--no-pref-files", "--run", script]))


def edra(file, runs, trials, stages):
    plasticity = ",".join(["1", "0.1", "0.01", "0.001"][:stages])
    options = ["--runs", str(runs), "--trials", str(trials), "--plasticity", plasticity]
    return best_of([*EDRA, "simulate", file, "--winners", "ilokano", "--start", "stored", *options])


def compare(file, runs, trials, stages):
    """Our cost, and our time over Praat's."""
    ours = edra(file, runs, trials, stages)
    theirs = min(praat(file, runs, trials, stages) for _ in range(1 if runs > 100 else 3))
    print(
        f"{runs:,} × {trials:,} trials, {stages} plasticities: Praat {theirs:.2f} s, "
        f"edra {ours.seconds:.2f} s ({ours.cpu:.2f} s of CPU, {ours.megabytes:.0f} MB)"
    )
    return ours, ours.seconds / theirs


def main():
    if len(sys.argv) != 2 or not shutil.which("praat_nogui"):
        print(__doc__, file=sys.stderr)
        return 2
    file = str(Path(sys.argv[1]).resolve())
    _, many = compare(file, 1000, 10_000, 4)
    short, one = compare(file, 1, 400_000, 4)
    _, hardest = compare(file, 1, 400_000, 1)
    long, _ = compare(file, 1, 2_000_000, 4)
    growth = long.megabytes / short.megabytes
    return report(
        (f"many runs, Praat / edra = {1 / many:.1f}, at least 2", many <= 1 / 2),
        (f"one run, edra / Praat = {one:.1f}, at most 6", one <= 6),
        (f"one run at plasticity 1, edra / Praat = {hardest:.1f}, at most 6", hardest <= 6),
        (f"memory, long run / short run = {growth:.2f}, at most 1.1", growth <= 1.1),
    )


if __name__ == "__main__":
    sys.exit(main())
