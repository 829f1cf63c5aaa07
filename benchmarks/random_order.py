"""Time `edra run --order random` on 1,000, 10,000 and 100,000 ERCs, and many runs beside one.

Usage: python benchmarks/random_order.py
Exits with 1 if ten times the rows take over ten times as long, or if N runs take
longer than N single ones.
"""

import json
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from random import Random

from measure import EDRA, once, report

SIZES = (1000, 10_000, 100_000)
SHAPES = ((30, 5), (200, 10), (60, 60))  # Constraints, and marks a row.


def write_data(path, size, n, marks):
    """Rows that C1 ≫ C2 ≫ … satisfies. A chain makes that the only ranking, and its errors rare."""
    source = Random(size)
    with path.open("w") as stream:
        for i in range(size):
            columns = [i, i + 1] if i < n - 1 else sorted(source.sample(range(n), marks))
            letters = dict(zip(columns, ["W", "L", *source.choices("WL", k=marks)], strict=False))
            print("".join(letters.get(k, "e") for k in range(n)), file=stream)


def write_dense(path, n):
    """As many rows, each with a first W and then Ws, Ls and es at random."""
    source = Random(1)
    tops = (source.randrange(n - 1) for _ in range(n))
    rows = ("e" * top + "W" + "".join(source.choices("WLe", k=n - top - 1)) for top in tops)
    path.write_text("\n".join(rows))


def many_runs(path):
    write_dense(path, 200)
    for rule in ("calibrated", "demotion"):
        command = [*EDRA, "run", path, "--rule", rule, "--order", "random", "--json"]
        one = once(command).seconds
        for runs in (10, 100):
            ratio = once([*command, "--runs", str(runs)]).seconds / one
            yield f"200 dense ERCs, {rule}: {runs} runs = {ratio:.1f} single ones", ratio <= runs


def main():
    targets = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ercs.txt")
        for n, marks in SHAPES:
            costs = []
            for size in SIZES:
                write_data(path, size, n, marks)
                costs.append(cost := once([*EDRA, "run", path, "--order", "random", "--json"]))
                print(
                    f"{n} constraints, {marks} marks, {size:,} ERCs: {cost.seconds:.2f} s "
                    f"({cost.cpu:.2f} s of CPU), {json.loads(cost.output)['errors']:,} errors"
                )
            ratio = max(large.seconds / small.seconds for small, large in pairwise(costs))
            text = f"{n} constraints, {marks} marks: ten times the rows = {ratio:.1f}, at most 10"
            targets.append((text, ratio <= 10))
        targets += many_runs(path)
    return report(*targets)


if __name__ == "__main__":
    sys.exit(main())
