"""The searches for a model, put together: what is suggested, the solver, and runs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from proofs.kernel.solver import Effort
from proofs.kernel.terms import Term
from proofs.models.forward import WORK, forward, sampled
from proofs.models.search import QUICK, Reach, candidates, plainest
from proofs.theory.ercs import a
from proofs.theory.real_runs import WIDEST, WIDEST_IF_QUICK, real_runs
from proofs.verdict.evaluate import Model, evaluate, first_model
from proofs.verdict.judge import Seek

MOST_SAMPLES = 30


def seeker(suggestions: Sequence[Model], effort: Effort, reach: Reach) -> Seek:
    def seek(formula: Term) -> Iterator[Model]:
        if a.symbol in formula.symbols:
            runs = real_runs(formula, WIDEST_IF_QUICK if reach.sparse else WIDEST)
        else:
            runs = forward(formula, least=reach.least, work=WORK // (10 if reach.sparse else 1))
        return candidates(formula, effort, reach, suggestions=suggestions, runs=runs)

    return seek


def plain_model(formula: Term, effort: Effort, reach: Reach) -> Model | None:
    """One whose numbers are easy to read, if there is such a one near the first that is found."""
    model = first_model(formula, seeker((), effort, reach)(formula))
    return model and plainest(formula, model, effort)


def samples(formula: Term, suggestions: Sequence[Model], effort: Effort) -> list[Model]:
    """Some models, which differ."""

    def models(found: Iterable[Model]) -> list[Model]:
        return list(islice((x for x in found if evaluate(formula, x)), MOST_SAMPLES))

    runs = real_runs(formula, WIDEST_IF_QUICK) if a.symbol in formula.symbols else sampled(formula)
    found = models(runs)
    others = len(found) < MOST_SAMPLES // 3
    return found + models(
        candidates(formula, effort, QUICK, suggestions=suggestions, others=others)
    )
