"""The skeletal basis, the necessary rankings and the needed constraints. `ranking` fits."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from proofs.checker.ercs import Row, Rows
from proofs.checker.errors import Invalid
from proofs.checker.fields import field, typed
from proofs.checker.rankings.premises import Premises

_Document = Mapping[str, object]


def check_basis(premises: Premises, document: _Document, ranking: Sequence[int]) -> Iterator[str]:
    entries = [typed(one, dict, "a row of `basis`") for one in field(document, "basis", list)]
    ercs = [premises.erc(entry.get("erc"), "`erc`") for entry in entries]
    basis, rows = premises.table(ercs), list(dict.fromkeys(premises.data + premises.given))
    if (lost := basis.first_not_entailed(rows, ranking)) is not None:
        raise Invalid(f"the basis does not entail {premises.words(rows[lost])}")
    yield "These admit the same rankings, and no W, L or row can be dropped from them:" + (
        "" if ercs else " none."
    )
    for i, (entry, erc) in enumerate(zip(entries, ercs, strict=True)):
        grounds = premises.grounds(entry.get("rows"), erc)
        if not _is_tight(basis, i, erc, premises.top(entry.get("top"), "`top`")):
            raise Invalid(f"`top` does not show that each W and L of {premises.words(erc)} counts")
        yield f"  {premises.words(erc)}, from {grounds}"


def _is_tight(basis: Rows, i: int, erc: Row, top: Sequence[int]) -> bool:
    """After the top, each L violates this row alone; and each W, then an L, violates nothing."""
    violated, undecided = basis.apply(top)
    return (
        not violated
        and all(basis.apply([k], undecided)[0] == 1 << i for k in erc.losers)
        and not any(basis.apply([h, erc.losers[0]], undecided)[0] for h in erc.winners)
    )


def check_necessary(premises: Premises, document: _Document) -> Iterator[str]:
    """What is in the top of a column can stand above it. All else cannot."""
    tops, rows = field(document, "above", list), premises.rows
    if len(tops) != premises.n:
        raise Invalid("`above` must have a top for each column")
    lines = []
    for h, value in enumerate(tops):
        top = premises.top(value, "a top in `above`")
        violated, undecided = rows.apply(top)
        erc = Row((h,), tuple(sorted(set(range(premises.n)) - {h, *top})))
        if h in top or violated or (erc.losers and not rows.entail(undecided, erc)):
            raise Invalid(f"`above` is wrong about what can stand above {premises.names([h])}")
        lines += [f"  {premises.words(erc)}"] * bool(erc.losers)
    yield "The necessary rankings are exactly:" + ("" if lines else " none.")
    yield from lines


def check_needed(premises: Premises, document: _Document, ranking: Sequence[int]) -> Iterator[str]:
    needed = premises.top(document.get("needed"), "`needed`")
    spare = set(range(premises.n)).difference(needed)
    marked = {frozenset(row.winners + row.losers) for row in premises.data} - {frozenset()}
    alone = {k for columns in marked if len(columns) == 1 for k in columns}
    for k in range(premises.n):
        if (k in spare) != (k not in alone and _fits_without(premises, [k], ranking)):
            raise Invalid(f"`needed` is wrong about {premises.names([k])}")
    suffice = not any(map(spare.issuperset, marked)) and _fits_without(premises, spare, ranking)
    if field(document, "needed_suffice", bool) != suffice:
        raise Invalid("`needed_suffice` is wrong")
    yield f"The constraints that these rows need are exactly: {premises.names(needed) or 'none'}."
    if spare:
        yield f"For these rows, the others {'can' if suffice else 'cannot'} all go at once."


def _fits_without(premises: Premises, columns: Collection[int], ranking: Sequence[int]) -> bool:
    """Whether some ranking fits once these columns of the data are blank."""
    rows = premises.rows.blanked(columns, len(premises.data))
    top, left = rows.search(ranking)
    if sorted(top) == sorted(ranking) and not rows.apply(top)[0]:
        return True
    if rows.conflict(left):
        return False
    raise Invalid("the search found neither a ranking nor a conflict")
