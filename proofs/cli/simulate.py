"""`edra simulate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from edra_core.support.files import check_outputs
from proofs.cli import options
from proofs.cli.output import Json, print_json, print_table, progress, say

if TYPE_CHECKING:
    from edra_core.formats import Reading
    from proofs.simulation import Simulation


@options.reads_data
def command(
    source: Annotated[
        str, typer.Argument(metavar="DATA", help="A file of tableaux, or - for standard input.")
    ],
    model: Annotated[
        str,
        typer.Option(
            metavar="ot|hg|maxent", help="Stochastic OT, noisy Harmonic Grammar, or online MaxEnt."
        ),
    ] = "ot",
    rule: options.RuleName = None,
    promote: options.Promote = None,
    demote: options.Demote = None,
    negative: Annotated[
        bool, typer.Option("--negative", help="Let weights fall below 0, as Praat does.")
    ] = False,
    noise: Annotated[
        str | None,
        typer.Option(
            metavar="SIGMA",
            help="The deviation of the normal noise on each value.  [default: 2; none for maxent]",
        ),
    ] = None,
    trials: Annotated[
        int, typer.Option(metavar="M", help="Data heard in a run. With 0, the start is evaluated.")
    ] = 100_000,
    plasticity: Annotated[
        str,
        typer.Option(
            metavar="1,0.1", help="The trials are shared equally between these, in order."
        ),
    ] = "1,0.1,0.01,0.001",
    start: options.Start = None,
    value: options.Values = None,
    given: options.Given = None,
    no_fixed: options.NoFixed = False,
    runs: Annotated[int, typer.Option(metavar="N", help="How many learners are run.")] = 10,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of all that is random.")] = 0,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Write the learning curves (.csv, .svg), or the grammar for Praat (.OTGrammar). "
            "May be repeated.",
        ),
    ] = None,
    certificates: options.Certificates = None,
    force: options.Force = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Sample a noisy learner that hears forms by their frequencies. The default rule is gla.

    Prints observed beside predicted frequencies, the final values and the errors.
    """
    from edra_core.formats import read_data
    from edra_core.formats.arguments import starting_values
    from proofs.simulation import outputs_of, simulate

    chosen = options.chosen_rule(rule, promote, demote)
    inputs = source, reading.get("winners"), *(given or ())
    check_outputs(outputs_of(out or (), certificates), inputs=inputs, force=force)
    data = read_data(source, **reading)
    with progress() as show:
        found = simulate(
            data,
            model=model,
            rule=chosen,
            negative=negative,
            noise=noise,
            trials=trials,
            plasticity=plasticity,
            start=starting_values(data, start, options.named_values(value)),
            given=given or (),
            fixed=not no_fixed,
            runs=runs,
            seed=seed,
            out=out or (),
            certificates=certificates,
            force=force,
            progress=show,
        )
    if json:
        print_json({**found.fields(), "written": found.written})
    else:
        _print(found)


def _print(found: "Simulation") -> None:
    from edra_core.simulation.sample import table

    say(found.heading)
    for note in found.experiment.notes:
        say(f"Note: {note}")
    say()
    rows, hidden = table(found.experiment.data, found.outputs)
    print_table([("input", "output", "observed", "predicted"), *rows])
    if hidden:
        say(hidden)
    say()
    curves = sorted(found.value_curves(), key=lambda curve: -curve.mean[-1])
    columns = 3 if len(found.errors) > 1 else 2
    means, deviations = (
        _aligned([f"{x:z.2f}" for x in numbers])
        for numbers in zip(*((one.mean[-1], one.deviation[-1]) for one in curves), strict=True)
    )
    values = zip([curve.name for curve in curves], means, deviations, strict=True)
    print_table(row[:columns] for row in [("constraint", "value", "deviation"), *values])
    errors = [found.ending, found.bound.words] if found.experiment.trials else []
    if lines := [*errors, *found.written]:
        say("\n".join(["", *lines]))


def _aligned(numbers: list[str]) -> list[str]:
    return [number.rjust(max(map(len, numbers))) for number in numbers]
