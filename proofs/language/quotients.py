"""Quotients. a/b is a·inv(b), and a formula that divides by 0 is false.

So a comparison is stated with the condition that each denominator in it is not 0, and no statement
depends on the value that the kernel gives to inv(0).
"""

from functools import cache
from itertools import count

from proofs.kernel.terms import BOOL, INT, Symbol, Term, bound, make, number, plug, substitute

_serials = count()


@cache
def divides(term: Term) -> bool:
    inner = (*term.args, term.payload.body) if term.op == "call" else term.args
    return term.op == "inv" or any(map(divides, inner))


def as_quotient(term: Term) -> tuple[Term, Term] | None:
    """The a and b of a/b."""
    is_one = term.op == "*" and term.args[1].op == "inv"
    return (term.args[0], term.args[1].args[0]) if is_one else None


def cleared(op: str, left: Term, top: Term, bottom: Term) -> Term:
    """left `op` top/bottom, with the denominator multiplied out."""
    product, zero = make("*", left, bottom), number(0)
    if op == "=":
        return make("and", _nonzero(bottom), make("=", product, top))
    above = make("and", make(">", bottom, zero), make(op, product, top))
    return make("or", above, make("and", make("<", bottom, zero), make(op, top, product)))


def guarded(term: Term) -> Term:
    """A closed formula, after the conditions that its denominators are not 0. A number as it is."""
    return make("and", *needs, term) if term.sort == BOOL and (needs := conditions(term)) else term


def is_guarded(term: Term) -> bool:
    """Whether it is a formula after its conditions."""
    needs = conditions(term.args[-1]) if term.op == "and" and term.args else ()
    return bool(needs) and set(needs) <= set(term.args[:-1])


@cache
def conditions(term: Term) -> tuple[Term, ...]:
    """That each denominator is not 0, wherever the value of the closed term depends on it."""
    if not divides(term) or is_guarded(term):
        return ()
    op, args = term.op, term.args
    if op == "call":
        return conditions(called(term))
    if op == "ite":
        found = [*conditions(args[0])]
        then, otherwise = (
            make("and", *(x for x in conditions(arg) if x not in found)) for arg in args[1:]
        )
        if then.args or otherwise.args:
            found.append(make("ite", args[0], _bare(then), _bare(otherwise)))
    elif op in ("all", "rec"):
        found = [*(x for arg in args[:-1] for x in conditions(arg)), *_for_each_index(term)]
    else:
        found = [x for arg in args for x in conditions(arg)]
        found += [_nonzero(args[0])] if op == "inv" else []
    return tuple(dict.fromkeys(found))


def called(call: Term) -> Term:
    """The body of a definition, with the arguments of this call."""
    values = [arg.args[0] if arg.op == "lambda" else arg for arg in call.args]
    return substitute(call.payload.body, dict(zip(call.payload.parameters, values, strict=True)))


def _for_each_index(binder: Term) -> list[Term]:
    """A condition that does not depend on the index is asked once, if there is any index."""
    size, *rest = binder.args
    index = Symbol(f"#index{next(_serials)}", 0, INT)
    k = make("symbol", payload=index)
    if binder.op == "all":
        needs = conditions(plug(rest[-1], (k,)))
    else:
        value = Symbol(f"#value{next(_serials)}", 0, binder.payload)
        so_far = {value: make("rec", k, *rest, payload=binder.payload)}
        step = plug(rest[-1], (make("symbol", payload=value), k))
        needs = tuple(substitute(x, so_far) for x in conditions(step))
    inside = make("and", *(x for x in needs if index in x.symbols))
    every = make("all", size, substitute(_bare(inside), {index: bound(0)}))
    empty = make("<=", size, number(0))
    outside = [make("or", empty, x) for x in needs if index not in x.symbols]
    return outside + [every] * bool(inside.args)


def _nonzero(term: Term) -> Term:
    return make("not", make("=", term, number(0)))


def _bare(both: Term) -> Term:
    return both.args[0] if len(both.args) == 1 else both
