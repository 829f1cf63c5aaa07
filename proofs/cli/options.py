"""The options that several commands share: the data, the rule and the start."""

import functools
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from edra_core import InputError, Rule
from edra_core.rules import NAMED, Learner, rule_named

if TYPE_CHECKING:
    from edra_core.formats import Data
    from edra_core.running.problem import Setting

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
    "keep": Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="A column that is a constraint, by heading or number. May be repeated.",
        ),
    ],
    "positive": Annotated[
        str | None,
        typer.Option(
            metavar="W|L",
            help="For signed numbers: whether a higher one favours the winner or the loser.",
        ),
    ],
}
RuleName = Annotated[
    str | None,
    typer.Option("--rule", metavar="NAME", help=f"A named rule: {', '.join(NAMED)}."),
]
RuleNames = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="NAME", help=f"A named rule: {', '.join(NAMED)}. May be repeated."
    ),
]
Promote = Annotated[
    str | None,
    typer.Option(
        metavar="EXPR",
        help="Your own promotion, in l (number demoted) and w (number promoted), such as "
        "'l/(2*w)' or 'min(1, l/w^2)'.",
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
    typer.Option(
        metavar="100|stored|1,2,3/2",
        help="The initial values: one for all, a Praat grammar's own, or one a constraint.",
    ),
]
Values = Annotated[
    list[str] | None,
    typer.Option(
        "--value", metavar="NAME=NUMBER", help="One constraint's initial value. May be repeated."
    ),
]
Given = Annotated[
    list[str] | None,
    typer.Option(
        metavar="'A >> B'|FILE",
        help="A ranking known beforehand, or OTSoft's a priori file. May be repeated.",
    ),
]
NoFixed = Annotated[
    bool, typer.Option("--no-fixed", help="Leave a Praat grammar's fixed rankings aside.")
]
Losers = Annotated[
    str | None,
    typer.Option(
        metavar="own|any",
        help="Whether an error needs a loser that the learner itself can output.  "
        "[default: own for tableaux]",
    ),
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


def chosen_rules(names: Sequence[str], promote: str | None, demote: str | None) -> list[Learner]:
    """The rules that the options name, each once."""
    if demote is not None and promote is None:
        raise InputError("--demote goes with --promote; add that, or leave --demote out")
    own = [] if promote is None else [Rule(promote, demote=(demote or "undominated").casefold())]
    try:
        return list(dict.fromkeys([*map(rule_named, names), *own]))
    except InputError as error:
        raise InputError(f"--rule: {error}") from None


def chosen_rule(name: str | None, promote: str | None, demote: str | None) -> Learner | None:
    """For a command that takes one rule: that, or `None` if the options name none."""
    if name is not None and promote is not None:
        raise InputError("--rule and --promote each give a rule; keep one of them")
    return next(iter(chosen_rules([] if name is None else [name], promote, demote)), None)


def chosen_setting(
    data: "Data",
    start: str | None,
    values: list[str] | None,
    losers: str | None,
    given: list[str] | None,
    no_fixed: bool,
) -> "Setting":
    from edra_core.formats.arguments import starting_values

    first = starting_values(data, start, named_values(values))
    return {"start": first, "losers": losers, "given": given or (), "fixed": not no_fixed}


def named_values(values: list[str] | None) -> list[tuple[str, str]]:
    """Each `--value`, for `starting_values`. A name may itself hold an equals sign."""
    parts = [text.rpartition("=") for text in values or ()]
    for name, _, number in parts:
        if not name:
            raise InputError(
                f"--value {number[:60]!r} needs a name and a number; write it as in 'Max=100'"
            )
    return [(name, number) for name, _, number in parts]
