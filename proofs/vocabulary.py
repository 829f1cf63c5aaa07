"""All that a claim of your own may use. `docs/library.md` describes each name."""

from proofs.claims.appendices.descent import K
from proofs.language import (
    And,
    If,
    Implies,
    Not,
    Or,
    Real,
    count,
    define,
    exists,
    forall,
    maximum,
    minimum,
    recursion,
    table,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.suite.catalogue import Catalogue, suite
from proofs.suite.symbols import Function, Int
from proofs.theory import library, markov, trials
from proofs.theory.chance import Omega, Pr, chance, chances, each_run, in_run, mean, of_run
from proofs.theory.conditioning import independent
from proofs.theory.ercs import (
    L,
    W,
    a,
    consistent,
    dominated,
    error,
    losers,
    position,
    rho,
    satisfies,
    solves,
    spread,
    undominated,
    winners,
)
from proofs.theory.inconsistency import inconsistent, stuck
from proofs.theory.runs import (
    converged,
    errors,
    from_zero,
    l,
    p,
    r,
    theta,
    times,
    updates,
    updates_all,
    w,
)
from proofs.theory.sums import least
from proofs.theory.vectors import dot, norm2
from proofs.verdict.claim import Claim, claim
from proofs.verdict.lemmas import lemma

THEOREMS = suite()
"""The claims of the suite by id, to cite."""
LEMMAS = Catalogue(library.LEMMAS)
"""The general lemmas by name, to cite."""

__all__ = [
    "LEMMAS",
    "THEOREMS",
    "And",
    "Claim",
    "Function",
    "If",
    "Implies",
    "Int",
    "K",
    "L",
    "Not",
    "Omega",
    "Or",
    "Pr",
    "Real",
    "T",
    "W",
    "a",
    "chance",
    "chances",
    "claim",
    "consistent",
    "converged",
    "count",
    "define",
    "dominated",
    "dot",
    "each_run",
    "error",
    "errors",
    "exists",
    "forall",
    "from_zero",
    "in_run",
    "inconsistent",
    "independent",
    "l",
    "least",
    "lemma",
    "losers",
    "m",
    "markov",
    "maximum",
    "mean",
    "minimum",
    "n",
    "norm2",
    "of_run",
    "p",
    "position",
    "r",
    "recursion",
    "rho",
    "satisfies",
    "solves",
    "spread",
    "stuck",
    "table",
    "theta",
    "times",
    "total",
    "trials",
    "undominated",
    "updates",
    "updates_all",
    "w",
    "winners",
]
