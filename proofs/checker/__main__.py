"""`python -m proofs.checker`: `edra check` for one who has installed no other package."""

import argparse
import gc
import io
import json
import signal
import sys
from pathlib import Path

from edra_core.support.failing import emit, guarded
from proofs.checker import check, output


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m proofs.checker",
        description="Check certificates with Python's standard library alone.",
        epilog="Exit codes: 0 all valid, 1 one is invalid, 2 bad input, 3 undecided, 70 a crash.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("path", metavar="PATH", type=Path, help="a certificate, or a folder of them")
    add("--lock", metavar="FILE", action="append", help="require each claim to be as locked")
    add("--complete", action="store_true", help="require a certificate for each locked claim")
    add("--json", action="store_true", help="write one JSON object")
    given = parser.parse_args()
    lock, *more = given.lock or [None]
    if more:
        parser.error("--lock is given twice; give it once, and run again for another")
    if given.complete and lock is None:
        parser.error("--complete goes with --lock; add that, or leave --complete out")
    report = check(given.path, lock=lock)
    if given.json:
        emit(json.dumps({"schema": 1, **output.fields(report, given.complete, None)}, indent=1))
    else:
        emit("\n".join(output.lines(report, lock is not None, None)))
    sys.exit(output.exit_code(report, given.complete))


if __name__ == "__main__":
    # Nothing is written but the output, so Ctrl-C or a closed pipe may end the process at once.
    for name in {"SIGINT", "SIGPIPE"} & set(signal.Signals.__members__):
        signal.signal(signal.Signals[name], signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    gc.set_threshold(100_000)  # Terms live to the end, so looking for garbage among them is waste.
    guarded(main)
