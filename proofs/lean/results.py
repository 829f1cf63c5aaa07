"""What Lean's check returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Status = Literal["accepted", "rejected", "undecided", "written"]


@dataclass(frozen=True, slots=True)
class Verdict:
    """One claim. What could not be read from its certificate is `None`."""

    certificate: Path
    id: str | None
    kind: str | None
    status: Status
    reason: str | None = None
    # The file with its statement, and the name of the theorem that has that statement as its type.
    file: Path | None = None
    theorem: str | None = None
    # Those of that theorem and of its witness, as Lean printed them.
    axioms: tuple[str, ...] = ()
    # It is a claim of the user's own, whatever id it has.
    own: bool = False

    @property
    def accepted(self) -> bool:
        return self.status == "accepted"


@dataclass(frozen=True, slots=True)
class Report:
    claims: tuple[Verdict, ...]
    # The certificates about data, of which a part was not given to Lean. That part is undecided.
    skipped: tuple[Path, ...] = ()
    # What the statements about data take for granted.
    assumptions: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Each claim was accepted or, if Lean was not to be run, written with its proof."""
        return all(claim.status in ("accepted", "written") for claim in self.claims)
