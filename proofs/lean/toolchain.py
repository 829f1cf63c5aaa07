"""Running Lean's programs, and reading what they print."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from edra_core.errors import InputError

VERSION = "4.33"
TOOLCHAIN = f"leanprover/lean4:v{VERSION}.0"
_PROGRAMS = "lake", "lean"
_ADVICE = (
    f"install it with `micromamba create -p DIR -c conda-forge lean4={VERSION}` and put DIR/bin on "
    f"the PATH, or with `elan toolchain install {TOOLCHAIN}`; --write-only needs no Lean"
)
_JOBS = min(3, os.cpu_count() or 1)
"""More would pass 4 GB."""


class Ran(NamedTuple):
    succeeded: bool
    output: str


class Toolchain:
    """The Lean on the PATH. Leaving the `with` block ends whatever still runs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._running: list[subprocess.Popen[str]] = []
        kept = {name: value for name, value in os.environ.items() if name != "LEAN_PATH"}
        self._environment = kept | {"ELAN_TOOLCHAIN": TOOLCHAIN, "LAKE_ARTIFACT_CACHE": "false"}

    def __enter__(self) -> "Toolchain":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._running:
            if process.poll() is None:
                _kill(process)

    def require(self) -> None:
        for program in _PROGRAMS:
            if shutil.which(program) is None:
                raise InputError(
                    f"Lean {VERSION} is needed, and `{program}` was not found; {_ADVICE}"
                )
        found = re.search(r"Lean version (\d[\w.-]*)", self._run(["lake", "--version"]).output)
        if not (found and re.fullmatch(rf"{re.escape(VERSION)}\.\d+", found[1])):
            has = f"has Lean {found[1]}" if found else "does not give its version"
            raise InputError(
                f"Lean {VERSION} is needed, and {shutil.which('lake')} {has}; {_ADVICE}"
            )

    def build(self, module: str, built: Callable[[str], None]) -> Ran:
        """Build a module and its imports. Lake repeats the messages of one that is up to date."""

        def seen(line: str) -> None:
            if found := re.match(r". \[\d+/\d+\] \w+ (\S+)", line):
                built(found[1])

        return self._lake(["--rehash", "--no-cache", "build", f"+{module}:olean"], seen)

    def test(self, statements: Sequence[Path], seen: Callable[[str], None]) -> Ran:
        """The referee's check, of these files of statements."""
        return self._lake(["test", "--", *[file.as_posix() for file in statements]], seen)

    def _lake(self, arguments: list[str], seen: Callable[[str], None]) -> Ran:
        return self._run(["lake", "--dir", str(self._folder), "--no-ansi", *arguments], seen)

    def _run(self, command: list[str], seen: Callable[[str], None] = lambda line: None) -> Ran:
        try:
            process = subprocess.Popen(
                command,
                env=self._environment | {"LEAN_NUM_THREADS": str(_JOBS)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(f"cannot run `{command[0]}`: {error.strerror}; {_ADVICE}") from None
        self._running.append(process)
        assert process.stdout is not None
        lines = []
        with process.stdout:
            for line in process.stdout:
                lines.append(line)
                seen(line)
        return Ran(process.wait() == 0, "".join(lines))


def _kill(process: "subprocess.Popen[str]") -> None:
    """End it with its children. Windows has no groups of processes to signal."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
