"""The printed statement must have one reading only."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from edra_core.errors import InputError
from proofs.kernel.terms import Term
from proofs.language.definitions import definitions_in
from proofs.language.expressions import OWN

_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)
"""The characters that Unicode lets a display ignore."""
_AS_LATIN = str.maketrans(
    "АВЕКМНОРСТХаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXaeopcyxijsABEZHIKMNOPTYXo"
)
"""The Cyrillic and Greek letters that cannot be told from Latin ones."""


def check_names(id: str, statement: Term, labels: Iterable[str]) -> None:
    used = list(definitions_in(statement))
    names = sorted(symbol.name for symbol in statement.symbols) + [d.name for d in used]
    parameters = [symbol.name for definition in used for symbol in definition.parameters]
    for name in [*names, *parameters, *map(str, labels)]:
        if found := _INVISIBLE.search(name):
            raise InputError(
                f"{id}: the name {name!a} has the invisible character U+{ord(found[0]):04X}; "
                "type it again"
            )
    for name in names + parameters:
        if not name.isidentifier():
            raise InputError(f"{id}: {name!r} is no name; use letters, digits and _")
    alike = Counter(
        unicodedata.normalize("NFC", name).translate(_AS_LATIN).removesuffix(OWN) for name in names
    )
    for name, times in alike.items():
        if times > 1 and name + OWN in names:
            raise InputError(
                f"{id}: {name} is both your own symbol and the size from proofs.vocabulary; "
                f"import that {name}, or rename yours"
            )
        if times > 1:
            raise InputError(f"{id}: two different things are named {name}; rename one")
