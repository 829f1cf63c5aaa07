"""The findings in sentences, in the user's own names."""

from collections.abc import Iterator
from fractions import Fraction

from edra_core.formats import Data
from edra_core.running.problem import Problem
from edra_core.support.phrases import MAX_ITEMS, count, counted, listed
from proofs.audit.consistency import explain_conflict, subject, verdict
from proofs.audit.convergence.result import Audit, Order, RuleAudit, key, numbered

TIMED_OUT = "The clock stopped the searches early, so another run may find more or less."


def consistency(result: Audit) -> str:
    """The verdict on the data, with what it assumes."""
    data, given = result.data, result.problem.given.ercs
    said = verdict(data, result.consistent_with_given)
    if result.conflict and given_rows(result):
        said = f"No ranking fits {subject(data)} together with the given rankings."
    elif result.consistent_with_given and given:
        said += " They allow the given rankings."
    return " ".join([said, *data.assumptions])


def data_rows(result: Audit) -> list[int]:
    """The conflict's rows that are the data's own."""
    return (
        [i for i in result.conflict.rows if i < len(result.data.matrix)] if result.conflict else []
    )


def given_rows(result: Audit) -> list[int]:
    return list(result.conflict.rows[len(data_rows(result)) :]) if result.conflict else []


def conflict(result: Audit) -> str:
    if not (given := given_rows(result)):
        return explain_conflict(result.data, data_rows(result))
    rankings = listed(list(map(result.problem.label, given)), "; ")
    rows = " and the rows below" * bool(data_rows(result))
    return f"The conflict is between these rankings ({rankings}){rows}, and none can be dropped."


def explain(data: Data, result: RuleAudit) -> Iterator[str]:
    """The evidence for a verdict, a sentence or a formula at a time."""
    problem = Problem(data, (), given=result.given)
    if result.proof:
        yield from result.proof.words(problem)
    yield from _extremes(problem, result)
    if result.tried:
        yield f"What was tried: {'; '.join(result.tried)}."


def _extremes(problem: Problem, result: RuleAudit) -> Iterator[str]:
    fewest, most = result.fewest, result.most
    if fewest and most and fewest.order and fewest.exact is not None and fewest.exact == most.exact:
        errors = counted(fewest.exact, "error")
        yield f"Every complete run makes {errors}. One is {numbered(fewest.order)}."
        yield from key(problem, fewest.order)
        return
    shown: Order = ()
    for name, extreme in (("Fewest", fewest), ("Most", most)):
        if extreme and (order := extreme.order):
            errors = f"{name} errors{' found' * (extreme.exact is None)}: {count(len(order))}"
            yield f"{errors}, in the converging order {numbered(order)}."
            shown += order[:MAX_ITEMS]
    yield from key(problem, shown)


def waiting(result: Audit) -> str | None:
    """The bounds on the mean number of trials."""
    bounds = [f"{count(x.mean_trials)} for {x.rule.name}" for x in result.rules if x.mean_trials]
    opening = "In random order, the mean number of data heard before convergence is at most"
    problem = result.problem
    unheard = problem.losers == "own" and len(problem.marks) < len(problem.data.tableaux)
    only = " Only inputs with a winner and a loser count." * unheard
    return f"{opening} {listed(bounds)}.{only}" if bounds else None


def failure(result: RuleAudit) -> str | None:
    """How a rule fails, if some order is proved not to converge."""
    if not result.fails:
        return None
    if result.fair != "diverges":
        return f"{result.rule.name} fails only if data are withheld, as far as is known."
    orders = "every order" if result.verdict == "never" else "some orders"
    noise = ", and with any noise" * bool(result.proof and result.proof.survives_noise)
    return f"{result.rule.name} fails even when it keeps seeing all the data, in {orders}{noise}."


def undecided(result: RuleAudit) -> str | None:
    advice = "is undecided: nothing was proved within the budget, and a larger --budget may help."
    return f"{result.rule.name} {advice}" if result.verdict == "undecided" else None


def usually(result: RuleAudit) -> str:
    """The sample, for a cell of a table."""
    if not (drawn := result.sampled):
        return "-"
    share = f"{drawn.converged_runs:,} of {drawn.runs:,} converge"
    if not drawn.converged or drawn.errors_median is None:
        return f"{share} within {counted(drawn.max_errors or 0, 'error')}"
    return f"{share}, median {_near(drawn.errors_median)}"


def sample(result: RuleAudit) -> str | None:
    """The sample, labelled as one."""
    if not (drawn := result.sampled):
        return None
    said = f"A sample, which proves nothing: of {counted(drawn.runs, 'run')} in random order, "
    limit = f" within {counted(drawn.max_errors or 0, 'error')}"
    if drawn.errors_median is None or drawn.errors_mean is None:
        return f"{said}none converged{limit}."
    said += "all converged" if drawn.converged else f"{drawn.converged_runs:,} converged{limit}"
    if drawn.errors_min == drawn.errors_max:
        return f"{said}, each after {counted(drawn.counts[0][0], 'error')}."
    return (
        f"{said}, after {drawn.errors_min:,} to {drawn.errors_max:,} errors "
        f"(median {_near(drawn.errors_median)}, mean {_near(drawn.errors_mean)})."
    )


def _near(value: Fraction) -> str:
    return f"{float(value):,.1f}".removesuffix(".0")
