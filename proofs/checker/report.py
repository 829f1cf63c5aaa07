"""What a check returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, slots=True)
class Checked:
    """One file. What could not be read from it is `None`."""

    file: Path
    status: Literal["valid", "invalid", "undecided"]
    reason: str | None = None
    id: str | None = None
    kind: str | None = None
    # What the certificate claims. It is established only if the certificate is valid.
    statement: str | None = None
    # That of the statement; or, for a certificate about data, that of the matrix.
    hash: str | None = None
    # Whether the lock was found to hold this very statement and verdict.
    locked: bool = False
    # Each step that has no proof, and so needs Z3: its position, and the name of its script.
    solver_steps: tuple[tuple[int, str], ...] = ()
    # The same for each step whose script was exported, whether or not it has a proof.
    exported: tuple[tuple[int, str], ...] = ()
    # Whether its matrix was found to be that of the given data.
    about_data: bool = False
    # What its verdict, if it is about those data, assumes of their file or does not say of it.
    assumptions: tuple[str, ...] = ()
    # Whether it is marked as a user's own claim, and so as none of edra's suite.
    own: bool = False
    # How many steps had no proof in the file, and got one that was then checked.
    proofs_found: int = 0

    @property
    def valid(self) -> bool:
        return self.status == "valid"


@dataclass(frozen=True, slots=True)
class Report:
    certificates: tuple[Checked, ...]
    # The locked ids that no file carries.
    missing: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return all(certificate.valid for certificate in self.certificates)
