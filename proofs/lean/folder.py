"""The project's folder, in which only edra's own files are replaced or removed."""

import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from edra_core.errors import InputError
from edra_core.support.files import Kind, Output, check_outputs, is_ours, remove, write
from edra_core.support.outputs import shape
from proofs.lean.toolchain import TOOLCHAIN

_TOOLCHAIN = Kind("name of a toolchain", shape=shape(r"leanprover/lean4:v[\d.]+\n"))
_OLD_LAKEFILE = Kind("lakefile", shape=lambda text: text.startswith("# Written by `edra lean`. "))
_OLD_MODULES = {
    "Words": "/-!\n# The words of the statements",
    r"Definitions|Statements\.\w+": r"import \w+\n\nnoncomputable section\nnamespace Statement\n",
    r"Proofs\.(Lemmas|Load|Shared|Part\d)|Theorems|Unproved": "",
}
"""Before 0.3 no file had a seal. Its name was in `lakefile.toml`, and it began like this."""


def path_of(module: str) -> Path:
    return Path(*module.split(".")).with_suffix(".lean")


def library_text(module: str) -> str:
    return files(__package__).joinpath("library", *path_of(module).parts).read_text("utf-8")


def _holds_files(path: Path) -> bool:
    return path.exists() and any(not file.name.startswith(".") for file in path.iterdir())


class Folder:
    def __init__(self, path: Path, *, force: bool) -> None:
        """Refuse a folder that holds something, and no project of ours."""
        self.path, self._force = path, force
        self._roots: list[str] = []
        try:
            if is_ours(old := path / "lakefile.toml", _OLD_LAKEFILE):
                self._roots = re.findall(r'"([\w.]+)"', old.read_text("utf-8"))
            elif not (force or (path / "Compare.lean").exists()) and _holds_files(path):
                raise InputError(
                    f"{path} holds files that `edra lean` did not write; give a new folder, "
                    "or write among them with --force"
                )
        except OSError as error:
            raise InputError(
                f"cannot write {path}: {error.strerror}; choose another path"
            ) from None
        self._require(["Compare", "lakefile", "Theorems"])

    def write(self, sources: Mapping[str, str]) -> None:
        """Nothing is written unless all can be. `Compare.lean` is first, and marks the folder."""
        sources = {name: library_text(name) for name in ("Compare", "lakefile")} | dict(sources)
        self._require(list(sources))
        for module, text in sources.items():
            write(self.path / path_of(module), self._kind(module), text, force=self._force)
        write(self.path / "lean-toolchain", _TOOLCHAIN, TOOLCHAIN + "\n", force=self._force)
        for pattern in ("*", "Statements/*", "Proofs/*"):
            for file in self.path.glob(f"{pattern}.lean"):
                module = ".".join(file.relative_to(self.path).with_suffix("").parts)
                if module not in sources:
                    remove(file, self._kind(module))
        remove(self.path / "lakefile.toml", _OLD_LAKEFILE)

    def _require(self, modules: list[str]) -> None:
        outputs = [Output("--out", self.path / path_of(m), self._kind(m)) for m in modules]
        outputs.append(Output("--out", self.path / "lean-toolchain", _TOOLCHAIN))
        check_outputs(outputs, force=self._force)

    def _kind(self, module: str) -> Kind:
        """The name is part of the seal, so a user's copy under another name is theirs."""
        kind = Kind(f"Lean module {module}", comment="-- {}")
        for name, opening in _OLD_MODULES.items() if module in self._roots else ():
            if re.fullmatch(name, module):
                return kind._replace(shape=re.compile(opening).match)
        return kind
