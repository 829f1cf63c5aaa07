"""Putting terms for bound variables, for symbols and for calls, with no capture."""

from collections.abc import Callable, Mapping, Sequence

from proofs.checker.terms import BINDS, Symbol, Term, Terms


def _visit_args(term: Term, depth: int, visit: Callable[[Term, int], Term]) -> tuple[Term, ...]:
    """Visit each argument, with the number of variables that are bound above it."""
    if term.op in BINDS:
        *outer, body = term.args
        return (*[visit(arg, depth) for arg in outer], visit(body, depth + BINDS[term.op]))
    return tuple([visit(arg, depth) for arg in term.args])


def rebind(terms: Terms, body: Term, values: Sequence[Term], lift: int = 0) -> Term:
    """Put `values[i]` for each free index i, and move the result under `lift` more binders.

    The values are already written for that place. The remaining free indices close up.
    """
    done: dict[tuple[Term, int], Term] = {}

    def visit(term: Term, depth: int) -> Term:
        if not term.free >> depth:
            return term
        if (term, depth) not in done:
            if term.op != "bound":
                new = terms.make(term.op, term.payload, _visit_args(term, depth, visit))
            elif (index := term.payload[0]) - depth < len(values):
                new = rebind(terms, values[index - depth], (), depth)
            else:
                new = terms.make("bound", (index - len(values) + lift, term.sort), ())
            done[term, depth] = new
        return done[term, depth]

    terms.spend(1)
    return visit(body, 0) if body.free and (values or lift) else body


def substitute(terms: Terms, closed: Term, mapping: Mapping[Symbol, Term]) -> Term:
    """Replace the symbols all at once. In a replacement, the free index i is argument i."""
    done: dict[tuple[Term, int], Term] = {}

    def visit(term: Term, depth: int) -> Term:
        if (term, depth) not in done:
            args = _visit_args(term, depth, visit)
            if term.op == "symbol" and term.payload in mapping:
                done[term, depth] = rebind(terms, mapping[term.payload], args, depth)
            else:
                done[term, depth] = terms.make(term.op, term.payload, args)
        return done[term, depth]

    return visit(closed, 0)


def expand(terms: Terms, root: Term) -> Term:
    """Replace each call by the body of its definition."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if term.expanded:
            return term
        if term not in done:
            args = tuple([visit(arg) for arg in term.args])
            if term.op == "call":
                values = [arg.args[0] if arg.op == "lambda" else arg for arg in args]
                mapping = dict(zip(term.payload.parameters, values, strict=True))
                terms.spend(len(args))
                done[term] = substitute(terms, visit(term.payload.body), mapping)
            else:
                done[term] = terms.make(term.op, term.payload, args)
        return done[term]

    return visit(root)
