"""What `edra run` prints: one run's ending and values, or a sample's statistics."""

from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING

from edra_core.support.phrases import counted, with_decimal
from proofs.cli.output import print_json, print_table, say

if TYPE_CHECKING:
    from edra_core.running import Outcome
    from edra_core.sampling import Sample

_BARS, _WIDTH = 12, 40
_ADVICE = "Raise --max-errors to go on, or ask `edra audit` whether any run converges."


def print_fields(rule: str, result: "Outcome | Sample") -> None:
    problem = result.problem
    about = {"rule": rule, "constraints": problem.data.constraints, "notes": problem.notes}
    print_json({**result.fields(), "consistent": result.consistent, **about, **problem.fields()})


def print_words(rule: str, result: "Outcome | Sample") -> None:
    from edra_core.running import Outcome

    problem, matrix = result.problem, result.problem.data.matrix
    say(f"Rule: {rule}. ERCs: {len(matrix):,}. Constraints: {matrix.n:,}.\n{problem.model}")
    for note in problem.notes:
        say(f"Note: {note}")
    if not (fits := problem.stratification.consistent):
        rows = "The data and the given rankings" if result.consistent else "The data"
        say(f"{rows} are inconsistent, so no run converges. `edra audit` shows the conflict.")
    if isinstance(result, Outcome):
        _print_run(result)
    elif fits:
        _print_sample(result)
    else:
        say("The learner was not run.")


def _print_run(outcome: "Outcome") -> None:
    say(outcome.ending + f"\n{_ADVICE}" * (outcome.stopped == "limit"))
    if outcome.stopped != "inconsistent":
        say()
        values = ((name, with_decimal(value)) for name, value in outcome.values.items())
        print_table([("constraint", "value"), *values])


def _print_sample(sample: "Sample") -> None:
    how = "in random order" if sample.order == "random" else "by the inputs' frequencies"
    say(
        f"A sample, not a proof: {sample.converged_runs:,} of {counted(sample.runs, 'run')} "
        f"{how} converged (seed {sample.seed})."
    )
    if cut := sample.runs - sample.converged_runs:
        limit = counted(sample.max_errors or 0, "error")
        say(f"{cut:,} stopped at the limit of {limit}.\n{_ADVICE}")
    if sample.errors_median is None or sample.errors_mean is None:
        return
    least, most = sample.counts[0][0], sample.counts[-1][0]
    say(
        f"Errors{' of the runs that converged' if cut else ''}: least {least:,}, "
        f"median {_decimal(sample.errors_median)}, mean {_decimal(sample.errors_mean)}, "
        f"most {most:,}."
    )
    span = (most - least) // _BARS + 1
    bars: Counter[int] = Counter()
    for errors, runs in sample.counts:
        bars[errors - (errors - least) % span] += runs
    rows = [("errors", "runs", "")]
    for low in range(least, most + 1, span):
        high, length = min(low + span - 1, most), round(_WIDTH * bars[low] / max(bars.values()))
        errors_text = f"{low:,}" if low == high else f"{low:,} to {high:,}"
        rows.append((errors_text, f"{bars[low]:,}", "#" * length))
    say()
    print_table(rows)


def _decimal(number: Fraction) -> str:
    """To two places. The JSON has the exact value."""
    return f"{float(round(number, 2)):,}".removesuffix(".0")
