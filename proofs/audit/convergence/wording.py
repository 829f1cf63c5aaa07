"""The findings in sentences, in the user's own names."""

from fractions import Fraction

from edra_core.formats import Data
from edra_core.support.phrases import MAX_ITEMS, count, counted, exact, listed
from proofs.audit.convergence.evidence import explain
from proofs.audit.convergence.results import Conflict, Extreme, RuleAudit

__all__ = [
    "MAX_ITEMS",
    "TIMED_OUT",
    "consistency",
    "count",
    "counted",
    "exact",
    "explain",
    "explain_conflict",
    "extent",
    "failure",
    "listed",
    "sample",
    "usually",
]

TIMED_OUT = "The clock stopped the searches early, so another run may find more or less."


def consistency(data: Data) -> str:
    """The verdict on consistent data. No ranking breaks a tie, so OTSoft would find no grammar."""
    if not (ties := data.ties):
        return "The data are consistent."
    pairs = listed([data.label(i) for i in ties], "; ")
    return (
        f"The data are consistent as ERCs, but in {counted(len(ties), 'pair')} the loser ties with "
        f"the winner, and no ranking makes it lose ({pairs})."
    )


def extent(extreme: Extreme | None) -> str:
    """The value, or its bounds, labelled so."""
    if extreme is None:
        return "-"
    if extreme.exact is not None:
        return count(extreme.exact)
    upper = "" if extreme.at_most is None else f", at most {count(extreme.at_most)}"
    return f"at least {count(extreme.at_least)}{upper}"


def explain_conflict(data: Data, conflict: Conflict) -> str:
    if len(conflict.rows) == 1:
        return (
            f"No constraint prefers the winner in {data.label(conflict.rows[0])}, and some prefer "
            "the loser: the winner is harmonically bounded."
        )
    return (
        f"No ranking satisfies these {len(conflict.rows):,} rows: each W among them faces an L in "
        "its column. Drop any one, and some ranking satisfies the others."
    )


def failure(result: RuleAudit) -> str | None:
    """How a rule fails, if some order is proved not to converge."""
    if not result.fails:
        return None
    if result.fair != "diverges":
        return f"{result.rule.name} fails only if data are withheld, as far as is known."
    orders = "every order" if result.verdict == "never" else "some orders"
    return f"{result.rule.name} fails even when it keeps seeing all the data, in {orders}."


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
