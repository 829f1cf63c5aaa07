"""How likely each output is under given values."""

import numpy as np

from edra_core.fast.noisy.draws import Source
from edra_core.fast.noisy.grammars import Weighted
from edra_core.fast.noisy.step import Step
from edra_core.fast.noisy.tables import Floats
from edra_core.fast.noisy.windows import MOST_CELLS


def chances(step: Step, tableau: int, values: Floats, samples: int, source: Source) -> Floats:
    """One line for each vector of scaled `values`, with a chance for each candidate.

    Weights with no noise are evaluated once. Any other vector is evaluated `samples` times.
    """
    values = values.T[step.tables.columns[:, tableau]]
    count = values.shape[1]
    if not step.setup.noise:
        if isinstance(step.grammar, Weighted):
            return step.grammar.chances(tableau, values).T
        values = np.unique(values, return_inverse=True)[1].astype(
            np.float64
        )  # The same order, in whole numbers.
    rows = step.tables.rows(tableau)
    counts = np.zeros(count * len(rows), np.intp)
    total, batch = count * samples, max(1, MOST_CELLS // max(len(values), len(rows)))
    for begin in range(0, total, batch):
        owners = np.arange(begin, min(begin + batch, total)) // samples
        noisy = source.noise(len(owners))
        noisy += values.take(owners, axis=1)
        outputs = step.grammar.outputs(np.full(len(owners), tableau), noisy, np.zeros(0))
        found = np.bincount((owners - owners[0]) * len(rows) + outputs - rows.start)
        counts[owners[0] * len(rows) :][: len(found)] += found
    twins = step.tables.twin[rows] - rows.start
    shares: Floats = counts.reshape(-1, len(rows))[:, twins] / (np.bincount(twins)[twins] * samples)
    return shares
