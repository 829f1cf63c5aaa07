"""Putting one slip into a step of a proof."""

from dataclasses import replace

from proofs.kernel.terms import BOOL, make, number
from proofs.tactics import Proof
from proofs.tactics.outline import _Outline


def slipped(formula):
    """Its last relation is off by one, or is denied."""
    op, args = formula.op, formula.args
    if op in ("and", "implies", "all") and args:
        return make(op, *args[:-1], slipped(args[-1]))
    if op in ("<", "<=", "=", ">=", ">") and args[0].sort != BOOL:
        return make(op, args[0], make("+" if ">" in op else "-", args[1], number(1)))
    return make("not", formula)


def planted(claim, name, monkeypatch):
    """The claim, with a slip in the step of this name."""
    wrong = replace(claim, id="planted")
    for owner in (Proof, _Outline):
        for method in ("have", "induct"):
            real = getattr(owner, method)

            def slipping(self, title, formula, *, real=real, **hints):
                if self._lemma is wrong and title == name:
                    formula = type(formula)(slipped(formula.term))
                return real(self, title, formula, **hints)

            monkeypatch.setattr(owner, method, slipping)
    return wrong
