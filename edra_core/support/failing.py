"""How a program ends when it fails. Python would exit with 1, which is the code of a finding."""

import errno
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress

from edra_core.errors import EdraError

BAD_INPUT, FAULT, PIPE_CLOSED = 2, 70, 141

# Controls but the line feed, surrogates, and what breaks a line or turns its direction.
_CONTROL = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    """Spell out the control characters in a user's text, so that a terminal does not obey them."""
    return re.sub(_CONTROL, lambda control: ascii(control[0])[1:-1], text)


def emit(line: str = "") -> None:
    """Write to standard output. A reader that has left, as `head` does, is no finding."""
    try:
        print(line, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exit would retry.
        if isinstance(error, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        raise EdraError(f"cannot write the output: {error.strerror}; send it elsewhere") from None


def guarded(program: Callable[[], object]) -> None:
    """Bad input, or too little memory, gets one message and exit code 2, and a crash gets 70."""
    try:
        program()
        return
    except (SystemExit, KeyboardInterrupt):
        raise
    except EdraError as error:
        code, message = BAD_INPUT, str(error)
    except BaseException as error:
        if _lacks_memory(error):
            code, message = BAD_INPUT, "there is not enough memory; allow more, or give less data"
        else:
            code, message = FAULT, _fault(error)
    # Only here, with the exception gone, is the memory that its frames held free again.
    with suppress(OSError):
        print(f"edra: {printable(message)}", file=sys.stderr)
    sys.exit(code)


def _lacks_memory(error: BaseException) -> bool:
    """Python, the system, the loader of libraries and the solvers each say so in their own way."""
    words = "out of memory|bad_alloc|failed to map segment|can't start new thread"
    return (
        isinstance(error, MemoryError)
        or getattr(error, "errno", None) == errno.ENOMEM
        or bool(re.search(words, str(error)))
    )


def _fault(error: BaseException) -> str:
    import traceback

    if sys.flags.dev_mode:
        traceback.print_exception(error)
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    return (
        "this is a fault of edra, and no verdict on your input: "
        f"{type(error).__name__}: {str(error)[:300]} ({frame.f_globals.get('__name__')}, line "
        f"{line}). To report it, run again with PYTHONDEVMODE=1"
    )
