"""How many data a learner that converges hears, on average, in random order."""

from collections.abc import Mapping

from proofs.checker.audit.setting import Setting
from proofs.checker.errors import Invalid
from proofs.checker.fields import number


def check(setting: Setting, document: Mapping[str, object], errors: int | None) -> str:
    """By `sampling.trials`: the most errors, over the least chance that a trial is one.

    Until convergence some row has an L at or above its w Ws. A learner that draws a refinement
    errs on that row's input at least if the L comes first of them, as it does once in w + 1.
    """
    if document.get("mean_trials") is None:
        return ""
    rows, tableaux = setting.matrix.rows, setting.tableaux
    odds = len(rows)
    if tableaux:
        odds = tableaux.count * (1 + max((len(x.winners) for x in rows if x.losers), default=0))
    if errors is None or number(document["mean_trials"], "`mean_trials`") < errors * odds:
        raise Invalid("`mean_trials` is below the most errors over the least chance of one")
    setting.require("sampling.trials")
    drawn = f"its {tableaux.count} inputs and the refinements" if tableaux else f"its {odds} rows"
    return (
        f"; with {drawn} drawn uniformly, the mean number of trials before convergence is at most "
        f"{document['mean_trials']}"
    )
