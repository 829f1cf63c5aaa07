"""The exact reference implementation that the claims are about.

Read it in this order: `erc`, `ranking`, `rules`, `learner`. Rows and columns count from 0 here,
and from 1 in messages and in the output of commands.

The names below load on first use, so that the checker of certificates runs without the learner.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
    from edra_core.rules import RULES, Learner, Rule

__all__ = [
    "RULES",
    "EdraError",
    "Erc",
    "InputError",
    "Learner",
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

_HOMES = ("errors", "erc", "families", "learner", "ranking", "rcd", "rules")

if not TYPE_CHECKING:  # Or the type checker would accept any name.

    def __getattr__(name: str) -> object:
        if name in __all__:
            modules = (import_module(f"edra_core.{home}") for home in _HOMES)
            globals()[name] = next(getattr(m, name) for m in modules if hasattr(m, name))
            return globals()[name]
        if name in _HOMES:
            return import_module(f"edra_core.{name}")
        raise AttributeError(f"module 'edra_core' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
