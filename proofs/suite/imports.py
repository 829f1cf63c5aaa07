"""Running a user's file as if in a fresh Python.

Python runs a module once, and its claims are made only then. So while the file runs, the user's
modules that were imported before are out of sight, and those that it imports are read from their
source. Afterwards the caller has its own modules back.
"""

import importlib
import linecache
import re
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, final

from edra_core import EdraError, InputError
from proofs.language.messages import NO_ROOT
from proofs.verdict.claim import Claim, claim

_OURS = ("proofs", "edra_core")
_KEPT = {*_OURS, "__main__", "z3", "sympy", "mpmath"}
"""The prover goes on using these while a user's code runs, wherever they lie."""
_STANDARD = sysconfig.get_path("stdlib")


@final
class Script:
    """A user's file, with the copies of their modules that it has imported."""

    def __init__(self, path: Path) -> None:
        self.path, self.module = path, ModuleType("edra_user_claims")
        self.module.__file__ = str(path)
        self._folder = path.absolute().parent
        self._modules = {self.module.__name__: self.module}

    @property
    def files(self) -> set[str]:
        """Its own, and those of the user's modules that it has imported."""
        return {file for x in self._modules.values() if (file := getattr(x, "__file__", None))}

    def loading(self) -> AbstractContextManager[None]:
        """For its first run, in which a neighbour hides a library of the same name."""
        importlib.invalidate_caches()
        linecache.checkcache()
        files = [
            *self._folder.glob("*.py"),
            *(x.parent for x in self._folder.glob("*/__init__.py")),
        ]
        neighbours = {x.stem for x in files} - {self.path.stem, *sys.builtin_module_names}
        return self.running(neighbours)

    @contextmanager
    def running(self, neighbours: Iterable[str] = ()) -> Iterator[None]:
        """Let its code import its neighbours and print, and turn its faults into messages."""
        names = {*neighbours, *self._modules}
        hidden = _take_modules(names)
        sys.modules.update(self._modules)
        sys.path.insert(0, str(self._folder))
        sys.meta_path.insert(0, _Finder)
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            raise self._refusal(error) from None
        finally:
            sys.meta_path.remove(_Finder)
            sys.path[:] = _without(sys.path, str(self._folder))
            self._modules = _take_modules(names)
            sys.modules.update(hidden)

    def _refusal(self, error: BaseException) -> InputError:
        """It names the last line that was reached in the file, and in each module of the user's."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = {
            file: line
            for frame, line in frames
            if (file := frame.f_code.co_filename) == str(self.path)
            or isinstance(frame.f_globals.get("__loader__"), _FromSource)
        }
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            lines[error.filename] = error.lineno
        place = ": ".join(f"{file}, line {line}" for file, line in lines.items()) or str(self.path)
        kind = "" if isinstance(error, EdraError) else f"{type(error).__name__}: "
        missing = isinstance(error, NameError | ImportError | AttributeError)
        root = missing and re.search(r"'(sqrt|log|log2|log10|ln|exp)'", str(error))
        return InputError(f"{place}: {NO_ROOT}" if root else f"{place}: {kind}{error}")


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    """Remove from `sys.modules` the packages of these names, and each that may make claims.

    That is any plain Python that is not installed, or that holds a name of ours or such a module.
    """
    packages: dict[str, dict[str, ModuleType]] = {}
    for name, module in list(sys.modules.items()):
        packages.setdefault(name.partition(".")[0], {})[name] = module
    ours = [module for package in _OURS for module in packages[package].values()]
    taken = (names & packages.keys()) - _KEPT
    holdings = {}
    for package in packages.keys() - taken - _KEPT - sys.stdlib_module_names:
        spaces = [vars(x) for x in packages[package].values() if isinstance(x, ModuleType)]
        files = [file for space in spaces if isinstance(file := space.get("__file__"), str)]
        if any(file.endswith(tuple(EXTENSION_SUFFIXES)) for file in files):
            continue  # Compiled code cannot be loaded twice.
        is_folder = not files and any("__path__" in space for space in spaces)
        if is_folder or not all(map(_is_installed, files)):
            taken.add(package)
        else:
            values = [value for space in spaces for value in list(space.values())]
            holdings[package] = {*map(id, values), *map(id, map(type, values))}
    marks = set(map(id, [Claim, claim, *ours]))
    while more := {package for package, ids in holdings.items() if ids & marks} - taken:
        taken |= more
        marks |= {id(module) for package in more for module in packages[package].values()}
    return {name: sys.modules.pop(name) for package in taken for name in packages[package]}


def _without(folders: list[str], folder: str) -> list[str]:
    """Less its first mention only, as the caller may have it too."""
    first = folders.index(folder) if folder in folders else len(folders)
    return folders[:first] + folders[first + 1 :]


def _is_installed(file: str) -> bool:
    return "site-packages" in file or "dist-packages" in file or file.startswith(_STANDARD)


class _FromSource(SourceFileLoader):
    """Cached bytecode misses an edit that keeps a file's size, if made within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    @staticmethod
    def find_spec(name: str, *where: Any) -> ModuleSpec | None:
        others = (x for x in sys.meta_path if x is not _Finder and hasattr(x, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, *where) for finder in others)), None)
        if (
            spec
            and type(spec.loader) is SourceFileLoader
            and name.partition(".")[0] not in _KEPT
            and not _is_installed(spec.loader.path)
        ):
            spec.loader = _FromSource(name, spec.loader.path)
        return spec
