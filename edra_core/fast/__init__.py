"""All that exists for speed. The reference knows nothing of it, and the tests compare the two.

`learn_fast` makes the same runs as `learner.learn`, just as exact, in constant memory.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import final

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.fast import packed
from edra_core.fast.draws import RowDraws, run_key
from edra_core.fast.outputs import Outputs
from edra_core.fast.step import Scaled, Stepper, Values, stepper_of
from edra_core.learner import Order, Update, feed, starting_vector
from edra_core.rcd import stratify
from edra_core.rules import Learner, rule_named

MAX_ERRORS = 2_000_000
_MANY_ROWS = 2048  # From here on, sifting the random order repays the import of NumPy.
_BATCH = 16_384  # Errors between two reports of progress.


@final
@dataclass(frozen=True, slots=True)
class Summary:
    """How a run ended. It converged if no row is an error at its last vector."""

    converged: bool
    errors: int
    final: tuple[Fraction, ...]


def learn_fast(
    matrix: Matrix,
    rule: Learner | str,
    *,
    start: Sequence[Fraction | int] | None = None,
    order: Order | RowDraws = "cyclic",
    seed: int = 0,
    max_errors: int | None = None,
    outputs: Outputs | None = None,
    on_update: Callable[[Update], object] | None = None,
    progress: Callable[[int], object] = lambda errors: None,
) -> Summary:
    """Run as `learn` does, but keep no trace: `on_update` sees each update as it is made.

    With `outputs`, a row in turn or from a list is an error only if its loser can be output.

    >>> from edra_core import aggravated
    >>> learn_fast(aggravated(7), "borderline").errors
    463
    """
    first, learner = starting_vector(matrix, start), rule_named(rule)
    stepper = stepper_of(matrix, learner, first)
    limit, values = check_limit(max_errors), list(stepper.start)
    counts = outputs and (lambda i: outputs.can_win(values, *outputs.places[i]))
    updates: Iterator[object]
    updates = rows = stepper.updates(values, rows_in(order, stepper, values, seed), counts)
    if on_update:
        updates = map(on_update, _exact(stepper, values, rows))
    plain = order == "cyclic" and not on_update and not outputs
    packs = stepper if plain and isinstance(stepper, Scaled) and packed.suits(stepper) else None
    errors, last = 0, -1
    while True:
        stop = limit if limit is not None else MAX_ERRORS
        if errors == stop and (limit is not None or not is_sure(matrix, learner)):
            break
        batch = min(_BATCH, stop - errors) if errors < stop else _BATCH
        if packs:
            last, made = packed.advance(packs, values, last, batch)
        else:
            made = sum(1 for _ in islice(updates, batch))
        errors += made
        if made < batch:
            break
        progress(errors)
    return Summary(1 not in stepper.errors(values), errors, stepper.exact(values))


def check_limit(max_errors: int | None) -> int | None:
    if max_errors is not None and not (isinstance(max_errors, int) and max_errors >= 0):
        raise InputError(
            f"the limit on errors is {max_errors!r}; give 0 or more, as a whole number"
        )
    return max_errors


def is_sure(matrix: Matrix, learner: Learner) -> bool:
    """Whether every run is proved to converge. No default limit then stops one."""
    return learner.always_converges(matrix) and stratify(matrix).consistent


def rows_in(order: Order | RowDraws, stepper: Stepper, values: Values, seed: int) -> Iterator[int]:
    """The rows to feed, while the values are updated. Some that are no error may be left out."""
    if isinstance(order, RowDraws):
        return order.order(stepper, values, run_key(seed, 0))
    if order == "random" and len(stepper.matrix) >= _MANY_ROWS and isinstance(stepper, Scaled):
        from edra_core.fast.sifting import random_errors

        return random_errors(stepper, values, seed)
    return feed(stepper.matrix, order, seed)


def _exact(stepper: Stepper, values: Values, rows: Iterator[int]) -> Iterator[Update]:
    """The updates, as the reference learner records them."""
    theta, before = list(stepper.exact(values)), list(values)
    for i in rows:
        erc = stepper.matrix.rows[i]
        moved = erc.losers + erc.winners if isinstance(stepper, Scaled) else range(len(values))
        demoted = tuple([k for k in moved if values[k] < before[k]])
        for k in moved:
            if values[k] != before[k]:
                theta[k], before[k] = Fraction(values[k], stepper.scale), values[k]
        yield Update(i, demoted, tuple(theta))
