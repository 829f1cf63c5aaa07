"""The `edra` command. Each module here parses one command's options and prints its result.

The modules import what is heavy inside their commands, so that no command pays for another.
"""

import atexit
import gc

from edra_core.support.failing import guarded
from proofs.cli.interrupts import stopping_on_interrupt


def main() -> None:
    """Run the command line. It is loaded under the guard, since Ctrl-C can come at start-up."""
    # Terms and data live until the process ends, so looking for garbage among them is waste.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    guarded(_run)


def _run() -> None:
    with stopping_on_interrupt():
        from proofs.cli.program import run_program

        run_program()
