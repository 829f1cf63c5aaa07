"""The two sources in reading order: each numbered item, Fact and Theorem, and what checks it.

The neighbouring results follow them.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

MAGRI = "Magri 2012, appendices"
SLIDES = "Boyd-Graber, slides"
NEIGHBOURS = "Neighbouring results"


class Item(NamedTuple):
    """A statement has the claims that check it. Any other kind has the code that implements it."""

    label: str
    about: str
    claims: tuple[str, ...]
    kind: Literal["statement", "definition", "picture", "empirical"] = "statement"
    code: str = ""


def _checked(label: str, about: str, *claims: str) -> Item:
    return Item(label, about, claims)


def _defined(label: str, about: str, code: str, *claims: str) -> Item:
    return Item(label, about, claims, "definition", code)


def _drawn(label: str, about: str, code: str, *claims: str) -> Item:
    return Item(label, about, claims, "picture", code)


COVERAGE: Mapping[tuple[str, str], tuple[Item, ...]] = {
    (MAGRI, "A: any initial vector"): (
        _defined("(71)", "the spread Δ", "edra_core.ranking.spread", "spread"),
        _checked("Fact 2", "the floor on each value", "fact-2", "floor.any-promotion"),
        _checked("(72)", "the floor, as a formula", "fact-2"),
        _defined("(73)", "demotion only", "edra_core.rules.RULES", "consistency.error"),
        _checked(
            "(74)",
            "counting the demotions",
            "theorem-1.demotions",
            "algebra.demotion-sum",
            "theorem-1",
        ),
        _drawn(
            "(75)",
            "a value between its start and its floor",
            "edra_core.learner.Run",
            "fact-2",
            "theorem-1.demotions",
        ),
        _checked("Theorem 1", "the bound for demotion only", "theorem-1"),
        _checked(
            "A.2, end", "that bound is tight", "theorem-1.example-as-printed", "theorem-1.tight"
        ),
        _defined("(76)", "calibrated promotion", "edra_core.rules.RULES"),
        _checked("(77)", "the floor on the sum", "fact-2.sum", "algebra.floor-sum"),
        _checked("(78)", "the sum falls", "theorem-2.descent"),
        _checked(
            "Theorem 2",
            "the bound for calibrated promotion",
            "theorem-2",
            "theorem-2.strict",
            "falling-sum",
            "cubic-growth",
        ),
        _checked("A.3, end", "it is n times that of Theorem 1", "algebra.factor-n"),
    ),
    (MAGRI, "B: any calibrated promotion"): (
        _defined(
            "(79)",
            "promotion l/(w+δ)",
            "edra_core.rules.Rule",
            "theorem-2.delta-as-printed",
            "theorem-2.delta-diverges",
            "demote-all.bound",
            "demote-all.factorial",
            "algebra.calibrated",
            "algebra.promotion",
        ),
        _checked(
            "Theorem 2, with δ",
            "the bound for that rule",
            "theorem-2.delta",
            "theorem-2.delta-as-printed",
            "algebra.drop",
        ),
        _checked("(80)", "the bound, with W", "theorem-2.delta"),
        _checked(
            "(81)",
            "the bound, with n − 1",
            "theorem-2.delta",
            "error-counts",
            "algebra.widest",
            "algebra.delta-1",
            "algebra.falls",
            "algebra.limit",
        ),
    ),
    (MAGRI, "C: no loops"): (
        _defined("(82)", "any positive promotion", "edra_core.rules.Rule"),
        _checked("Fact 5", "the learner cannot loop", "fact-5", "fact-5.all"),
        _defined("(83)", "update vectors", "proofs.theory.runs.update_vector"),
        _checked("(84)", "the current vector is a conic combination", "conic-form"),
        _defined("(85)", "conic independence", "proofs.theory.runs.combination", "fact-6"),
        _checked("Fact 6", "consistency gives conic independence", "fact-6"),
        _checked("Fact 1", "the shape of a consistent matrix", "fact-6.blocks"),
        _drawn("(86)", "that shape", "edra_core.rcd.stratify", "fact-6.blocks"),
        _drawn("(87)", "the same, transposed", "edra_core.rcd.stratify", "fact-6.blocks"),
        _drawn(
            "(88)",
            "the update vectors, by block",
            "proofs.claims.appendices.independence.nothing_cancels",
            "fact-6",
        ),
        _checked("(89)", "the first block has no weight", "fact-6"),
        _checked("Fact 7", "conic independence rules out a loop", "fact-7"),
        _checked("(90)", "a loop", "fact-7"),
        _checked("(91)", "a loop, in counts of errors", "fact-7"),
        _checked("(92)", "the same, on one side", "fact-7"),
        _checked("C, end", "several Ls a row", "conic-form.multi-l", "fact-6.multi-l", "fact-5"),
    ),
    (MAGRI, "D: the promotion l/w"): (
        _defined(
            "(93)",
            "the aggravated matrix",
            "edra_core.families.aggravated",
            "aggravated.unique-ranking",
        ),
        _defined(
            "(94)",
            "promotion l/w",
            "edra_core.rules.RULES",
            "error-counts.winner",
            "perceptron.bridge",
            "perceptron.bridge.calibrated",
        ),
        _checked(
            "Theorem 3",
            "that rule converges",
            "theorem-3",
            "weighted-sum",
            "weighted-sum.rows",
            "ladder",
            "ladder.general",
            "ladder.blocks",
        ),
        _checked("(95)", "the final values", "aggravated.equations"),
        _checked("(96)", "from > to ≥ 1 +", "aggravated.equations"),
        _checked("(97)", "the six inequalities", "aggravated.equations"),
        _checked(
            "(98)",
            "the best case",
            "aggravated.best-case",
            "aggravated.lower-bounds",
            "aggravated.lower-bound",
        ),
        _checked("D, growth", "the errors grow exponentially", "aggravated.exponential"),
    ),
    (MAGRI, "E: consistency"): (
        _defined(
            "(99)",
            "every refinement",
            "edra_core.ranking.consistent_by_refinements",
            "consistency.refinements",
            "consistency",
        ),
        _checked(
            "(100)", "additive consistency differs", "stratified.differs", "stratified.implied"
        ),
        _checked("(101)", "the highest W and the highest L", "consistency", "consistency.all-e"),
        _checked("E.2, end", "one scan decides it", "consistency.scan"),
        _checked("E.3", "Pater's matrix has one ranking", "pater.unique-ranking"),
        _checked("(102)", "its inequalities", "pater.inequalities", "pater.threshold"),
        _checked("(103)", "they have no solution", "pater.infeasible", "pater.gla-diverges"),
    ),
    (SLIDES, "Separability and violations"): (
        _defined(
            "(1)", "the difference vector", "edra_core.perceptron.structured.Perceptron.difference"
        ),
        _defined("(2)", "the update", "edra_core.perceptron.structured.Perceptron.learn"),
        _defined(
            "(3)",
            "the margin",
            "proofs.theory.vectors.separated",
            "perceptron.margin-needs-a-rival",
        ),
        _defined(
            "(4)",
            "a violation",
            "edra_core.perceptron.structured.Update.violation",
            "perceptron.beam-violation",
            "perceptron.standard-update",
        ),
        _defined("(5)", "the diameter", "proofs.theory.vectors.within_radius"),
        _checked("After (5)", "the weights grow, along u", "perceptron.progress"),
        _checked("(6)", "the two bounds", "perceptron.lower", "perceptron.upper"),
    ),
    (SLIDES, "The lower bound"): (
        _checked("(7)", "one update", "perceptron.progress"),
        _checked(
            "(8)", "its product with u, and Cauchy–Schwarz", "perceptron.progress", "cauchy-schwarz"
        ),
        _checked(
            "(9)", "by the margin, as u is a unit vector", "perceptron.progress", "perceptron.lower"
        ),
        _checked("(10)", "the lower bound", "perceptron.lower"),
    ),
    (SLIDES, "The upper bound"): (
        _checked("(11)", "the upper bound", "perceptron.upper", "perceptron.index-as-printed"),
        _checked("(12)", "one update", "perceptron.cosines"),
        _checked("(13)", "the law of cosines", "perceptron.cosines"),
        _checked("(14)", "by the diameter", "perceptron.upper"),
        _checked("(15)", "by the violation", "perceptron.upper"),
        _checked("(16)", "by induction", "perceptron.upper"),
    ),
    (SLIDES, "The mistake bound"): (
        _checked("(17)", "the sandwich", "perceptron.lower", "perceptron.upper"),
        _checked("(18)", "the bound", "perceptron.bound", "algebra.mistakes"),
        Item(
            "After (18)",
            "the largest violation is best",
            (),
            "empirical",
            "edra_core.perceptron.experiment",
        ),
        Item(
            "Last remark",
            "max-violation helps more as search gets harder",
            (),
            "empirical",
            "edra_core.perceptron.experiment",
        ),
    ),
    (NEIGHBOURS, "Rankings"): (
        _checked(
            "RCD",
            "Recursive Constraint Demotion, after Tesar and Smolensky 1998",
            "rcd.stages",
            "rcd.sound",
            "rcd.depth",
            "rcd.highest",
            "rcd.failure",
            "rcd.demotion",
        ),
        _checked("EDCD", "its error-driven form, after the same", "edcd.bound", "edcd.floors"),
        _checked("Fusion", "what ERCs demand together, after Prince 2002", "fusion.sound"),
        _checked("Noise", "bounded noise and corrupted data, after Magri 2016", "noise.bound"),
    ),
    (NEIGHBOURS, "Noise and chance"): (
        _checked(
            "Any noise", "the errors of one run", "noise.loud", "noise.rows", "noise.plasticity"
        ),
        _checked("Random noise", "the mean errors", "noise.mean", "noise.schedule"),
        _checked("Never", "divergence under any noise", "noise.multipliers", "noise.never"),
        _checked(
            "Random order",
            "the trials before convergence",
            "chance.drift",
            "sampling.trials",
            "sampling.tail",
        ),
        _checked("The GLA", "its mean errors", "gla.mean", "gla.mean.instance"),
        _checked(
            "Variation",
            "frequencies that no grammar matches",
            "variation.mixture",
            "variation.drift",
        ),
        _checked("Own loser", "a learner that picks its loser", "own-loser", "own-loser.converse"),
    ),
    (NEIGHBOURS, "Weights"): (
        _checked(
            "Separation",
            "rankings and weights",
            "hg.separable",
            "hg.not-conversely",
        ),
        _checked(
            "Harmonic Grammar",
            "its learner, after Boersma and Pater 2016 and Magri 2015",
            "hg.bound",
        ),
        _checked(
            "No margin",
            "the perceptron, after Freund and Schapire 1999",
            "perceptron.non-separable",
        ),
    ),
}
"""The items of each (source, section)."""
