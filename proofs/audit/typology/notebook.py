"""The findings as the caller gets them: they show themselves at a prompt, and in a notebook."""

from typing import final

from proofs.audit.typology import words
from proofs.audit.typology.diagram import diagram
from proofs.audit.typology.result import Findings
from proofs.diagrams.drawing import svg


@final
class Typology(Findings):
    """Every field is that of `Findings`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "\n".join(words.lines(self))

    def _repr_svg_(self) -> str | None:
        """The implications, if there are any to draw."""
        return svg(drawing) if (drawing := diagram(self)).nodes else None
