"""Searches of the vectors that the learner can reach: for a verdict, and for the extremes."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from operator import mul

from proofs.checker.audit.evidence import Bound
from proofs.checker.audit.learner import Learner
from proofs.checker.audit.setting import Setting, common_denominator
from proofs.checker.errors import Invalid
from proofs.checker.fields import TooLarge, field, typed

MAX_STORED = 12_000_000


def check_converges(setting: Setting, proof: Mapping[str, object]) -> Bound:
    return Bound("", Fraction(_most_errors(Learner(setting), field(proof, "vectors", int))), [])


def check_never(learner: Learner, proof: Mapping[str, object]) -> str:
    _check_none_converges(learner, field(proof, "vectors", int), before=None)
    return ""


def check_fewest(learner: Learner, fewest: Mapping[str, object]) -> int:
    errors = learner.errors_of(fewest.get("order"), "the order with the fewest errors")
    _check_none_converges(learner, field(fewest, "vectors", int), before=errors)
    learner.setting.shown["fewest"] = fewest["order"]
    return errors


def check_most(learner: Learner, most: Mapping[str, object], bound: Bound) -> int:
    """An order that meets the bound needs no search."""
    errors = learner.errors_of(most.get("order"), "the order with the most errors")
    if errors != bound.limit:
        vectors = field(most, "vectors", int)
        if typed(most.get("pruned", False), bool, "`pruned`"):
            slope = bound.slope if bound.errors is not None else []
            _check_none_exceeds(learner, errors, vectors, bound.errors if slope else None, slope)
        elif errors != _most_errors(learner, vectors):
            raise Invalid(f"some order makes more than {errors} errors")
    learner.setting.shown["most"] = most["order"]
    return errors


def _check_none_converges(learner: Learner, vectors: int, *, before: int | None) -> None:
    """Each vector that fewer than `before` errors reach (any number, if `None`) has one."""
    _reserve(learner, vectors)
    seen, level, depth = {learner.start}, [learner.start], 0
    while level and depth != before:
        depth, following = depth + 1, []
        for theta in level:
            if not any(learner.successors(theta)):
                raise Invalid(f"some order converges after {depth - 1} errors")
            for after in learner.successors(theta) if depth != before else ():
                if after not in seen:
                    _admit(len(seen), vectors)
                    seen.add(after)
                    following.append(after)
        level = following


def _most_errors(learner: Learner, vectors: int) -> int:
    """The length of the longest order of errors. There must be no loop."""
    _reserve(learner, vectors)
    longest, path = {learner.start: 0}, [(learner.start, learner.successors(learner.start))]
    on_path = {learner.start}
    while path:
        theta, rest = path[-1]
        after = next(rest, None)
        if after is None:
            on_path.remove(path.pop()[0])
            if path:
                longest[path[-1][0]] = max(longest[path[-1][0]], longest[theta] + 1)
        elif after in on_path:
            raise Invalid("some order of errors loops")
        elif after in longest:
            longest[theta] = max(longest[theta], longest[after] + 1)
        else:
            _admit(len(longest), vectors)
            longest[after] = 0
            on_path.add(after)
            path.append((after, learner.successors(after)))
    return longest[learner.start]


def _check_none_exceeds(
    learner: Learner, errors: int, vectors: int, bound: Fraction | None, slope: list[Fraction]
) -> None:
    """Go level by level, without the vectors from which the bound allows too few errors."""
    _reserve(learner, vectors)
    common = common_denominator(slope)
    whole = [int(c * common) for c in slope]
    first, level, stored = sum(map(mul, whole, learner.start)), {learner.start}, 1
    for depth in range(1, errors + 2):
        least = ceil(first + (errors + 1 - depth - (bound or 0)) * common * learner.unit)
        earlier, level = level, set()
        for after in (learner.update(theta, x) for theta in earlier for x in learner.moves):
            if not after or after in level:
                continue
            if bound is None or sum(map(mul, whole, after)) >= least:
                _admit(stored + len(level), vectors)
                level.add(after)
        stored += len(level)
    if level:
        raise Invalid(f"some order makes more than {errors} errors")


def _reserve(learner: Learner, vectors: int) -> None:
    _admit(0, vectors)
    if vectors * learner.width > MAX_STORED:
        raise TooLarge("the search would take more memory than the checker allows")
    learner.matrix.meter.pay(vectors * (len(learner.moves) + 4) * learner.width, "the search")


def _admit(stored: int, vectors: int) -> None:
    if stored >= vectors:
        raise Invalid("the search meets more vectors than the certificate says")
