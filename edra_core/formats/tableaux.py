"""From the tableaux that a reader found to the data."""

from collections import Counter

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.data import Data
from edra_core.formats.joining import join
from edra_core.formats.names import listing
from edra_core.tableau import Tableau


def gathered(constraints: tuple[str, ...], tableaux: list[Tableau], remedy: str) -> Data:
    """`remedy` says how this format marks a winner."""
    joined = join(tableaux)
    limits.check_cells(sum(len(one.candidates[1:]) for one in tableaux) * len(constraints))
    if not tableaux:
        raise InputError("there are constraints but no tableaux; add an input and its candidates")
    repeated = [name for name, times in Counter(t.input for t in tableaux).items() if times > 1]
    notes = (
        *listing("Inputs whose scattered candidates are joined in one tableau", joined),
        *listing("Inputs with more than one tableau, each read separately", repeated),
    )
    return Data(tuple(tableaux), constraints, reading_notes=notes, remedy=remedy)
