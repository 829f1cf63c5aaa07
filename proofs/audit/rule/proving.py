"""Proving, in the kernel, a bound for one promotion."""

import json
from functools import cache

from edra_core import Rule, bounds, diagonal, learn
from proofs.audit.ratio import pieces
from proofs.audit.rule.conditions import Condition, at, whole_or_large
from proofs.audit.rule.result import RuleDecision
from proofs.claims import CLAIMS
from proofs.claims.appendices.descent import (
    K,
    an_error_has_a_winner,
    counts_at_an_error,
    falling_sum,
    sum_drops,
)
from proofs.claims.appendices.invariant import RUN
from proofs.claims.beyond.demote_all import RUN_ALL, factorial
from proofs.language import And, Expr, Or, forall, lift
from proofs.language.sizes import T, n
from proofs.suite.certificate import certificate
from proofs.suite.decide import decide
from proofs.tactics import Fact, Proof, Prover, StepFailed
from proofs.theory.ercs import L, losers
from proofs.theory.runs import erc, errors, l, p, start_spread, w
from proofs.theory.sums import counting, t
from proofs.theory.values import run_model
from proofs.verdict.claim import Claim

prover = cache(Prover)
"""One for the process, so that each lemma is proved once."""


def prove_rule(rule: Rule, condition: Condition) -> RuleDecision | None:
    """`converges`, if the kernel proves the condition for this promotion, and the bound from it."""
    claim = _claim(rule, condition)
    try:
        prover().prove(claim)
    except StepFailed:
        return None  # `decide` would go on to seek a counterexample, which decides nothing here.
    judgement = decide(claim, prover())
    if (judgement.verdict, judgement.scope) != ("proved", "all"):
        return None
    return RuleDecision(
        rule,
        "converges",
        bound=condition.formula(),
        theorem=condition.theorem,
        condition=str(condition),
        certificate=json.dumps(certificate(claim, judgement), separators=(",", ":")) + "\n",
    )


def _claim(rule: Rule, condition: Condition) -> Claim:
    demotes_all = rule.demote == "all"

    def demoted(t: Expr) -> Expr:
        return losers(erc(t)) if demotes_all else l(t)

    def ways(t: Expr) -> list[Expr]:
        """What p(t) is, for each way that the mins and maxes can go."""
        found = []
        for ratio in pieces(rule.promote, demoted(t), w(t)):
            equation = p(t) * lift(ratio.bottom) == lift(ratio.top)
            where = [lift(x) <= y for x, y in ratio.where]
            found.append(And(*where, equation) if where else equation)
        return found

    def promotes(t: Expr) -> Expr:
        first, *others = ways(t)
        return Or(first, *others) if others else first

    scale = lift(at(condition.scale or (1,), n))
    enough, bound = {
        "falling-sum": (sum_drops(t, scale, 1), bounds.falling_sum(n, start_spread, scale)),
        "theorem-3": (p(t) * w(t) <= l(t), bounds.theorem_3(n, start_spread)),
        "demote-all.bound": (p(t) * w(t) <= 1, bounds.demote_all(n, start_spread)),
        "demote-all.factorial": (
            p(t) == 0,
            bounds.demote_all_factorial(factorial(n), start_spread),
        ),
    }[condition.theorem]
    promotion = forall(T, promotes)

    def script(proof: Proof) -> Fact:
        now = proof.fix(t, below=T)
        given = [Or(*whole_or_large(x, condition.whole_below)) for x in (demoted(t), w(t))]
        given += [] if demotes_all else [l(t) + w(t) <= n]
        good = And(p(t) >= 0, enough)
        algebra = [now.algebra(good, given=[way, *given]) for way in ways(t)]
        if demotes_all:
            some = counting(now, lambda k: L(erc(t)(k)))
            counts = now.have("an error has an L", demoted(t) >= 1, by=[errors, some])
        each = now.have(
            "each update meets the side condition",
            good,
            by=[
                promotion,
                counts if demotes_all else counts_at_an_error,
                an_error_has_a_winner,
                *algebra,
            ],
        )
        if not condition.scale:
            return proof.qed(by=[each, CLAIMS[condition.theorem]])
        positive = proof.algebra(scale >= 0, given=[n >= 1])
        return proof.qed(by=[each, positive, proof.cite(falling_sum, {K: scale})])

    return Claim(
        id="rule",
        statement=f"With the promotion {rule.promote}, at most {condition.formula()} errors.",
        given={**(RUN_ALL if demotes_all else RUN), "promotion": promotion},
        then=T <= bound,
        proof=script,
        examples=lambda: [run_model(diagonal(3), learn(diagonal(3), rule))],
    )
