"""The Lake project: its modules, what each imports, and its files."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from edra_core.errors import InputError
from edra_core.support.files import Kind, remove, whole_file
from proofs.lean.claims import Claim
from proofs.lean.derivation import Theorem
from proofs.lean.names import comment
from proofs.lean.statements import statement_files
from proofs.lean.toolchain import TOOLCHAIN

_MARK = (
    "# Written by `edra lean`. Its next run replaces the statements and the proofs in this folder."
)
_FILE = Kind("file of a Lean project", shape=bool)
_LEMMAS = "Plain", "Packed", "Sums", "Typed", "Computed"
"""Each rests on those before it. They are joined, since each module costs a second."""
_PART = 400_000
"""About how many characters of proofs are worth a Lean process of their own."""
_PARTS = 4
_POINT = 150
"""How many characters of proofs take as long to check as one point of a model."""

_THEOREMS = """\
/-!
# The theorems

The type of each is a statement in `Statements/`. What it is proved from needs no reading, if
`lake build` succeeds and prints no axiom but `propext`, `Classical.choice` and `Quot.sound`.
-/"""


@dataclass(frozen=True, slots=True)
class Project:
    sources: Mapping[str, str]
    """The text of each module."""
    owners: Mapping[str, Sequence[Claim]]
    """For a module that only some claims have a part in, those claims."""

    def imported(self, module: str) -> list[str]:
        """The module, and each of ours that it rests on."""
        found = [module]
        for each in found:
            header = self.sources[each].partition("\n\n")[0]
            names = re.findall(r"^import (\S+)$", header, re.MULTILINE)
            found += [name for name in names if name in self.sources and name not in found]
        return found


def path_of(module: str) -> Path:
    return Path(*module.split(".")).with_suffix(".lean")


def library() -> Project:
    """The modules that are the same in every project."""

    def text(module: str) -> str:
        return files(__package__).joinpath("library", *path_of(module).parts).read_text("utf-8")

    lemmas = _source(["Words"], "\n".join(text(f"Proofs.{name}") for name in _LEMMAS))
    return Project(
        {"Words": text("Words"), "Proofs.Lemmas": lemmas, "Proofs.Load": text("Proofs.Load")}, {}
    )


def project(claims: Sequence[Claim]) -> Project:
    sources = dict(library().sources)
    sources |= {module: _source(*file) for module, file in statement_files(claims).items()}
    owners: dict[str, list[Claim]] = {}
    for claim in claims:
        owners.setdefault(f"Statements.{claim.module}", []).append(claim)

    parts = _parts(claims)
    needed = [_needed(theorem for _, theorem in part) for part in parts]
    shared = [each for each, uses in Counter(t for n in needed for t in n).items() if uses > 1]
    base = ["Proofs.Load", "Proofs.Lemmas"]
    if shared:
        sources["Proofs.Shared"], base = _source(base, _loaded(shared)), ["Proofs.Shared"]
    modules = [f"Proofs.Part{k}" for k, _ in enumerate(parts, 1)]
    for module, part, theorems in zip(modules, parts, needed, strict=True):
        owners[module] = list(dict.fromkeys(claim for claim, _ in part))
        stated = sorted({f"Statements.{claim.module}" for claim in owners[module]})
        own = [theorem for theorem in theorems if theorem not in shared]
        sources[module] = _source([*base, *stated], _loaded(own))

    names = [name for claim in claims if not claim.failure for name in claim.stated]
    listed = [
        f"theorem Theorem.{n} : Statement.{n} := Proof.{n}\n#print axioms Theorem.{n}"
        for n in names
    ]
    sources["Theorems"] = _source(modules, "\n\n".join([_THEOREMS, *listed]))
    if unproved := [_unproved(claim.name, claim.failure[1]) for claim in claims if claim.failure]:
        sources["Unproved"] = "\n\n".join(unproved) + "\n"
    return Project(sources, owners)


def _source(imports: Sequence[str], text: str) -> str:
    return "".join(f"import {module}\n" for module in imports) + f"\n{text}\n"


def _unproved(name: str, reason: str) -> str:
    """So that `lake build` fails, and names the claim."""
    return "\n".join([*comment(reason), f'example : False := by fail "{name} is not proved"'])


def _needed(roots: Iterable[Theorem]) -> dict[Theorem, None]:
    """The theorems and all that they use, each after what it uses."""
    found: dict[Theorem, None] = {}
    pending = list(roots)[::-1]
    while pending:
        if waiting := [each for each in pending[-1].uses if each not in found]:
            pending += waiting[::-1]
        else:
            found[pending.pop()] = None
    return found


def _parts(claims: Sequence[Claim]) -> list[list[tuple[Claim, Theorem]]]:
    """The conclusions in runs of about equal work. Neighbours tend to share their steps."""
    work: list[tuple[Claim, Theorem, int]] = []
    counted: set[Theorem] = set()
    for claim in claims:
        for theorem in claim.conclusions:
            new = _needed([theorem]).keys() - counted
            counted |= new
            points = 0 if theorem.uses else sum(map(len, claim.model.values()))
            work.append((claim, theorem, sum(len(each.graph) for each in new) + _POINT * points))
    total = sum(size for *_, size in work)
    count, before = min(_PARTS, 1 + total // _PART), 0
    parts: dict[int, list[tuple[Claim, Theorem]]] = {}
    for claim, theorem, size in work:
        parts.setdefault((before + size // 2) * count // total, []).append((claim, theorem))
        before += size
    return list(parts.values())


def _loaded(theorems: Iterable[Theorem]) -> str:
    return "\n\n".join(
        f'#load {each.name} [{", ".join(used.name for used in each.uses)}] "{each.graph}"'
        for each in theorems
    )


def require_own(folder: Path) -> None:
    """Refuse a folder that holds anything but a project that `edra lean` wrote."""
    try:
        if folder.exists() and any(not file.name.startswith(".") for file in folder.iterdir()):
            lakefile = folder / "lakefile.toml"
            if not (lakefile.is_file() and lakefile.read_bytes().startswith(_MARK.encode())):
                raise InputError(
                    f"{folder} holds files that `edra lean` did not write; give a new folder"
                )
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}; choose another path") from None


def write(project: Project, folder: Path) -> None:
    """The lakefile comes first, since it marks the folder as ours."""
    roots = ", ".join(f'"{module}"' for module in project.sources)
    texts = {Path("lakefile.toml"): _MARK + _LAKEFILE.format(roots=roots)}
    texts |= {Path("lean-toolchain"): TOOLCHAIN + "\n"}
    texts |= {path_of(module): text for module, text in project.sources.items()}
    for path, text in texts.items():
        with whole_file(folder / path, _FILE) as stream:
            stream.write(text)
    for pattern in ("Definitions", "Theorems", "Unproved", "Statements/*", "Proofs/*"):
        for file in folder.glob(f"{pattern}.lean"):
            if file.relative_to(folder) not in texts:
                remove(file, _FILE)


_LAKEFILE = """
name = "edra"
defaultTargets = ["Claims"]

[[lean_lib]]
name = "Claims"
roots = [{roots}]
moreLeanArgs = ["--memory=3500"]

[lean_lib.leanOptions]
autoImplicit = false
linter.unusedVariables = false
maxRecDepth = 100000
maxHeartbeats = 2000000
"""
