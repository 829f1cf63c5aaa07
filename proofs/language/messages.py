"""What to tell an author whose formula the kernel will not make."""

from typing import Any

from proofs.kernel.terms import BOOL, INT, Refused, Symbol, Term, fits, make

_NAMES = {"and": "And", "or": "Or", "not": "Not", "implies": "Implies"}
_WHOLE = "must be an integer, which a fraction, a real and a product of two unknowns are not"
NO_ROOT = (
    "a statement has no sqrt, log or exp; make a symbol for it, with the hypotheses that the proof "
    "uses, such as And(root >= 0, root ** 2 == x), or raise both sides, as in 2 ** T <= n"
)


def build(op: str, *args: Term, payload: Any = None) -> Term:
    """`make`, with its refusal in the words of the notation."""
    try:
        return make(op, *args, payload=payload)
    except Refused as error:
        raise Refused(_fault(op, args, payload) or str(error)) from None


def _fault(op: str, args: tuple[Term, ...], payload: Any) -> str:
    sorts = [arg.sort for arg in args]
    if op == "symbol" and payload.arity != len(args):
        return f"{payload.name} takes {_indices(payload.arity)}, and was given {len(args)}"
    if op == "symbol":
        return f"an index of {payload.name} {_WHOLE}"
    if op == "call":
        return _call_fault(payload.name, payload.parameters, args)
    if op in _NAMES:
        return f"{_NAMES[op]} takes formulas, such as x > 0, and was given a number"
    if op == "ite":
        return "If takes a formula, and then two numbers or two formulas"
    if op in ("all", "rec") and sorts[0] != INT:
        return f"the size of a range {_WHOLE}"
    if op == "all":
        return "the function in forall or exists must give a formula, and gave a number"
    if BOOL in sorts and op != "rec":
        return "a formula stands where a number should; If(formula, 1, 0) makes it one"
    return ""


def _call_fault(name: str, parameters: tuple[Symbol, ...], args: tuple[Term, ...]) -> str:
    roles = {"sum": ("size", "term"), "count": ("size", "condition"), "power": ("base", "exponent")}
    shown = {"sum": "total", "power": "a power"}.get(name, name)
    if len(parameters) != len(args):
        listed = ", ".join(parameter.name for parameter in parameters)
        return f"{shown} takes ({listed}), and was given {len(args)} of them"
    for place, (parameter, arg) in enumerate(zip(parameters, args, strict=True)):
        what = f"the {roles[name][place] if name in roles else parameter.name} of {shown}"
        if parameter.arity > 1:
            return f"{what} has more than one index, which a parameter cannot"
        if parameter.arity != (arg.op == "lambda"):
            return f"{what} must {'' if parameter.arity else 'not '}be a function of an index"
        if not fits(arg.sort, parameter.sort):
            kinds = {BOOL: "must be a formula", INT: _WHOLE}
            return f"{what} {kinds.get(parameter.sort, 'must be a number, and is a formula')}"
    return ""


def _indices(number: int) -> str:
    return f"{number} {'index' if number == 1 else 'indices'}"


def not_a_value(value: object) -> Refused:
    if isinstance(value, bool):
        return Refused(
            f"{value} is not an exact number or a formula: Python has compared two things that are "
            "not terms, such as two plain numbers or two whole vectors; "
            "compare vectors by forall(n, lambda k: u(k) == v(k))"
        )
    if callable(value):
        return Refused("a function stands where a number or a formula should; give it its indices")
    shown = repr(value) if isinstance(value, float | str | None) else f"a {type(value).__name__}"
    return Refused(f"{shown} is not an exact number; write an int or a Fraction")
