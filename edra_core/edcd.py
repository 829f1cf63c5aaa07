"""Error-Driven Constraint Demotion, which `rules` defines beside the other learners."""

from edra_core.rules import EDCD

__all__ = ["EDCD"]
