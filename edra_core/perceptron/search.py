"""Left-to-right search for the best tag sequence. Tags are numbers from 0 here."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

Prefix = tuple[int, ...]

Hypothesis = tuple[int, Prefix]
"""A score, and the tags of the first few words that earn it."""

Gains = Callable[[Prefix], Sequence[int]]
"""What each tag would add to the score of a prefix, as the tag of the next word."""


def search(gains: Gains, length: int, beam: int | None) -> Iterator[list[Hypothesis]]:
    """The hypotheses kept after each word, in lexicographic order. Ties go to the earlier.

    Beam search keeps the `beam` best. With `None` it is Viterbi's search, which keeps the best
    that ends in each tag, and is exact because a gain looks back one tag only.
    """
    kept: list[Hypothesis] = [(0, ())]
    for _ in range(length):
        # With T tags, candidate j extends hypothesis j // T by tag j % T.
        scores = [score + gain for score, prefix in kept for gain in gains(prefix)]
        candidates, tags = range(len(scores)), len(scores) // len(kept)
        if beam is None:
            chosen = [max(candidates[tag::tags], key=scores.__getitem__) for tag in range(tags)]
        else:
            chosen = sorted(candidates, key=scores.__getitem__, reverse=True)[:beam]
        kept = [(scores[j], (*kept[j // tags][1], j % tags)) for j in sorted(chosen)]
        yield kept


def best(kept: Sequence[Hypothesis]) -> Hypothesis:
    """The first hypothesis with the highest score."""
    return max(kept, key=itemgetter(0))
