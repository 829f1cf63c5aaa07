"""The report on a user's data. However large they are, the page is not."""

import shlex
from collections.abc import Sequence

from edra_core import RULES, Rule
from edra_core.support.phrases import exact
from proofs.audit import Audit
from proofs.checker.audit.naming import matrix_hash
from proofs.report.rankings.section import section
from proofs.report.rendering import render, versions
from proofs.report.runs import draw_run
from proofs.report.sample import draw_sample
from proofs.report.tableau import Tableau, tableau

MAX_STRATA = 40
MAX_ERRORS = 200
MAX_ERRORS_IN_VAIN = 60
"""Where no order converges, a shorter run shows the pattern better."""


def data_page(found: Audit, *, name: str = "DATA", options: Sequence[str] = ()) -> str:
    """The HTML for an audit.

    The commands that it prints have `name` for the data, and `options` beside the rule and start.
    """
    data = found.data
    strata = found.strata or ()
    return render(
        "data.html",
        name=name,
        audit=found,
        data=data,
        strata=[[data.constraints[k] for k in part] for part in strata[:MAX_STRATA]],
        conflict=_conflict(found),
        rankings=section(data) if found.consistent else "",
        tableau=tableau(data, range(len(data.matrix)), strata or [range(data.matrix.n)]),
        runs=[
            draw_run(
                data,
                one.rule,
                title=f"Plot {number}: the ranking values under {one.rule.name}",
                max_errors=MAX_ERRORS_IN_VAIN if one.verdict == "never" else MAX_ERRORS,
                start=found.start,
            )
            for number, one in enumerate(found.rules, 1)
        ],
        samples=[
            draw_sample(one, title=f"Sample {number}: the errors of random runs of {one.rule.name}")
            for number, one in enumerate(found.rules, 1)
        ],
        arguments=_arguments(found, name, options),
        hash=matrix_hash([row.cells for row in data.matrix]),
        versions=versions(),
    )


def _conflict(found: Audit) -> Tableau | None:
    """Its rows, under the constraints that have a W or an L in them."""
    if found.conflict is None:
        return None
    ercs = [found.data.matrix.rows[i] for i in found.conflict.rows]
    columns = sorted({k for erc in ercs for k in erc.winners + erc.losers})
    return tableau(found.data, found.conflict.rows, [columns])


def _arguments(found: Audit, name: str, options: Sequence[str]) -> list[str]:
    """What follows `edra audit` in each command that it takes to repeat this audit."""
    rules = [one.rule for one in found.rules]
    choices = [[]] if rules == list(RULES.values()) else map(_rule_options, rules)
    start = ["--start", ",".join(map(exact, found.start))] if any(found.start) else []
    source = f"./{name}" if name.startswith("-") and name != "-" else name
    return [shlex.join([source, *choice, *start, *options]) for choice in choices]


def _rule_options(rule: Rule) -> list[str]:
    if RULES.get(rule.name) == rule:
        return ["--rule", rule.name]
    return ["--promote", rule.promote.text, "--demote", rule.demote]
