"""`edra run`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Unpack

import typer

from edra_core import RULES, InputError
from edra_core.fast import MAX_ERRORS
from edra_core.learner import Order
from edra_core.support.files import Output, check_outputs
from edra_core.support.outputs import TRACE
from proofs.cli import options, run_output
from proofs.cli.output import Exit, Json, progress

if TYPE_CHECKING:
    from edra_core import Learner
    from edra_core.formats import Data, Reading
    from edra_core.running import Outcome
    from edra_core.running.problem import Setting
    from edra_core.sampling import Sample


@options.reads_data
def command(
    source: options.Source,
    rule: options.RuleName = None,
    promote: options.Promote = None,
    demote: options.Demote = None,
    start: options.Start = None,
    value: options.Values = None,
    losers: options.Losers = None,
    given: options.Given = None,
    no_fixed: options.NoFixed = False,
    order: Annotated[
        str | None,
        typer.Option(
            metavar="cyclic|random|frequency|3,1,2",
            help="Feed the rows in turn, at random or by their input's frequency until "
            "convergence, or these rows once.  [default: cyclic, or random with --runs]",
        ),
    ] = None,
    runs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Summarise this many runs in random order."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the random order.")] = 0,
    max_errors: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            help="Stop a run after this many errors.  [default: none where a theorem says that it "
            "converges; else 2,000,000, or 100,000 with --runs]",
        ),
    ] = None,
    trace: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Write each update there.")
    ] = None,
    force: options.Force = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Run the ranking learner on data, in exact arithmetic. The default rule is calibrated.

    Exits with 1 if a run does not converge or the data are inconsistent.
    """
    from edra_core.formats import read_data
    from edra_core.running import run_learner

    chosen = options.chosen_rule(rule, promote, demote) or RULES["calibrated"]
    rows = _chosen_order(order, runs)
    if runs and trace:
        raise InputError("--trace records one run; leave out either it or --runs")
    inputs = source, reading.get("winners"), *(given or ())
    check_outputs([Output("--trace", trace, TRACE)], inputs=inputs, force=force)
    data = read_data(source, **reading)
    setting = options.chosen_setting(data, start, value, losers, given, no_fixed)
    with progress() as show:

        def run(limit: int | None) -> "Outcome | Sample":
            if runs:
                from edra_core.sampling import sample_runs

                return sample_runs(
                    data,
                    chosen,
                    runs=runs,
                    order=rows,
                    seed=seed,
                    max_errors=limit,
                    progress=lambda done: show(f"of {runs:,} runs", done, runs),
                    **setting,
                )
            return run_learner(
                data,
                chosen,
                order=rows,
                seed=seed,
                max_errors=limit,
                trace=trace,
                force=force,
                progress=lambda made: show(
                    f"{made:,} errors", made, max(limit or MAX_ERRORS, made)
                ),
                **setting,
            )

        result = run(max_errors)
        if (
            max_errors is None
            and result.was_cut
            and (bound := _proved_bound(data, chosen, setting))
        ):
            result = run(bound)
    (run_output.print_fields if json else run_output.print_words)(chosen.name, result)
    raise typer.Exit(Exit.OK if result.converged else Exit.FINDING)


def _proved_bound(data: "Data", rule: "Learner", setting: "Setting") -> int | None:
    """Weights on these data may bound a rule that is above its threshold."""
    from proofs.audit import audit

    (found,) = audit(data, rules=rule, budget=0, sample=False, **setting).rules
    return None if found.bound is None else int(found.bound)


def _chosen_order(text: str | None, runs: int | None) -> Order | Literal["frequency"]:
    match text and text.casefold():
        case None:
            return "random" if runs else "cyclic"
        case "cyclic" | "random" | "frequency" as order:
            return order
    for place, item in enumerate(items := str(text).split(","), 1):
        if not re.fullmatch(r"\s*[0-9]{1,18}\s*", item, re.ASCII):
            raise InputError(
                f"--order, item {place}: {item!r} is not a row number; "
                "write cyclic, random, frequency, or rows as in 3,1,2"
            )
    return [int(item) - 1 for item in items]
