"""Ctrl-C stops a command quietly, wherever it lands."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from proofs.cli.output import Exit


@contextmanager
def stopping_on_interrupt() -> Iterator[None]:
    """Z3's bindings can lose a `KeyboardInterrupt` in a finaliser, or wrap it in another error."""
    pressed = threading.Event()

    def press(number: int, frame: FrameType | None) -> None:
        pressed.set()
        raise KeyboardInterrupt

    def again(lost: "sys.UnraisableHookArgs") -> None:
        if lost.exc_type is KeyboardInterrupt:
            timer = threading.Timer(0.01, _thread.interrupt_main)
            timer.daemon = True
            timer.start()
        else:
            hook(lost)

    handler = signal.signal(signal.SIGINT, press)
    hook, sys.unraisablehook = sys.unraisablehook, again
    try:
        yield
    finally:
        sys.unraisablehook = hook
        signal.signal(signal.SIGINT, handler)
        if pressed.is_set():
            sys.exit(Exit.INTERRUPTED.value)
