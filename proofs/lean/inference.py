"""What Lean can tell of a term's type from its text alone, and so where no ascription is needed."""

from collections.abc import Sequence

from proofs.checker.terms import Term
from proofs.lean.forms import Type, form, type_of


def is_untyped(term: Term) -> bool:
    """A number, or a choice among numbers, takes whatever type is wanted of it."""
    return term.op == "number" or (term.op == "ite" and all(map(is_untyped, term.args[1:])))


def _branches(term: Term) -> Sequence[Term]:
    index, entries = table(term)
    return entries if index else term.args[1:]


def shows(term: Term, type: Type, *, leaf: bool = False) -> bool:
    """Whether the bare text has this type by itself. As a `leaf` it has any ascription it needs."""
    name, _, args = form(term, type)
    if type == "prop":
        return True
    if name == "ite":
        first = next((each for each in _branches(term) if not is_untyped(each)), None)
        return first is not None and (leaf or shows(first, type))
    if name in ("add", "sub", "mul", "neg", "div", "over", "inv", "square"):
        return any(shows(arg, type, leaf=True) for arg in args)
    return name not in ("number", "cast")


def table(term: Term) -> tuple[Term | None, list[Term]]:
    """The index and entries of "if k = 0 then … else if k = 1 then … else …", if over two."""
    index = None
    entries: list[Term] = []
    while term.op == "ite" and term.args[0].op == "=":
        tested, place = term.args[0].args
        if place.payload != str(len(entries)) or index not in (None, tested):
            break
        if type_of(tested) != "int" or not shows(tested, "int"):
            break
        index = tested
        entries.append(term.args[1])
        term = term.args[2]
    return index if len(entries) > 1 else None, [*entries, term]
