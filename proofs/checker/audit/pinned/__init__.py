"""The theorems of the suite that certificates about data rest on, each with its explicit proof.

`edra verify ID --certificates DIR` writes such a file. It is checked like any other, on each use.
"""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from proofs.checker.errors import Invalid

PINS: Mapping[str, str] = {
    "weighted-sum": "2068df78e3757285072f3eb881ea444201c7a1e35eea1037630b80b699a3d68a",
    "falling-sum": "a53e993be84df2130e18b6632f5ccfdf5e80962b090254010197c0a48009d325",
    "theorem-3": "f2b9aba2f9757e7e2a01c3c4d1f7a179efc7e60e570895ec86763717baeb608e",
    "demote-all.bound": "9e25ae39625c01329c6123ac3f01b265dd425ce4a7a08a2c91ef396473b59cac",
    "demote-all.factorial": "1b4b3e19856bef5183e333ac9314245b2c371ce249baa721bba8b0d579cd3bc5",
    "edcd.floors": "f8d4bc21ba12210d0c4bd300bc18a518997fb854d1612e87303f851799221757",
    "sampling.trials": "0125621eb83ffe8496ff0ccf942c94836fecf72040bd2940fa87b50fd503136d",
    "noise.never": "804439140e6a424db31df81147ef017319e35c8a7a3a67c31eb3296c4169b843",
    "noise.schedule": "2726d051333015c13cb9c4dc53f0fd3f82895fe8a396f8e54141d13504ed1ee5",
    "ladder": "13563d2bd5175a53b5d06ec88eb2f88eb363259fedb71ac214c598ba3dccaf40",
    "ladder.general": "1eb6ee6ea3ce6083778bf3c1f5ae1d3b6079182c265eec96242d7732f86e1a3e",
    "ladder.blocks": "06d44464d52fe7e5035b3d2fc8070b171f352a7d93411ed8f26f35d57aa27a4d",
}
"""The hash of each statement. The code that applies a theorem is right for this statement only."""

CheckTheorem = Callable[[object], str]
"""Checks a theorem's certificate, and returns its statement's hash."""


def certificate_of(name: str) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    return document


def require(name: str, check_theorem: CheckTheorem, embedded: object = None) -> None:
    """The theorem is proved: by the certificate that is embedded, or else by the one here."""
    proved = _replayed(name, check_theorem) if embedded is None else check_theorem(embedded)
    if proved != PINS[name]:
        raise Invalid(f"the embedded certificate does not prove {name}")


@lru_cache(maxsize=len(PINS))
def _replayed(name: str, check_theorem: CheckTheorem) -> str:
    return check_theorem(certificate_of(name))
