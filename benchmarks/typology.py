"""Time `edra typology` on random tableaux, beside a plain search that ranks from the top.

Usage: python benchmarks/typology.py
Exits with 1 if about 15,000 languages take over half the plain search's time, if ten times the
languages take over 15 times as long, or if 100,000 take over 1 GB. Each run is a whole process, and
edra's writes all the JSON.
"""

import re
import sys
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from measure import EDRA, once, report

CANDIDATES, CONSTRAINTS = 6, 12
SMALL, LARGE = 16, 40


def marks(inputs):
    source = Random(1)
    return [
        [[source.choice([0, 0, 1, 2]) for _ in range(CONSTRAINTS)] for _ in range(CANDIDATES)]
        for _ in range(inputs)
    ]


def plain(inputs):
    """Place each constraint that decides something next, and remember each set of survivors."""
    tableaux = marks(inputs)

    @cache
    def languages(alive):
        found = set()
        for k in range(CONSTRAINTS):
            survivors = []
            for rows, left in zip(tableaux, alive, strict=True):
                least = min(rows[c][k] for c in left)
                survivors.append(tuple(c for c in left if rows[c][k] == least))
            if tuple(survivors) != alive:
                found |= languages(tuple(survivors))
        return found or {alive}

    return len(languages((tuple(range(CANDIDATES)),) * inputs))


def edra(folder, inputs, *options):
    lines = ["\t\t\t" + "\t".join(f"C{k + 1}" for k in range(CONSTRAINTS))]
    for j, rows in enumerate(marks(inputs)):
        for c, row in enumerate(rows):
            lines.append("\t".join([f"/i{j}/" * (c == 0), f"o{c}", "", *map(str, row)]))
    (path := Path(folder, f"{inputs}.txt")).write_text("\n".join(lines))
    cost = once([*EDRA, "typology", path, "--json", *options])
    count = int(re.search(rb'"languages": (\d+)', cost.output)[1])
    print(f"{inputs} inputs {' '.join(options[:2])}: {count:,} languages, ", end="")
    print(f"{cost.cpu:.1f} s, {cost.megabytes:.0f} MB")
    return count, cost._replace(output=b"")


def main():
    with tempfile.TemporaryDirectory() as folder:
        (few, small), (many, large) = edra(folder, SMALL), edra(folder, LARGE)
        edra(folder, SMALL, "--model", "ot", "--certificates", folder)
        edra(folder, 6, "--model", "hg")
    other = once([sys.executable, __file__, "plain"])
    share, growth = small.cpu / other.cpu, large.cpu / small.cpu * 10 * few / many
    return report(
        (f"the plain search finds {int(other.output):,} languages", int(other.output) == few),
        (f"edra takes {share:.2f} of its {other.cpu:.1f} s", share <= 0.5),
        (f"ten times the languages take {growth:.1f} times as long", growth <= 15),
        (f"{many:,} take {large.megabytes:.0f} MB", many >= 100_000 and large.megabytes <= 1024),
    )


if __name__ == "__main__":
    sys.exit(print(plain(SMALL)) if sys.argv[1:] else main())
