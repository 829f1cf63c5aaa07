"""Questions to Z3 whose answers only guide the search. The kernel asks again for itself."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any, final

from proofs.kernel.solver import Effort, Session, numeral, translated
from proofs.kernel.terms import INT, REAL, Term
from proofs.tactics.polynomials import Polynomial, written
from proofs.tactics.products import Expansion, ProductFact

_LAWS = {
    "zero": "(=> (= {1} 0.0) (= {2} 0.0))",
    "signs": "(let ((x {0}) (y {1}) (z {2})) (and"
    " (= (>= z 0.0) (or (and (>= x 0.0) (>= y 0.0)) (and (<= x 0.0) (<= y 0.0))))"
    " (= (<= z 0.0) (or (and (>= x 0.0) (<= y 0.0)) (and (<= x 0.0) (>= y 0.0))))))",
}
"""Those of `laws`, with the left factor, the right and the result to be filled in."""


@cache
def _real(value: Fraction | int) -> str:
    return numeral(Fraction(value), REAL)


@final
class Probe:
    """One for each proof, so that no answer depends on what was proved before it."""

    def __init__(self) -> None:
        self._session = Session("(set-option :produce-unsat-assumptions true)")
        self._cores = Session("(set-option :produce-unsat-cores true)")
        self._context = cache(_new_context)

    def needed(
        self, negation: Term, premises: Sequence[Term], facts: Sequence[ProductFact], effort: Effort
    ) -> list[int]:
        """The places of some premises and facts, in one count, that contradict the formula.

        It raises as `refute` does. Most facts are never needed, so they are not built as terms.
        """
        parts = [part for fact in facts for part in fact if not isinstance(part, str)]
        monomials = dict.fromkeys(m for x in parts if not isinstance(x, Term) for m in x)
        numbers = {m: written({m: 1}) for m in monomials if m}
        products = [part for part in parts if isinstance(part, Term)]
        terms = [negation, *premises, *products, *numbers.values()]
        texts, asserting = translated(terms, False)
        names = {
            x: f"(to_real {y})" if x.sort == INT else y for x, y in zip(terms, texts, strict=True)
        }

        def text(part: Term | Polynomial) -> str:
            if isinstance(part, Term):
                return names[part]
            scaled = (
                f"(* {_real(c)} {names[numbers[m]]})" if m else _real(c) for m, c in part.items()
            )
            return f"(+ 0.0 {' '.join(scaled)})" if part else "0.0"

        claims = [names[premise] for premise in premises] + [
            f"(= {text(fact.product)} {text(fact.result)})"
            if isinstance(fact, Expansion)
            else _LAWS[fact.law].format(*map(text, fact[1:]))
            for fact in facts
        ]
        script = "".join(f"(declare-const p{i} Bool)" for i in range(len(claims)))
        script += asserting([names[negation], *(f"(=> p{i} {x})" for i, x in enumerate(claims))])
        check = f"(check-sat-assuming ({' '.join(f'p{i}' for i in range(len(claims)))}))"
        core = self._session.refute(script, effort, check, "(get-unsat-assumptions)")
        return sorted(map(int, re.findall(r"\d+", core)))

    def absurd(self, comparisons: Sequence[Term], effort: Effort) -> list[int]:
        """The places of some that no real numbers meet. It raises as `refute` does."""
        texts, asserting = translated(comparisons, True)
        script = "".join(f"(declare-const p{i} Bool)" for i in range(len(texts)))
        script += asserting(f"(=> p{i} {text})" for i, text in enumerate(texts))
        script += "".join(f"(assert (! p{i} :named n{i}))" for i in range(len(texts)))
        check = "(check-sat-using qfnra-nlsat)"
        core = self._cores.refute(script, effort, check, "(get-unsat-core)")
        return sorted(map(int, re.findall(r"\d+", core)))

    def values(
        self, formulas: Sequence[Term], parts: Sequence[Term], effort: Effort
    ) -> list[Fraction | bool] | None:
        """Values for the parts under which a linear step sees no contradiction."""
        import z3

        texts, asserting = translated([*parts, *formulas], False)
        script = "".join(f"(declare-const v{i} {x.sort.title()})" for i, x in enumerate(parts))
        texts[: len(parts)] = [f"(= v{i} {texts[i]})" for i in range(len(parts))]
        solver = z3.SimpleSolver(ctx=self._context())
        solver.set(rlimit=max(1, effort.limit), random_seed=effort.seed, ctrl_c=False)
        solver.from_string(script + asserting(texts))
        if solver.check() != z3.sat:
            return None
        model = solver.model()
        found = {symbol.name(): model[symbol] for symbol in model}
        values = (found[f"v{place}"] for place in range(len(parts)))
        return [z3.is_true(x) if z3.is_bool(x) else Fraction(x.as_string()) for x in values]


def _new_context() -> Any:
    import z3

    return z3.Context()
