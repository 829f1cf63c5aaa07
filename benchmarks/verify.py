"""Time `edra verify` against importing z3 and sympy, and a failing step against a finished proof.

Usage: python benchmarks/verify.py
Exits with 1 if a target is missed.
"""

import json
import sys
import tempfile
from pathlib import Path

from measure import EDRA, best_of, once, report

ROOT = Path(__file__).parents[1]
FIRST_LOCK = ROOT / "tests/stored/version-1-suite/claims.lock"
IMPORTS = [sys.executable, "-c", "import z3, sympy"]
MAX_MEGABYTES = 300
SLIPS = {
    "a false step": ("p(t) * w(t)) >= 1", "p(t) * w(t)) <= 1"),
    "a true step that cites too little": ("by=[half, ", "by=["),
    "a conclusion that cites too little": ("by=[falls, ", "by=["),
}


def failing_steps():
    source = (ROOT / "examples/my_claims.py").read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        command = [*EDRA, "verify", "half.bound", "--claims", file := Path(folder, "mine.py")]
        file.write_text(source, "utf-8")
        finished = best_of(command)
        for name, (old, new) in SLIPS.items():
            file.write_text(source.replace(old, new), "utf-8")
            ratio = best_of(command, expect=3).seconds / finished.seconds
            yield f"{name}: {ratio:.1f} × the finished proof (target 5)", ratio <= 5


def main():
    first = json.loads(FIRST_LOCK.read_text("utf-8"))["claims"]
    targets = []
    for name, command, most in (
        (f"the first {len(first)} claims", [*EDRA, "verify", *first], 8),
        ("the whole suite", [*EDRA, "verify"], 12),
        ("fact-6 alone", [*EDRA, "verify", "fact-6"], 10),
    ):
        turns = [(once(IMPORTS), once(command)) for _ in range(5)]  # In turn, as a host drifts.
        imports, cost = map(min, zip(*turns, strict=True))
        ratio = cost.seconds / imports.seconds
        text = f"{name}: {cost.seconds:.2f} s, {cost.cpu:.2f} s of CPU, {cost.megabytes:.0f} MB, "
        text += f"{ratio:.1f} × the imports' {imports.seconds:.2f} s (target {most})"
        targets.append((text, ratio <= most and cost.megabytes <= MAX_MEGABYTES))
    return report(*targets, *failing_steps())


if __name__ == "__main__":
    sys.exit(main())
