"""Lean's word on each claim.

A claim is accepted only if `lake test`, the referee's check, says that each of its statements is
proved. The build before it serves only to say which claims to leave out, and why.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from proofs.lean.claims import Claim
from proofs.lean.data.sheet import Sheet
from proofs.lean.folder import Folder, path_of
from proofs.lean.project import Project, project
from proofs.lean.toolchain import Toolchain

Progress = Callable[[str, int, int], None]


def judge(
    claims: Sequence[Claim],
    sheets: Mapping[str, Sheet],
    folder: Folder,
    toolchain: Toolchain,
    progress: Progress,
) -> dict[Claim, tuple[str, ...]]:
    """The axioms of each claim that Lean accepts. Any other gets a `failure`."""
    while True:
        written = project(claims, sheets)
        folder.write(written.sources)
        if not (left := [claim for claim in claims if not claim.failure]):
            return {}
        modules = written.imported("Theorems")
        built = toolchain.build("Theorems", _counting("Building", len(modules), progress))
        if built.succeeded:
            break
        _blame(left, written, built.output)
    axioms = _test(left, written, toolchain, progress)
    if len(axioms) < len(left):
        folder.write(project(claims, sheets).sources)
    return axioms


def _test(
    claims: Sequence[Claim], written: Project, toolchain: Toolchain, progress: Progress
) -> dict[Claim, tuple[str, ...]]:
    proved: dict[str, list[str]] = {}
    refused: dict[str, str] = {}
    count = _counting("Replaying", sum(len(claim.stated) for claim in claims), progress)

    def seen(line: str) -> None:
        if found := re.fullmatch(r"proved (?:Statement\.)?(\S+) from \[(.*)\]\s*", line):
            proved[found[1]] = found[2].replace(",", " ").split()
            count(found[1])
        elif found := re.match(r"NOT PROVED (?:Statement\.)?(\S+): (.*)", line):
            refused[found[1]] = found[2]

    files = [path_of(module) for module in written.sources if module.startswith("Statements.")]
    output = toolchain.test(files, seen).output
    for claim in claims:
        if reasons := [refused[name] for name in claim.stated if name in refused]:
            if limit := re.search(r"\(kernel\) (excessive memory|deep recursion)", reasons[0]):
                claim.failure = "undecided", f"Lean's kernel reached a limit: {limit[1]}"
            else:
                claim.failure = "rejected", f"`lake test` refuses it: {reasons[0][:300]}"
        elif not all(name in proved for name in claim.stated):
            claim.failure = "undecided", f"`lake test` stopped before it: {_complaint(output)}"
    return {
        claim: tuple(sorted({axiom for name in claim.stated for axiom in proved[name]}))
        for claim in claims
        if not claim.failure
    }


def _counting(doing: str, total: int, progress: Progress) -> Callable[[str], None]:
    done: set[str] = set()

    def report(name: str) -> None:
        done.add(name)
        progress(f"{doing} in Lean: {name}", len(done), total)

    progress(f"{doing} in Lean", 0, total)
    return report


def _blame(claims: Sequence[Claim], written: Project, output: str) -> None:
    """Give at least one claim a failure."""
    refusal = r"^warning: Proofs.\w+\.lean:\d+:0: refused ([\w.]+): (wrong|large)$"
    refused = dict(re.findall(refusal, output, re.M))
    for claim in claims:
        if claim.conclusions:
            _blame_refusal(claim, refused)
    for module, said in re.findall(
        r"^✖ \[\d+/\d+\] \w+ (\S+)(.*?)(?=^. \[|\Z)", output, re.M | re.S
    ):
        for claim in [] if module == "Theorems" else written.owners.get(module, claims):
            reason = f"Lean could not build {module}: {_complaint(said)}"
            claim.failure = claim.failure or ("undecided", reason)
            claim.conclusions, claim.proof = (), ""
            if not module.startswith("Proofs."):
                claim.statement = None
    if not any(claim.failure for claim in claims):
        for claim in claims:
            claim.failure = "undecided", f"Lean could not build the project: {_complaint(output)}"


def _blame_refusal(claim: Claim, refused: Mapping[str, str]) -> None:
    parts = [(step, f"the proof of step {k}") for step, k in claim.steps.items()]
    if claim.kind == "refutation":
        parts.append((claim.conclusions[0], "the model as a counterexample"))
    else:
        ends = "the last step as a proof of the statement", "the model as a witness"
        parts += zip(claim.conclusions, ends, strict=False)
    for theorem, part in parts:
        if refused.get(theorem.name) == "wrong":
            advice = (
                "write the certificate again with `edra verify`, or ask `edra check` for the fault"
            )
            claim.failure = "rejected", f"Lean's kernel refuses {part}; {advice}"
            return
        if theorem.name in refused:
            advice = (
                "split the step"
                if theorem in claim.steps
                else "state or witness it at a smaller size"
            )
            claim.failure = "undecided", f"Lean's kernel reached a limit on {part}; {advice}"


def _complaint(output: str) -> str:
    lines = output.strip().splitlines() or ["it gave no message"]
    return next((line for line in lines if "error" in line), lines[-1])[:300]
