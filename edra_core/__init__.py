"""The exact reference implementation that the claims are about.

Read it in this order: `erc`, `ranking`, `rules`, `learner`. Rows and columns count from 0 here,
and from 1 in messages and in the output of commands.
"""

from edra_core.erc import Erc, Matrix
from edra_core.errors import EdraError, InputError
from edra_core.families import aggravated, diagonal, pater
from edra_core.learner import Run, Update, learn
from edra_core.ranking import (
    consistent_additively,
    consistent_by_refinements,
    consistent_by_scan,
    is_error,
    ranking_satisfies,
    refinements,
    spread,
    undominated,
)
from edra_core.rcd import Stratification, stratify
from edra_core.rules import RULES, Rule

__all__ = [
    "RULES",
    "EdraError",
    "Erc",
    "InputError",
    "Matrix",
    "Rule",
    "Run",
    "Stratification",
    "Update",
    "aggravated",
    "consistent_additively",
    "consistent_by_refinements",
    "consistent_by_scan",
    "diagonal",
    "is_error",
    "learn",
    "pater",
    "ranking_satisfies",
    "refinements",
    "spread",
    "stratify",
    "undominated",
]
