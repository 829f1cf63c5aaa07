"""The methods that search for evidence. Each is one module, and offers one `Method`.

They know of each other only through the `Findings` that they share.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from proofs.audit.budget import Search
from proofs.audit.convergence.findings import Findings


class Method(ABC):
    """`activity` names it in a progress bar. It gets work by its `share`, which may change."""

    activity: str
    share = 1

    def __init__(self, found: Findings, memory: int) -> None:
        self.found, self.space, self.memory = found, found.space, memory

    @abstractmethod
    def wanted(self) -> bool:
        """Whether it could add to what is found so far."""

    @abstractmethod
    def search(self) -> Search[None]:
        """Add to the findings, in about `memory` bytes. It may be left at any yield."""

    def tried(self) -> Iterable[str]:
        """What it did, for a verdict that stays undecided."""
        return ()
