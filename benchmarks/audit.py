"""Time `edra audit --rule calibrated --budget 0` on 10,000 and 100,000 ERCs over 200 constraints.

Usage: python benchmarks/audit.py
Exits with 1 if ten times the data take over 12 times as long, or 500 MB, or get a wrong answer.
"""

import sys
import tempfile
from pathlib import Path
from random import Random

from measure import EDRA, best_of

N, SMALL, LARGE, REPEATS = 200, 10_000, 100_000, 3
MAX_RATIO, MAX_MEGABYTES = 12, 500


def write_data(path, size, marks, consistent):
    """Rows with this many marks that C1 ≫ C2 ≫ … satisfies; a chain makes that the only ranking."""
    source = Random(size)
    with path.open("w") as stream:
        for i in range(size):
            columns = [i, i + 1] if i < N - 1 else sorted(source.sample(range(N), marks))
            letters = ["W", "L", *source.choices("WL", k=len(columns) - 2)]
            if not consistent and i == size - 1:
                columns, letters = [0, N - 1], "LW"
            row = ["e"] * N
            for k, letter in zip(columns, letters, strict=True):
                row[k] = letter
            print("".join(row), file=stream)


def edra_audit(path, consistent):
    """The exit code says whether the data were found consistent."""
    options = ["--rule", "calibrated", "--budget", "0", "--json"]
    return best_of([*EDRA, "audit", path, *options], repeats=REPEATS, expect=int(not consistent))


def main():
    missed = False
    print("marks a row  data          10,000 ERCs  100,000 ERCs  ratio  peak memory")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ercs.txt")
        for marks in (10, N):
            for consistent in (True, False):
                costs = []
                for size in (SMALL, LARGE):
                    write_data(path, size, marks, consistent)
                    costs.append(edra_audit(path, consistent))
                small, large = costs
                ratio = large.seconds / small.seconds
                met = ratio <= MAX_RATIO and large.megabytes < MAX_MEGABYTES
                missed |= not met
                print(
                    f"{marks:<11}  {'consistent' if consistent else 'inconsistent':<12}  "
                    f"{small.seconds:9.2f} s  {large.seconds:10.2f} s  {ratio:5.1f}  "
                    f"{large.megabytes:8.0f} MB{'' if met else '  MISSED'}"
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
