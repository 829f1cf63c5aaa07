"""Training the tagger and measuring it: what `edra perceptron` does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import eq
from typing import final

from edra_core.errors import InputError
from edra_core.perceptron.tagger import Tagger
from edra_core.perceptron.treebank import Sentence

MAX_BEAM = 10_000


@final
@dataclass(frozen=True, slots=True)
class Epoch:
    """One pass: its updates, those that were no violation, and the held-out accuracy after it."""

    updates: int
    non_violations: int
    accuracy: Fraction


@final
@dataclass(frozen=True, slots=True)
class Experiment:
    """The trained tagger, its epochs, the numbers of sentences, and the tags it never met."""

    tagger: Tagger
    epochs: tuple[Epoch, ...]
    trained_on: int
    held_out: int
    unseen_tags: tuple[str, ...]

    @property
    def updates(self) -> int:
        return sum(epoch.updates for epoch in self.epochs)

    @property
    def non_violations(self) -> int:
        return sum(epoch.non_violations for epoch in self.epochs)


def train_tagger(
    sentences: Sequence[Sentence],
    test: Sequence[Sentence] | None = None,
    *,
    beam: int | None = 4,
    update: str = "max-violation",
    epochs: int = 5,
    progress: Callable[[str, int, int], None] = lambda what, done, total: None,
) -> Experiment:
    """Train on the sentences in order. With no `test`, the last fifth, rounded up, is held out.

    `beam=None` is exact search. `progress` gets what is being done, how much is, and the total.
    """
    if epochs < 1:
        raise InputError(f"cannot train for {epochs} epochs; give 1 or more")
    if beam is not None and beam > MAX_BEAM:
        raise InputError(f"a beam of {beam} is over the limit of {MAX_BEAM}; use exact search")
    if test is None:
        cut = len(sentences) * 4 // 5
        sentences, test = sentences[:cut], sentences[cut:]
    words = sum(len(sentence.words) for sentence in test)
    if not sentences or not words:
        raise InputError(
            "too few sentences to train on some and hold out others; "
            "give at least 2, or a separate test file"
        )
    tags = {tag for sentence in sentences for tag in sentence.tags}
    tagger = Tagger(sorted(tags), beam=beam, update=update)
    results = []
    for epoch in range(epochs):
        what, size = f"epoch {epoch + 1} of {epochs}", len(sentences) + len(test)
        updates = non_violations = right = 0
        for done, sentence in enumerate(sentences, epoch * size):
            progress(what, done, epochs * size)
            if made := tagger.learn(*sentence):
                updates += 1
                non_violations += not made.violation
        for done, sentence in enumerate(test, epoch * size + len(sentences)):
            progress(what, done, epochs * size)
            right += sum(map(eq, tagger.predict(sentence.words), sentence.tags))
        results.append(Epoch(updates, non_violations, Fraction(right, words)))
    unseen = {tag for sentence in test for tag in sentence.tags} - tags
    return Experiment(tagger, tuple(results), len(sentences), len(test), tuple(sorted(unseen)))
