"""The matrices that are named instead of read: `diagonal:N`, `pater` and `aggravated:N`."""

import re

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.families import aggravated, diagonal, pater
from edra_core.formats import limits

NAMES = "diagonal:N, pater or aggravated:N"
_FAMILIES = {"diagonal": diagonal, "aggravated": aggravated}


def built_in(source: str) -> Matrix | None:
    """The matrix of this name, or `None` if it names none."""
    family, colon, size = source.partition(":")
    if source == "pater":
        return pater()
    if family not in _FAMILIES or not colon:
        return None
    if not re.fullmatch(r"[0-9]{1,18}", size):
        raise InputError(
            f"the size is no number from 2 to the limit of {limits.MAX_CONSTRAINTS:,} "
            f"constraints; write it as in {family}:7"
        )
    limits.check_constraints(int(size))
    return _FAMILIES[family](int(size))
