"""The findings as the caller gets them: they show themselves at a prompt, and in a notebook."""

from typing import final

from edra_core.support.phrases import abridged
from proofs.audit.rankings import words
from proofs.audit.rankings.hasse import hasse
from proofs.audit.rankings.result import Findings
from proofs.diagrams.drawing import svg


@final
class Rankings(Findings):
    """Every field is that of `Findings`."""

    __slots__ = ()

    def __repr__(self) -> str:
        rows = abridged(words.cited(self, self.conflict)) if self.conflict else []
        return "\n  ".join(["\n".join(words.lines(self)), *rows])

    def _repr_svg_(self) -> str | None:
        """The diagram, with the verdicts, if there is one to draw."""
        if not self.basis:
            return None
        diagram = hasse(self)
        legend = dict.fromkeys(words.summary(self) + diagram.legend)
        return svg(diagram._replace(legend=list(legend)))
