"""The evidence of a certificate, in the names of a user's data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from proofs.checker.audit.matrix import digest
from proofs.checker.data import Names

MAX_ITEMS = 200

_ORDERS = {
    "prefix": "The endless order begins",
    "cycle": "The cycle that repeats for ever",
    "converging": "A converging order",
    "fewest": "The order with the fewest errors",
    "most": "The order with the most errors",
}
_OF_A_PROOF = {
    "weighted-sum": ("floors", "weights"),
    "ceilings": ("weights",),
    "lasso": ("prefix", "cycle"),
    "dead-end": ("prefix", "cases"),
    "cases": ("cases",),
    "fusions": ("multipliers",),
}
_EXTREMES = {"audit-converges": ("fewest", "most"), "audit-depends-on-order": ("fewest",)}


def matrix_hash(rows: Sequence[str]) -> str:
    """SHA-256 of the rows, in order, with one space between them."""
    return digest(" ".join(rows))


def in_names(document: Mapping[str, Any], data: Names) -> Iterator[str]:
    """The evidence of a valid certificate, a line at a time."""
    names, parts = data.constraints, _checked(document)
    if "conflict" in parts:
        yield "No ranking satisfies these rows:"
        yield from _some([data.row(i) for i in parts["conflict"]])
    if "strata" in parts:
        yield "The strata, highest first:"
        yield from _some([", ".join(names[k - 1] for k in part) for part in parts["strata"]])
    for key in ("start", "floors", "weights"):
        if any(value != "0" for value in parts.get(key, ())):
            yield f"The {key}:"
            yield from _some([f"{x}: {y}" for x, y in zip(names, parts[key], strict=True)])
    for key, title in _ORDERS.items():
        if parts.get(key):
            yield f"{title}:"
            yield from _some([data.row(i) for i in parts[key]])
    cases = parts.get("cases", [{"multipliers": parts.get("multipliers")}])
    sums = [case["multipliers"] for case in cases if "split" not in case and case["multipliers"]]
    if sums:
        yield "In each case, convergence needs a sum that no update raises to be higher:"
        terms = ([f"{y}·({names[h - 1]} − {names[k - 1]})" for h, k, y in one] for one in sums)
        yield from _some([" + ".join(one) for one in terms])


def _checked(document: Mapping[str, Any]) -> dict[str, Any]:
    """The parts that were checked. A file may hold other keys, and they prove nothing."""
    kind = document["kind"]
    if kind in ("audit-conflict", "audit-never") and document.get("conflict") is not None:
        return {"conflict": document["conflict"]}
    if kind == "audit-consistent":
        return {"strata": document["strata"]}
    proof = document["proof"]
    method = proof["theorem"] if proof["by"] == "theorem" else proof["by"]
    parts = {key: proof[key] for key in _OF_A_PROOF.get(method, ())} | {"start": document["start"]}
    if kind == "audit-depends-on-order":
        parts["converging"] = document["converging"]
    for key in _EXTREMES.get(kind, ()):
        parts[key] = (document.get(key) or {}).get("order")
    return parts


def _some(items: Sequence[str]) -> Iterator[str]:
    yield from (f"  {item}" for item in items[:MAX_ITEMS])
    if len(items) > MAX_ITEMS:
        yield f"  … and {len(items) - MAX_ITEMS} more"
