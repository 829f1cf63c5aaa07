"""Time writing explicit proofs against plain `edra verify`, and checking with and without them.

Usage: python benchmarks/certificates.py
Exits with 1 if a target is missed.
"""

import json
import sys
import tempfile
from pathlib import Path

from measure import EDRA, once, report


def leave_out_proofs(source, target):
    for file in source.iterdir():
        document = json.loads(file.read_text("utf-8"))
        steps = document["steps"]
        for step in steps:
            step.pop("proof", None)
        # The terms that only proofs need come after all those that a step names.
        named = [document["statement"]]
        for step in steps:
            named += [step[key] for key in ("formula", "term", "at") if key in step]
            named += [term for _, term in step.get("mapping", [])]
        del document["terms"][max(named) + 1 :]
        (target / file.name).write_text(json.dumps(document), "utf-8")


def main():
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as bare:
        plain = once([*EDRA, "verify"])
        writing = once([*EDRA, "verify", "--certificates", full])
        checking = once([*EDRA, "check", full, "--json"])
        size = sum(file.stat().st_size for file in Path(full).iterdir())
        leave_out_proofs(Path(full), Path(bare))
        finding = once([*EDRA, "check", bare, "--json"])
    costs = {
        "verify": plain,
        "with --certificates": writing,
        "check": checking,
        "no proofs": finding,
    }
    for name, cost in costs.items():
        print(f"{name:20} {cost.seconds:6.1f} s {cost.cpu:6.1f} s of CPU {cost.megabytes:4.0f} MB")
    results = json.loads(checking.output)["certificates"]
    completed = json.loads(finding.output)["certificates"]
    left = sum(result["solver_steps"] for result in results + completed)
    slower, faster = writing.seconds / plain.seconds, checking.seconds / finding.seconds
    return report(
        (
            f"{len(results)} certificates, {size / 1e6:.1f} MB, {left} solver steps (target 0)",
            not left,
        ),
        (f"writing: {slower:.1f} × verify (target 6)", slower <= 6),
        (f"checking: {faster:.2f} × with the search (target 1)", faster <= 1),
    )


if __name__ == "__main__":
    sys.exit(main())
