"""The structured perceptron of Boyd-Graber's slides, with integer weights.

Read it in this order: `vectors`, `search`, `structured`. The part-of-speech tagger is built on
them, in `tagger`, `treebank` and `experiment`.
"""

from edra_core.perceptron.structured import UPDATES, Features, Perceptron, Update
from edra_core.perceptron.vectors import train_on_differences

__all__ = ["UPDATES", "Features", "Perceptron", "Update", "train_on_differences"]
