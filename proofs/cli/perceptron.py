"""`edra perceptron`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from edra_core import InputError
from proofs.cli.output import Json, print_json, print_table, progress, say

if TYPE_CHECKING:
    from edra_core.perceptron.experiment import Experiment


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE.conllu", help="Tagged sentences.")],
    test: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Held-out sentences.  [default: the last fifth]"),
    ] = None,
    beam: Annotated[
        str,
        typer.Option(metavar="N|exact", help="How many hypotheses to keep; exact is Viterbi."),
    ] = "4",
    update: Annotated[
        str,
        typer.Option(metavar="standard|early|max-violation", help="Which prefix to update on."),
    ] = "max-violation",
    epochs: Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the data.")] = 5,
    json: Json = False,
) -> None:
    """Train a part-of-speech tagger, and count the updates that were not violations.

    The bound R²/δ² on the number of updates holds only if each is a violation. Under beam search
    the early and max-violation updates always are, and the standard update is not.
    """
    from edra_core.perceptron.experiment import train_tagger
    from edra_core.perceptron.treebank import read_treebank

    width = _width(beam)
    sentences, held_out = read_treebank(file), None if test is None else read_treebank(test)
    with progress() as show:
        result = train_tagger(
            sentences, held_out, beam=width, update=update, epochs=epochs, progress=show
        )
    if not json:
        _print(result)
        return
    print_json(
        {
            "updates": result.updates,
            "non_violations": result.non_violations,
            "accuracy": [float(epoch.accuracy) for epoch in result.epochs],
            "update": update,
            "beam": width,
            "trained_on": result.trained_on,
            "held_out": result.held_out,
            "unseen_tags": result.unseen_tags,
        }
    )


def _width(beam: str) -> int | None:
    if beam == "exact":
        return None
    if not (beam.isdecimal() and len(beam) < 20 and int(beam)):
        raise InputError(f"--beam: {beam!r} is no width; give a whole number from 1, or exact")
    return int(beam)


def _print(result: "Experiment") -> None:
    tagger = result.tagger
    search = "exact search" if tagger.beam is None else f"beam {tagger.beam}"
    say(
        f"Update: {tagger.update}, {search}. "
        f"Sentences: {result.trained_on:,} to train on, {result.held_out:,} held out.\n"
    )
    rows = [
        (str(number), f"{e.updates:,}", f"{e.non_violations:,}", f"{float(e.accuracy):.1%}")
        for number, e in enumerate(result.epochs, 1)
    ]
    print_table([("epoch", "updates", "not violations", "held-out accuracy"), *rows])
    say(f"\nUpdates: {result.updates:,}. Not violations: {result.non_violations:,}.")
    if result.non_violations:
        say("Those fall outside the theorem, so the bound R²/δ² does not cover this run.")
    else:
        say("So the bound R²/δ² covers this run, if the data, prefixes too, are separable.")
    if result.unseen_tags:
        say(f"Held out only, and so counted as wrong: {', '.join(result.unseen_tags)}.")
