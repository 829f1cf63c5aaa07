"""A ladder, given by its sizes. docs/audit-methods.md has its rows and the proof."""

from collections.abc import Callable, Mapping

from proofs.checker.audit.fields import field, number
from proofs.checker.audit.pinned import PINS
from proofs.checker.audit.promotion import promotions
from proofs.checker.audit.setting import common_denominator, rule_text
from proofs.checker.errors import Invalid


def check_ladder(document: Mapping[str, object], check_theorem: Callable[[object], str]) -> str:
    """No update lowers Σ c·θ. Its least change is linear in c(h), so the ends of a range decide."""
    promote, demote = field(document, "promote", str), field(document, "demote", str)
    ladder = field(document, "ladder", dict)
    l, w, height = (_whole(ladder, key) for key in ("l", "w", "height"))
    flat = None if ladder.get("flat") is None else _whole(ladder, "flat")
    if w < 2 or (l > 1 and demote != "all" and not flat):
        raise Invalid("a ladder has w ≥ 2, and l = 1 unless all Ls are demoted or it has blocks")
    alone = height if ladder.get("alone_from") is None else _whole(ladder, "alone_from")
    # For each number of Ws in a row, the ends of the range of c(h).
    ends = {w: (-height, min(alone, height) - 1)}
    ends |= {1: (alone, height - 1)} if alone < height else {}
    amounts, block = promotions(promote, {(l, count) for count in ends}), l if flat else 1
    for (_, count), p in amounts.items():
        if any(p * (c + (count - 1) * height) < block * (c + 1) for c in ends[count]):
            raise Invalid("an update can lower the ladder's weighted sum")

    sizes, verdict = f"l = {l}, w = {w} and M = {height}", "never converges"
    if alone < height:
        sizes += f", with one W from the weight {alone} on"
    if flat:
        if flat < max(amounts.values()) * common_denominator(amounts.values()):
            raise Invalid("a block can spread further than the values fall along the flat part")
        sizes, verdict = f"{sizes}, in blocks, {flat} of weight 0", "errs for ever in some order"
    elif alone >= height and check_theorem(document.get("certificate")) != PINS["ladder"]:
        raise Invalid("the embedded certificate does not prove ladder")
    columns = block * 2 * (height + w - 1) + l * (flat or 1)
    return (
        f"on the ladder with {sizes}, which has {columns} columns, from the start of zeros, "
        f"{rule_text(promote, demote)} {verdict}; the matrix is consistent"
    )


def _whole(ladder: Mapping[str, object], key: str) -> int:
    value = number(ladder.get(key), f"`{key}`")
    if value.denominator != 1 or not 1 <= value < 10**1000:
        raise Invalid(f"`{key}` must be a positive whole number, of at most 1000 digits")
    return value.numerator
