"""The report on a user's data. However large they are, the page is not."""

import shlex
from collections.abc import Sequence
from itertools import takewhile

from edra_core import RULES, Learner, Rule
from edra_core.formats import Data
from edra_core.formats.given import Given
from edra_core.formats.statements import in_words
from edra_core.rules import NAMED
from edra_core.support.phrases import exact
from proofs.audit import Audit
from proofs.audit.convergence.words import data_rows
from proofs.audit.typology import Typology
from proofs.checker.audit.naming import matrix_hash
from proofs.report.rankings.section import section
from proofs.report.rendering import render, versions
from proofs.report.runs import draw_run
from proofs.report.sample import draw_sample
from proofs.report.simulation import section as simulation_section
from proofs.report.tableau import Tableau, tableau
from proofs.report.typology import html as typology_html
from proofs.report.typology import section as typology_section

MAX_STRATA = 40
MAX_ERRORS = 200
MAX_ERRORS_IN_VAIN = 60
"""Where no order converges, a shorter run shows the pattern better."""


def data_page(found: Audit, *, name: str = "DATA", options: Sequence[str] = ()) -> str:
    """The HTML for an audit.

    The commands that it prints have `name` for the data, and `options` beside the rule and start.
    """
    data = found.data
    strata = found.strata_with_given or ()
    return render(
        "data.html",
        name=name,
        audit=found,
        data=data,
        strata=[[data.constraints[k] for k in part] for part in strata[:MAX_STRATA]],
        conflict=_conflict(found),
        rankings=section(data, found.problem.given) if found.consistent_with_given else "",
        typology=typology_section(data, found.problem.given),
        simulation=_simulation(found, name, options),
        tableau=tableau(data, range(len(data.matrix)), strata or [range(data.matrix.n)]),
        runs=[
            draw_run(
                found.problem,
                one.rule,
                title=f"Plot {number}: the ranking values under {one.rule.name}",
                max_errors=MAX_ERRORS_IN_VAIN if one.verdict == "never" else MAX_ERRORS,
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


def typology_page(found: Typology, *, name: str = "DATA", options: Sequence[str] = ()) -> str:
    """The HTML for data with no winners."""
    words = [_source(name), *_given(found.data, found.given), *options]
    return render(
        "languages.html",
        name=name,
        notes=found.data.reading_notes,
        typology=typology_html(found),
        simulation=simulation_section(found.data, found.given, words),
        arguments=shlex.join(words),
        versions=versions(),
    )


def _simulation(found: Audit, name: str, options: Sequence[str]) -> str:
    """With the audit's rule if it has just one that a command can name, and else with the GLA."""
    rules, given = [one.rule for one in found.rules], found.problem.given
    choice = [word for words in _rule_options(rules) for word in words] if len(rules) == 1 else []
    start = ["--start", ",".join(map(exact, found.start))] * any(found.start)
    reading = takewhile(lambda word: word != "--budget", options)
    words = [_source(name), *choice, *start, *_given(found.data, given), *reading]
    return simulation_section(found.data, given, words, rules[0] if choice else None, found.start)


def _conflict(found: Audit) -> Tableau | None:
    """Its rows, under the constraints that have a W or an L in them."""
    if not (rows := data_rows(found)):
        return None
    ercs = [found.data.matrix.rows[i] for i in rows]
    columns = sorted({k for erc in ercs for k in erc.winners + erc.losers})
    return tableau(found.data, rows, [columns])


def _arguments(found: Audit, name: str, options: Sequence[str]) -> list[str]:
    """What follows `edra audit` in each command that it takes to repeat this audit."""
    problem, data, words = found.problem, found.data, list[str]()
    if any(found.start):
        words += ["--start", ",".join(map(exact, found.start))]
    if data.tableaux and problem.losers == "any":
        words += ["--losers", "any"]
    words += _given(data, problem.given)
    choices = _rule_options([one.rule for one in found.rules])
    return [shlex.join([_source(name), *choice, *words, *options]) for choice in choices]


def _source(name: str) -> str:
    return f"./{name}" if name.startswith("-") and name != "-" else name


def _given(data: Data, given: Given) -> list[str]:
    words = ["--no-fixed"] * bool(data.fixed and not given.fixed)
    for erc in given.ercs[given.fixed :]:
        words += ["--given", in_words(data, erc, ">>")]
    return words


def _rule_options(rules: list[Learner]) -> list[list[str]]:
    """A command takes any named rules, and one of the user's own."""
    if rules == list(RULES.values()):
        return [[]]
    named = [word for x in rules if NAMED.get(x.name) == x for word in ("--rule", x.name)]
    own = [
        ["--promote", x.promote.text, "--demote", x.demote]
        for x in rules
        if isinstance(x, Rule) and NAMED.get(x.name) != x
    ]
    return [named + own[0], *own[1:]] if own else [named] * bool(named)
