"""Time 50,000 random runs of `gla` beside Praat's 50,000 resets with 88 data each.

Usage: python benchmarks/sample.py WOLOF.OTGrammar WOLOF.PairDistribution
Needs `praat_nogui` (Debian's package `praat`). Exits with 1 if a target is missed.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from measure import EDRA, once, report

RUNS, DATA, REPEATS = 50_000, 88, 3
SCRIPT = f"""\
grammar = Read from file: "grammar.txt"
pairs = Read from file: "pairs.txt"
for run to {RUNS}
    selectObject: grammar
    Reset all rankings: 0
    plusObject: pairs
    Learn: 0, "Symmetric all", 1, {DATA}, 1, 1, 0, "no", 1
endfor
"""


def main():
    if len(sys.argv) != 3 or not shutil.which("praat_nogui"):
        print(__doc__, file=sys.stderr)
        return 2
    grammar, pairs = sys.argv[1:]
    edra = [*EDRA, "run", grammar, "--winners", pairs, "--rule", "gla", "--json"]
    edra += ["--losers", "any", "--no-fixed", "--runs"]
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(grammar, Path(folder, "grammar.txt"))
        shutil.copyfile(pairs, Path(folder, "pairs.txt"))
        (script := Path(folder, "learn.praat")).write_text(SCRIPT)
        for _ in range(REPEATS):
            ours.append(once([*edra, str(RUNS)]))
            theirs.append(once(["praat_nogui", "--no-pref-files", "--run", script]))
    few, many, praat = min(ours), once([*edra, str(20 * RUNS)]), min(theirs)
    print(f"{RUNS:,} runs of gla, as whole processes; the best of {REPEATS}")
    for name, cost in (("Praat", praat), ("edra run", few), (f"{20 * RUNS:,} runs", many)):
        print(f"{name}: {cost.seconds:.2f} s ({cost.cpu:.2f} s of CPU), {cost.megabytes:.1f} MB")
    converged = json.loads(few.output)["converged_runs"]
    speed, growth = praat.seconds / few.seconds, many.megabytes / few.megabytes
    return report(
        (f"converged = {converged:,}, all {RUNS:,}", converged == RUNS),
        (f"time, Praat / edra = {speed:.1f}, at least 3", speed >= 3),
        (f"memory, 20 times the runs = {growth:.2f}, at most 1.1", growth <= 1.1),
    )


if __name__ == "__main__":
    sys.exit(main())
