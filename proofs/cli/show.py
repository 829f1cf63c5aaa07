"""`edra show`."""

from typing import Annotated

import typer

from proofs.cli.options import ClaimsFile
from proofs.cli.output import Json, print_json, say
from proofs.cli.verify import exit_code


def command(
    id: Annotated[str, typer.Argument(metavar="ID", help="A claim, such as fact-6.")],
    claims: ClaimsFile = None,
    as_json: Json = False,
) -> None:
    """Show one claim in full.

    That is its statement in words and as proved, its witness or counterexample, why each
    hypothesis is needed, what it depends on, and its steps.
    """
    from proofs import Verification, show
    from proofs.suite.text import claim_text

    result = show(id, claims=claims or None)
    if as_json:
        fields = result.as_json(steps=True)
        print_json({"ok": result.ok, **fields, "claims": [fields]})
    else:
        say(claim_text(result))
    raise typer.Exit(exit_code(Verification((result,))))
