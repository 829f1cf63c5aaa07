"""A witness or a counterexample that the author of a claim gives."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal

from edra_core import Erc, InputError, Matrix, Run
from proofs.kernel.terms import BOOL, INT, Refused, Symbol
from proofs.language import Expr, Not
from proofs.language.expressions import symbol_of
from proofs.language.sizes import T, m, n
from proofs.tactics.citing import symbol_named
from proofs.theory.ercs import a, entries
from proofs.theory.runs import r, theta
from proofs.theory.values import matrix_model, run_model
from proofs.verdict.claim import Claim
from proofs.verdict.evaluate import Model, Scalar, assign, evaluate, simplest
from proofs.verdict.judge import Judgement

Kind = Literal["witness", "counterexample"]


def given_model(claim: Claim, kind: Kind) -> list[Model]:
    """The model, if the claim gives one. It may leave some symbols to the search."""
    if (written := getattr(claim, kind)) is None:
        return []
    try:
        match written if isinstance(written, tuple | list) else [written]:
            case [Matrix() as matrix, Run() as run, *rest]:
                if len(run.trace) != run.errors or len(run.start) != matrix.n:
                    raise Refused("the run must be one of `edra_core.learn` on this matrix")
                model = dict(run_model(matrix, run))
            case [Matrix() as matrix, *rest]:
                model = dict(matrix_model(matrix))
            case rest:
                model = {}
        for values in rest:
            if not isinstance(values, Mapping):
                raise Refused("give a matrix and a run of edra_core, or a dict of values by name")
            model |= _plain(claim, values)
    except (Refused, InputError) as error:
        raise InputError(f"{claim.id}: its {kind}: {error}") from None
    return [model]


def shortcoming(claim: Claim, kind: Kind, judgement: Judgement) -> str:
    """Why what is given was not used as the witness, or as the counterexample."""
    parts = {"the least sizes": claim.domain} | {
        f"the hypothesis [{name}]": [formula] for name, formula in claim.given.items()
    }
    sought = judgement.verdict == "proved" if kind == "witness" else judgement.verdict != "proved"
    for model in given_model(claim, kind):
        if sought and any(_completes(x, model) for x in judgement.witnesses or [judgement.model]):
            continue

        def fails(formula: Expr, model: Model = model) -> bool:
            return formula.term.symbols <= model.keys() and not evaluate(formula.term, model)

        for name, formulas in parts.items():
            if any(map(fails, formulas)):
                return f"The {kind} that is given does not meet {name}."
        if kind == "counterexample" and fails(Not(claim.then)):
            return "The counterexample that is given meets the conclusion."
        if sought:
            aim = "each condition of the conclusion" if kind == "witness" else "not the conclusion"
            return (
                f"The {kind} that is given is not used: no values were found for the rest that "
                f"meet the hypotheses and {aim}."
            )
    return ""


def _completes(whole: Model | None, part: Model) -> bool:
    return whole is not None and all(
        whole[symbol].get(at, 0) == x
        for symbol in part.keys() & whole.keys()
        for at, x in part[symbol].items()
    )


def _plain(claim: Claim, values: Mapping[Any, Any]) -> Model:
    """From values as `--json` prints them: ERCs may be strings, and the rows `r` count from 1."""
    symbols = sorted(claim.formula.term.symbols)
    found: dict[Symbol, Mapping[tuple[int, ...], Scalar]] = {}
    sizes: dict[Expr, int] = {}
    for key, value in values.items():
        symbol = symbol_named(key, symbols, "the claim")
        points = found[symbol] = _points(symbol, value, ())
        if symbol == r.symbol:
            found[symbol] = {point: row - 1 for point, row in points.items()}
        elif symbol in (a.symbol, theta.symbol) and points:
            rows, columns = (max(axis) + 1 for axis in zip(*points, strict=True))
            sizes |= {n: columns} | ({m: rows} if symbol == a.symbol else {T: rows - 1})
    return {**assign({x: size for x, size in sizes.items() if symbol_of(x) in symbols}), **found}


def _points(symbol: Symbol, value: Any, at: tuple[int, ...]) -> dict[tuple[int, ...], Scalar]:
    where = f"{symbol.name}({', '.join(map(str, at))})" if at else symbol.name
    if len(at) < symbol.arity:
        if len(at) == symbol.arity - 1 and isinstance(value, str | Erc):
            value = entries(Erc(str(value)))
        if not isinstance(value, list | tuple | range | Matrix):
            raise Refused(f"{where} takes a list")
        rows = (_points(symbol, row, (*at, i)) for i, row in enumerate(value))
        return {point: x for row in rows for point, x in row.items()}
    if symbol.sort == BOOL:
        if type(value) is not bool:
            raise Refused(f"{where} takes True or False")
        return {at: value}
    try:
        number = Fraction(value) if type(value) in (int, Fraction, str) else None
    except (ValueError, ZeroDivisionError):
        number = None
    if number is None or (symbol.sort == INT and number.denominator != 1):
        kind = "an integer" if symbol.sort == INT else 'an int, a Fraction or text such as "1/3"'
        raise Refused(f"{where} takes {kind}")
    return {at: simplest(number)}
