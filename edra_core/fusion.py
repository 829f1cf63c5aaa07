"""The algebra of ERCs (after Prince 2002): negation, fusion and weakening."""

from collections.abc import Iterable

from edra_core.erc import Erc, Matrix


def negation(erc: Erc) -> Erc:
    """A ranking satisfies just one of the two, if the ERC has a W or an L.

    >>> str(negation(Erc("WLe")))
    'LWe'
    """
    return Erc.of(len(erc), erc.losers, erc.winners)


def fuse(ercs: Iterable[Erc | str]) -> Erc:
    """An L where some ERC has one, and otherwise a W where some ERC has one.

    Whatever satisfies all the ERCs, of which there must be one or more, satisfies their fusion.

    >>> str(fuse(["WLee", "eWLe"]))
    'WLLe'
    """
    columns = zip(*(row.cells for row in Matrix(ercs)), strict=True)
    return Erc("".join("L" if "L" in cells else "W" if "W" in cells else "e" for cells in columns))


def weakens(erc: Erc, other: Erc) -> bool:
    """Whether `erc` has every W of `other` and no further L, and so follows from it.

    >>> weakens(Erc("WWL"), Erc("WLL")), weakens(Erc("WLL"), Erc("WWL"))
    (True, False)
    """
    return set(erc.winners) >= set(other.winners) and set(erc.losers) <= set(other.losers)
