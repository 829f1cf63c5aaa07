"""Finding every claim that some code makes, so that none is passed over."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType

from edra_core.errors import InputError
from proofs.verdict.claim import MADE, Claim, Unapplied


@contextmanager
def collecting() -> Iterator[list[Claim]]:
    """When the block ends, the list has each claim that was made in it."""
    made: list[Claim | Unapplied] = []
    claims: list[Claim] = []
    token = MADE.set(made)
    try:
        yield claims
    finally:
        MADE.reset(token)
    for item in made:
        if isinstance(item, Claim):
            claims.append(item)
        elif not item.applied:
            raise item.refusal()


def claims_in(
    *modules: ModuleType,
    others: Sequence[Claim] = (),
    less: Callable[[Claim], bool] = lambda claim: False,
) -> dict[str, Claim]:
    """The others, and the claims that the modules name, alone or in a list or tuple, by id."""
    found: dict[str, Claim] = {}
    for value in [others, *(value for module in modules for value in vars(module).values())]:
        for item in value if isinstance(value, list | tuple) else [value]:
            if (
                isinstance(item, Claim)
                and not less(item)
                and found.setdefault(item.id, item) is not item
            ):
                raise InputError(f"two claims have the id {item.id}; rename one")
    return found
