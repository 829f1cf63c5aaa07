"""A ladder, given by its sizes: they must meet the hypotheses of a theorem. See docs/rule.md."""

from collections.abc import Mapping
from fractions import Fraction

from proofs.checker.audit.pinned import CheckTheorem, require
from proofs.checker.audit.promotion import promotions
from proofs.checker.audit.setting import common_denominator, rule_text
from proofs.checker.errors import Invalid
from proofs.checker.fields import TooLarge, field, number


def check_ladder(document: Mapping[str, object], check_theorem: CheckTheorem) -> str:
    """The names are those of `ladder.general` and `ladder.blocks`, with A for `alone_from`.

    They say that the matrix is consistent, and that each row has l Ls, and w Ws or one. With l = 1
    and A = M, the test of p0 is M·(p0·w − 1) ≥ p0, which is what `ladder` asks.
    """
    promote, demote = field(document, "promote", str), field(document, "demote", str)
    ladder = field(document, "ladder", dict)
    l, w, height = (_whole(ladder, key) for key in ("l", "w", "height"))
    flat = None if ladder.get("flat") is None else _whole(ladder, "flat")
    alone = height if ladder.get("alone_from") is None else _whole(ladder, "alone_from")
    alone = min(alone, height)
    # In each case an error demotes just l Ls, so the promotions are those for l.
    if w < 2 or not (l == 1 or demote == "all" or flat):
        raise Invalid("a ladder has w ≥ 2, and l = 1 unless all Ls are demoted or it has blocks")
    amounts = promotions(promote, {(l, w), (l, 1)} if alone < height else {(l, w)})
    p0, p1, block = amounts[l, w], amounts.get((l, 1), Fraction(0)), l if flat else 1
    if p0 * (alone - 1 + (w - 1) * height) < alone * block:
        raise Invalid(f"an update with {w} Ws can lower the ladder's weighted sum")
    if alone < height and p1 * alone < (alone + 1) * block:
        raise Invalid("an update with one W can lower the ladder's weighted sum")

    sizes, verdict = f"l = {l}, w = {w} and M = {height}", "never converges"
    theorem = "ladder" if l == 1 and alone == height else "ladder.general"
    if alone < height:
        sizes += f", with one W from the weight {alone} on"
    if flat:
        unit = Fraction(1, common_denominator([p0, p1]))
        if max(p0, p1) > flat * unit:
            raise Invalid("a block can spread further than the values fall along the flat part")
        sizes, verdict = f"{sizes}, in blocks, {flat} of weight 0", "errs for ever in some order"
        theorem = "ladder.blocks"
    embedded = document.get("certificate")
    if document.get("version") == 1 and theorem == "ladder.general" and embedded is not None:
        # Version 1 gave a padded ladder the theorem `ladder`, which is not enough.
        require("ladder", check_theorem, embedded)
        embedded = None
    require(theorem, check_theorem, embedded)
    columns = block * 2 * (height + w - 1) + l * (flat or 1)
    return (
        f"on the ladder with {sizes}, which has {columns} columns, from the start of zeros, "
        f"{rule_text(promote, demote)} {verdict}; the matrix is consistent"
    )


def _whole(ladder: Mapping[str, object], key: str) -> int:
    value = number(ladder.get(key), f"`{key}`")
    if value.denominator != 1 or value < 1:
        raise Invalid(f"`{key}` must be a positive whole number")
    if value >= 10**1000:
        raise TooLarge(f"`{key}` has more than 1000 digits")
    return value.numerator
