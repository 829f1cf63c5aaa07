"""Time the suite's report against a full verification, and weigh it.

Usage: python benchmarks/report.py
Exits with 1 if it takes over 3 times as long as `edra verify --hypotheses`, or has 3 MB or more.
"""

import sys
import tempfile
from pathlib import Path

from measure import EDRA, once

MAX_RATIO, MAX_MEGABYTES, REPEATS = 3, 3, 3


def main():
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        commands = (["report", "--out", page], ["verify", "--hypotheses"], ["verify"])
        # In turn, so that a busy spell on the machine slows all three alike.
        rounds = [[once([*EDRA, *words]).seconds for words in commands] for _ in range(REPEATS)]
        report, full, plain = map(min, zip(*rounds, strict=True))
        megabytes = page.stat().st_size / 1e6
    slow, large = report > MAX_RATIO * full, megabytes >= MAX_MEGABYTES
    print(f"edra report               {report:5.1f} s  {megabytes:.2f} MB{'  MISSED' * large}")
    print(f"edra verify --hypotheses  {full:5.1f} s  ratio {report / full:.2f}{'  MISSED' * slow}")
    print(f"edra verify               {plain:5.1f} s  ratio {report / plain:.2f}")
    return int(slow or large)


if __name__ == "__main__":
    sys.exit(main())
