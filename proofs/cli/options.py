"""The options that several commands share: the data, the rule and the start."""

import functools
import inspect
import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer

from edra_core import RULES, InputError, Rule

DATA_HELP = (
    "A tableau or ERC file, - for standard input, or a built-in matrix: "
    "diagonal:N, pater, aggravated:N."
)

Source = Annotated[str, typer.Argument(metavar="DATA", help=DATA_HELP)]
_READING = {
    "winners": Annotated[
        str | None,
        typer.Option(
            metavar="FILE|NAME",
            help="For a Praat grammar: the PairDistribution file, or its name in the collection.",
        ),
    ],
    "grammar": Annotated[
        str | None, typer.Option(metavar="NAME", help="Which grammar of a Praat collection.")
    ],
    "sheet": Annotated[str | None, typer.Option(metavar="NAME", help="Which sheet of a workbook.")],
    "ignore": Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="A column that is no constraint, by heading or number. May be repeated.",
        ),
    ],
    "positive": Annotated[
        str | None,
        typer.Option(metavar="W|L", help="For signed differences: what a positive one is."),
    ],
}
RuleName = Annotated[
    str | None,
    typer.Option("--rule", metavar="NAME", help=f"A named rule: {', '.join(RULES)}."),
]
Promote = Annotated[
    str | None,
    typer.Option(
        metavar="EXPR",
        help="Your own promotion, in l (number demoted) and w (number promoted), e.g. 'l/(2*w)'.",
    ),
]
Demote = Annotated[
    str | None,
    typer.Option(
        metavar="undominated|all",
        help="Which loser-preferrers --promote demotes.  [default: undominated]",
    ),
]
Start = Annotated[
    str | None,
    typer.Option(metavar="1,2,3/2", help="The initial ranking values.  [default: zeros]"),
]
Certificates = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Write certificates there, for `edra check`."),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file that edra did not write. Never an input.")
]
ClaimsFile = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE.py",
        help="Your own claims. The file is run, as any script is. May be repeated.",
    ),
]


def reads_data(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `read_data`. Those that are used arrive as `**reading`."""

    @functools.wraps(command)
    def extended(**values: Any) -> None:
        unused = [name for name in _READING if values[name] in (None, [])]
        command(**{name: value for name, value in values.items() if name not in unused})

    *own, _ = inspect.signature(command).parameters.values()
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
        for name, option in _READING.items()
    ]
    vars(extended)["__signature__"] = inspect.Signature([*own, *shared])
    extended.__annotations__ = {one.name: one.annotation for one in (*own, *shared)}
    return extended


def chosen_rule(name: str | None, promote: str | None, demote: str | None) -> Rule | None:
    """The rule that the options name, or `None` if they name none."""
    if promote is not None:
        if name is not None:
            raise InputError("--rule and --promote each give a rule; keep one of them")
        return Rule(promote, demote=demote or "undominated")
    if demote is not None:
        raise InputError("--demote goes with --promote; add that, or leave --demote out")
    if name == "edcd":
        raise InputError(
            "--rule edcd is for `edra run` only, as its demotions have no fixed size; "
            f"choose {', '.join(RULES)}, or give your own with --promote"
        )
    if name is not None and name not in RULES:
        raise InputError(
            f"--rule: there is no rule {name!r}; choose {', '.join(RULES)}, "
            "or edcd for `edra run`, or give your own with --promote"
        )
    return None if name is None else RULES[name]


def chosen_start(text: str | None) -> tuple[Fraction, ...] | None:
    """The exact values of `--start`."""
    if text is None:
        return None
    values = []
    for place, item in enumerate(text.replace("−", "-").split(","), 1):
        if not re.fullmatch(
            r"\s*[-+]?(?=.{1,200}$)(\d+/0*[1-9]\d*|\d+\.?\d*|\.\d+)\s*", item, re.A
        ):
            raise InputError(
                f"--start, value {place}: {item[:40]!r} is not a plain number of at most 200 "
                "characters; write them as in 1,-0.5,3/2"
            )
        values.append(Fraction(item))
    return tuple(values)
