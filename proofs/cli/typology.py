"""`edra typology`."""

import json as json_text
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Unpack, cast

import typer

from edra_core import InputError
from edra_core.support.failing import emit
from proofs.cli import audit, options
from proofs.cli.output import Exit, Json, progress, say

if TYPE_CHECKING:
    from edra_core.formats import Reading
    from proofs.audit.typology import Typology


@options.reads_data
def command(
    source: options.Source,
    model: Annotated[
        str, typer.Option(metavar="ot|hg", help="Rankings, or the weights of Harmonic Grammar.")
    ] = "ot",
    fit: Annotated[
        bool, typer.Option("--fit", help="Keep the languages whose winners are all attested.")
    ] = False,
    given: options.Given = None,
    no_fixed: options.NoFixed = False,
    arguments: Annotated[
        bool, typer.Option("--arguments", help="Add the ranking arguments of each language.")
    ] = False,
    language: Annotated[
        int | None,
        typer.Option(metavar="N", help="Print this language alone, with its arguments' grounds."),
    ] = None,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE.csv|.tex|.svg|.dot",
            help="Write the table of languages, or the diagram of implications. May be repeated.",
        ),
    ] = None,
    certificates: options.Certificates = None,
    force: options.Force = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Print every list whole.")] = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """List every language that the constraints generate, and what follows from that.

    Exits with 1 if there is none, or if the file has winners and no language has them.
    """
    from edra_core.formats import read_data
    from edra_core.support.files import Output, check_outputs
    from proofs.audit.typology import find_typology, words, write_certificates
    from proofs.audit.typology.certificate import typology_outputs
    from proofs.audit.typology.fields import streamed_fields

    if json and language is not None:
        raise InputError("--json has every language; leave --language out, and add --arguments")
    paths, outputs = list(dict.fromkeys(out or ())), typology_outputs(certificates)
    if paths:
        from proofs.report.typology import kind_of, write_typology

        outputs += [Output("--out", path, kind_of(path)) for path in paths]
    check_outputs(outputs, inputs=[source, reading.get("winners"), *(given or ())], force=force)
    data, theory = read_data(source, **reading), cast(Literal["ot", "hg"], model.lower())
    with progress() as show:
        found = find_typology(
            data, model=theory, given=given or (), fixed=not no_fixed, fit=fit, progress=show
        )
        if language is not None and not 1 <= language <= len(found.languages):
            raise InputError(
                f"--language {language}: there are only {len(found.languages):,}, from 1"
            )
        for path in paths:
            show(f"writing {path}", 0, 1)
            write_typology(found, path, force=force)
        written = (
            write_certificates(found, certificates, force=force, progress=show)
            if certificates
            else ()
        )
    if json:
        files = {"out": list(map(str, paths))} | audit.written_fields(written)
        _stream_json(streamed_fields(found, arguments=arguments) | files)
    else:
        lines = (
            words.lines(found, verbose=verbose, arguments=arguments)
            if language is None
            else words.one_language(found, language - 1)
        )
        for line in lines:
            say(line)
        for note in data.reading_notes:
            say(f"Note: {note}")
        audit.print_written(written)
        for path in paths:
            say(f"Wrote {path}")
    raise typer.Exit(exit_code(found))


def exit_code(found: "Typology") -> Exit:
    if found.undecided and (found.ok or found.data.inputs_with_variation):
        return Exit.UNDECIDED
    return Exit.OK if found.ok else Exit.FINDING


def _stream_json(fields: Mapping[str, object]) -> None:
    """One object, with the items of each iterator a line each, and never all in memory."""
    emit('{\n "schema": 1,')
    for place, (key, value) in enumerate(fields.items(), 1):
        end = "," * (place < len(fields))
        if not isinstance(value, Iterator):
            emit(f' "{key}": {json_text.dumps(value)}{end}')
            continue
        emit(f' "{key}": [')
        items, batch = map(json_text.dumps, value), list[str]()
        while (batch := batch[-1:] + list(islice(items, 1000)))[1:]:
            emit("\n".join(f"  {item}," for item in batch[:-1]))
        emit("".join(f"  {item}\n" for item in batch) + f" ]{end}")
    emit("}")
