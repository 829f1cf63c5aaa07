"""Reading grows linearly, and input past a limit is refused quickly under a cap of 1 GB.

Usage: python benchmarks/formats.py [PYTHON], where PYTHON has an earlier release to compare with.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

READ = """
import resource, sys, time
began = time.process_time()  # With the imports: a release may put some off until the first file.
from edra_core import InputError
from edra_core.formats import read_data
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
try:
    outcome = len(read_data(sys.argv[1]).matrix)
except InputError as error:
    outcome = "refused" if "limit" in str(error) else error
print(time.process_time() - began, outcome)
"""


def names(n):
    return ",".join(f"C{k}" for k in range(n))


def marks(separator):
    return separator.join(random.choices("0001", k=20))


def tableaux(rows, repeat):
    yield f"Input,Output,Frequency,{names(20)}\n"
    for i in range(rows):
        name = f"in{i // 4}" if repeat or i % 4 == 0 else ""
        yield f"{name},out{i},{int(i % 4 == 0)},{marks(',')}\n"


def praat(rows):
    yield '"ooTextFile" "Collection" 2 "OTGrammar" "g" 20 ' + '"C" 1 1 ' * 20 + f"0 {rows // 4}\n"
    for i in range(rows // 4):
        yield f'"in{i}" 4\n' + "".join(f'"out{k}" {marks(" ")}\n' for k in range(4))
    yield f'"PairDistribution" "d" {rows // 4}\n'
    yield from (f'"in{i}" "out0" 1\n' for i in range(rows // 4))


def ercs(rows, head, separator):
    yield head
    yield from (separator.join(random.choices("WLeee", k=20)) + "\n" for _ in range(rows))


KINDS = {
    "OTSoft": lambda rows: tableaux(rows, repeat=False),
    "data frame": lambda rows: tableaux(rows, repeat=True),
    "Praat": lambda rows: praat(rows // 4),
    "ERC lines": lambda rows: ercs(rows, "", ""),
    "ERC table": lambda rows: ercs(rows, names(20) + "\n", ","),
}
PAST = {
    "cells, short rows": lambda: [f",,,{names(5000)}\nx,a,1\n", *[",b,,1\n"] * 200_000],
    "cells, no losers": lambda: [f",,,{names(5000)}\n", *["x,a,1\ny,a,1\n"] * 100_000],
    "cells, ERC lines": lambda: ["WL" * 2500 + "\n"] * 20_001,
    "cells, ERC table": lambda: [names(5000) + "\n", *["W,L\n"] * 200_000],
    "cells, Praat": lambda: ['"ooTextFile" "OTGrammar" 5000 ', '"C" 1 1 ' * 5000, '0 1 "x" 20002'],
    "size": lambda: ["W" * 2**20] * 257,
    "lines": lambda: ["WL\n" * 2_000_001],
    "line length": lambda: ["W" * 2**20] * 250,
    "columns": lambda: ["W," * 400_000 + "\n"] * 250,
    "constraints": lambda: [f",,,{names(19_000)}\n", *["x,a,1" + ",1" * 19_000 + "\n"] * 300],
}


def read(python, path, repeats=3):
    """The least CPU time, and the number of ERCs or the refusal."""
    command = [python, "-c", READ, path]
    runs = [subprocess.check_output(command, cwd=path.parent, text=True) for _ in range(repeats)]
    return min(float(run.split()[0]) for run in runs), runs[0].split(maxsplit=1)[1].strip()


def main(path, earlier):
    def write(parts):
        with path.open("w") as file:
            file.writelines(parts)

    random.seed(0)
    ok = True
    for name, kind in KINDS.items():
        write(kind(5_000))
        small, _ = read(sys.executable, path)
        write(kind(40_000))
        large, count = read(sys.executable, path)
        line = f"{name}: {count} ERCs in {large:.2f} s, {large / small:.1f} times an eighth of them"
        ok &= large / small <= 12 and count.isdecimal()
        if earlier:
            turns = [[read(one, path, 1)[0] for one in (sys.executable, earlier)] for _ in range(3)]
            ratio = sum(now for now, _ in turns) / sum(then for _, then in turns)
            line, ok = f"{line}, {ratio:.2f} times the earlier release", ok and ratio <= 1.2
        print(line, flush=True)

    write([f",,,{names(5000)}\nx,a,1\n", *[",b,,1\n"] * 19_999])
    unit, count = read(sys.executable, path, 1)
    print(f"At the limit on cells: {count} ERCs in {unit:.1f} s")
    for name, parts in PAST.items():
        write(parts())
        seconds, outcome = read(sys.executable, path, 1)
        print(f"Past the limit on {name}: {outcome} in {seconds / unit:.2f} of that", flush=True)
        ok &= outcome == "refused" and seconds <= unit
    return 0 if ok else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder) / "data", next(iter(sys.argv[1:]), None)))
