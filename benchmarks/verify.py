"""Time `edra verify` against importing z3 and sympy, and `edra check` against `edra verify`.

Usage: python benchmarks/verify.py
Exits with 1 if a target is missed.
"""

import sys
import tempfile

from measure import EDRA, best_of, once

CORE = [
    "consistency",
    "stratified",
    "fact-6",
    "pater.unique-ranking",
    "pater.inequalities",
    "pater.infeasible",
    "fact-2",
    "theorem-1",
    "theorem-2",
    "algebra",
]
MAX_MEGABYTES = 300


def main():
    with tempfile.TemporaryDirectory() as folder:
        imports = best_of([sys.executable, "-c", "import z3, sympy"])
        once([*EDRA, "verify", "--certificates", folder])
        whole = best_of([*EDRA, "verify"])
        rows = [
            ("verify, the core claims", best_of([*EDRA, "verify", *CORE]), imports, 10),
            ("verify", whole, imports, 20),
            ("verify fact-6", best_of([*EDRA, "verify", "fact-6"]), imports, 10),
            ("check", best_of([*EDRA, "check", folder]), whole, 2),
        ]
    print(f"import z3, sympy: {imports.seconds:.2f} s")
    missed = False
    for name, cost, base, most in rows:
        ratio, against = cost.seconds / base.seconds, "the imports" if base is imports else "verify"
        missed |= ratio > most or cost.megabytes > MAX_MEGABYTES
        print(
            f"{name:24} {cost.seconds:5.2f} s {cost.megabytes:4.0f} MB  "
            f"{ratio:4.1f} × {against} (target {most})"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
