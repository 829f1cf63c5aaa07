"""The Lake project: its modules, what each imports, and its files."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from proofs.lean.claims import Claim
from proofs.lean.data.sheet import Sheet
from proofs.lean.derivation import Theorem
from proofs.lean.folder import library_text
from proofs.lean.names import doc_comment
from proofs.lean.statements import statement_files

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

The type of each is a statement in `Statements/`. `lake test` confirms that, so neither this file
nor what it imports needs reading.
-/"""

_ON_DATA = """\
-- `Compare.lean` gives each of these to the kernel, so the build need not do so too.
set_option debug.skipKernelTC true
open OT
"""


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
            names = _imports(self.sources[each])
            found += [name for name in names if name in self.sources and name not in found]
        return found


def project(claims: Sequence[Claim], sheets: Mapping[str, Sheet]) -> Project:
    sources = {module: _source(*file) for module, file in statement_files(claims).items()}
    owners: dict[str, list[Claim]] = {}
    for claim in claims:
        owners.setdefault(f"Statements.{claim.module}", []).append(claim)
    modules = _add_theorems(claims, sources, owners)
    for name, sheet in sheets.items():
        if proved := [claim for claim in claims if claim.module == name and claim.proof]:
            needs = dict.fromkeys(f"Proofs.{x}" for claim in proved for x in claim.library.split())
            text = "\n".join([_ON_DATA, *[claim.proof for claim in proved]])
            sources[f"Statements.{name}"] = _source(list(sheet.imports), sheet.text())
            sources[f"Proofs.{name}"] = _source([*needs, f"Statements.{name}"], text)
            owners[f"Proofs.{name}"] = proved
            modules.append(f"Proofs.{name}")

    listed = [
        f"theorem Theorem.{name} : {'' if claim.proof else 'Statement.'}{name} := Proof.{name}"
        for claim in claims
        if not claim.failure
        for name in claim.stated
    ]
    sources["Theorems"] = _source(modules, "\n".join([_THEOREMS, "", *listed]))
    if unproved := [_unproved(claim.name, claim.failure[1]) for claim in claims if claim.failure]:
        sources["Statements.Unproved"] = "\n\n".join(unproved) + "\n"
    for module in (needed := list(sources)):
        for name in _imports(sources[module]):
            if name not in sources and not name.startswith("Lean."):
                sources[name] = _library(name)
                needed.append(name)
    return Project(sources, owners)


def _imports(source: str) -> list[str]:
    return re.findall(r"^import (\S+)$", source.partition("\n\n")[0], re.MULTILINE)


def _library(module: str) -> str:
    if module == "Proofs.Lemmas":
        return _source(["Words"], "\n".join(library_text(f"Proofs.{name}") for name in _LEMMAS))
    return library_text(module)


def _add_theorems(
    claims: Sequence[Claim], sources: dict[str, str], owners: dict[str, list[Claim]]
) -> list[str]:
    """The modules with the proofs of the claims that are not about data."""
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
    return modules


def _source(imports: Sequence[str], text: str) -> str:
    return "".join(f"import {module}\n" for module in imports) + f"\n{text}\n"


def _unproved(name: str, reason: str) -> str:
    """So that the referee's check fails, and names the claim."""
    return "\n".join([*doc_comment(reason), f"def Unproved.{name} : Prop := False"])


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
