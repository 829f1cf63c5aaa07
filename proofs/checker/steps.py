"""The rules of a derivation. A step that needs a solver is only collected here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from proofs.checker.clauses import Line, clauses, read_proof
from proofs.checker.document import array, item, number, quoted, record
from proofs.checker.errors import Invalid
from proofs.checker.reader import Reader
from proofs.checker.substitution import rebind, substitute
from proofs.checker.sums import Row
from proofs.checker.terms import INT, Symbol, Term, Terms, fits


class Inference(NamedTuple):
    """A `linear` or `nonlinear` step."""

    linear: bool
    premises: tuple[Term, ...]
    formula: Term


def replay(reader: Reader, steps: object, goal: Term) -> dict[int, tuple[Inference, bool]]:
    """Check that the steps end in `goal`, provided that their inferences hold.

    Return those by position, each with whether it had a proof, which was checked.
    """
    proved, inferences = derive(reader, steps)
    if not proved or proved[-1] is not goal:
        raise Invalid("the last step does not prove the statement")
    listed, found = array(steps, "`steps`"), {}
    for position, inference in inferences.items():
        with at_step(position):
            if (lines := proof_of(reader, listed[position])) is not None:
                reader.terms.prove(clauses, *inference, lines)
        found[position] = inference, lines is not None
    return found


def unexplained(document: Mapping[str, Any]) -> list[int]:
    """The positions of the steps that lack their explicit proof."""
    steps = document.get("steps")
    return [
        position
        for position, step in enumerate(steps if isinstance(steps, list) else ())
        if isinstance(step, dict)
        and step.get("rule") in ("linear", "nonlinear")
        and "proof" not in step
    ]


def proof_of(reader: Reader, step: dict[str, Any]) -> tuple[Line, ...] | None:
    """The explicit proof of an inference. A `farkas` step is short for a `linear` one with one."""
    if step["rule"] != "farkas":
        return read_proof(reader, step["proof"]) if "proof" in step else None
    both = (formula := _not_all(reader, step)).args[0]
    weights = map(number, array(step.get("multipliers"), "`multipliers`", len(both.args)))
    rows = [Row(y, ((row, True),)) for y, row in zip(weights, both.args, strict=True) if y]
    places = {row: k for k, row in enumerate(both.args)}.values()
    lines = [("goal",), ("meaning", formula, 1), *(("meaning", both, k) for k in places)]
    return *lines, ("sum", *rows), ("chain", (), range(len(lines) + 1))


def _not_all(reader: Reader, step: dict[str, Any]) -> Term:
    rows = [reader.closed(position) for position in array(step.get("rows"), "`rows`")]
    return reader.terms.apply("not", reader.terms.apply("and", *rows))


def derive(reader: Reader, steps: object) -> tuple[list[Term], dict[int, Inference]]:
    """The formula of each step, and by position the inferences, which are not checked here."""
    proved: list[Term] = []
    inferences: dict[int, Inference] = {}
    for position, step in enumerate(array(steps, "`steps`")):
        with at_step(position):
            formula, inference = _step(reader, record(step, "it"), proved)
        proved.append(formula)
        if inference is not None:
            inferences[position] = inference
    return proved, inferences


@contextmanager
def at_step(position: int) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Invalid(f"step {position}: {error}") from None


def _step(
    reader: Reader, step: dict[str, Any], proved: Sequence[Term]
) -> tuple[Term, Inference | None]:
    def cited(position: object) -> Term:
        return item(proved, position, "an earlier step")

    def listed(key: str) -> list[Any]:
        return array(step.get(key), f"`{key}`")

    def binder(op: str) -> Term:
        term = reader.expanded(step.get("term"))
        if term.op != op or term.free:
            raise Invalid(f"its term must be a closed `{op}`")
        return term

    run = reader.terms.remember
    match rule := step.get("rule"):
        case "linear" | "nonlinear":
            formula = reader.closed(step.get("formula"))
            premises = tuple([cited(position) for position in listed("premises")])
            return formula, Inference(rule == "linear", premises, formula)
        case "instance":
            pairs = [array(pair, "an entry of the mapping", 2) for pair in listed("mapping")]
            mapping = tuple([(reader.symbol(s), reader.expanded(t)) for s, t in pairs])
            return run(_instance, cited(step.get("of")), mapping), None
        case "elim":
            return run(_elim, binder("all"), reader.closed(step.get("at"), INT)), None
        case "intro":
            return run(_intro, binder("all")), None
        case "unfold":
            return run(_unfold, binder("rec")), None
        case "invert":
            return run(_invert, binder("inv")), None
        case "induct":
            formula = reader.closed(step.get("formula"))
            variable = reader.symbol(step.get("variable"))
            cases = cited(step.get("base")), cited(step.get("step"))
            return run(_induct, formula, variable, *cases), None
        case "farkas":
            return (formula := _not_all(reader, step)), Inference(True, (), formula)
    raise Invalid(f"there is no rule {quoted(rule)}")


def _instance(terms: Terms, formula: Term, pairs: Sequence[tuple[Symbol, Term]]) -> Term:
    mapping = dict(pairs)
    if len(mapping) != len(pairs):
        raise Invalid("the mapping gives a symbol twice")
    for symbol, term in pairs:
        if not fits(term.sort, symbol.sort):
            raise Invalid(f"the mapping puts a term of sort {term.sort} for a {symbol.sort} symbol")
        if term.reals or term.ints >> symbol.arity:
            raise Invalid("a term of the mapping has a free index that is not an int argument")
    return substitute(terms, formula, mapping)


def _elim(terms: Terms, term: Term, k: Term) -> Term:
    t, (size, body) = terms.apply, term.args
    given = t("and", term, t("<=", terms.number(0), k), t("<", k, size))
    return t("implies", given, rebind(terms, body, [k]))


def _intro(terms: Terms, term: Term) -> Term:
    t, (size, body) = terms.apply, term.args
    c = t("first", size, body)
    fails = t("not", rebind(terms, body, [c]))
    return t("or", term, t("and", t("<=", terms.number(0), c), t("<", c, size), fails))


def _unfold(terms: Terms, term: Term) -> Term:
    t, (size, base, step) = terms.apply, term.args
    j = t("-", size, terms.number(1))
    before = terms.make("rec", term.payload, (j, base, step))
    after = rebind(terms, step, [before, j])
    return t("=", term, t("ite", t("<=", size, terms.number(0)), base, after))


def _invert(terms: Terms, term: Term) -> Term:
    t, (x,) = terms.apply, term.args
    return t("or", t("=", x, terms.number(0)), t("=", t("*", x, term), terms.number(1)))


def _induct(terms: Terms, formula: Term, variable: Symbol, base: Term, step: Term) -> Term:
    if variable.arity or variable.sort != INT:
        raise Invalid("induction must be on an int of arity 0")
    t, j = terms.apply, terms.make("symbol", variable, ())
    natural = t("<=", terms.number(0), j)
    if base is not substitute(terms, formula, {variable: terms.number(0)}):
        raise Invalid("the base of the induction is not the formula at 0")
    following = substitute(terms, formula, {variable: t("+", j, terms.number(1))})
    if step is not t("implies", t("and", natural, formula), following):
        raise Invalid("the step of the induction does not lead from the formula at j to j + 1")
    return t("implies", natural, formula)
