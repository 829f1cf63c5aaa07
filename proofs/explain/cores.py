"""Z3's advice on which comparisons matter. Wrong advice can only cost a proof."""

from collections.abc import Sequence

from proofs.checker.smtlib import script
from proofs.checker.sums import Literal
from proofs.explain.budget import Budget

_EFFORT = 200_000  # Z3's own count of operations, for one question


def core(budget: Budget, literals: Sequence[Literal]) -> list[Literal]:
    """Some of the literals that still contradict each other over the reals, or else all."""
    try:
        import z3
    except ImportError:  # The checker alone, with an older certificate.
        return list(literals)
    context = z3.Context()  # A new one, so that no earlier question sways an answer.
    formulas = [atom if holds else budget.apply("not", atom) for atom, holds in literals]
    text = script(budget, False, formulas, budget.apply("or"))
    kept = dict(zip(literals, z3.parse_smt2_string(text, ctx=context), strict=False))
    for literal in reversed(literals):
        budget.spend(_EFFORT // 20)
        solver = z3.Tactic("qfnra-nlsat", context).solver()
        solver.set(rlimit=_EFFORT, ctrl_c=False)
        solver.add(*[formula for other, formula in kept.items() if other != literal])
        if solver.check() == z3.unsat:
            del kept[literal]
    return list(kept)
