"""Results as plain text, for the terminal, for JUnit and for a failing test."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from proofs.suite.examples import Example
from proofs.suite.failures import FailedStep
from proofs.suite.verification import Change, ClaimResult, Verification

WIDTH = 100
SCOPES = {"all": "for every size", "instance": "for given data"}


def wrap(text: str, indent: int = 2, hanging: int = 0) -> str:
    first, later = " " * indent, " " * (indent + hanging)
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
        break_long_words=False,
    )


def example_lines(example: Example, indent: int = 2) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*example.grid, strict=True)]
    for label, *cells in example.grid:
        yield " " * indent + "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
    if example.others:
        yield wrap("; ".join(example.others), indent)


def value_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {value_text(x)}" for key, x in value.items())
    if isinstance(value, list | tuple):
        return f"({', '.join(map(value_text, value))})"
    return str(value).lower() if isinstance(value, bool) else str(value)


def claim_text(result: ClaimResult, *, brief: bool = False) -> str:
    """One claim, with what a reader most wants first. `brief` ends at the statement."""
    verdict = {
        "proved": f"PROVED {SCOPES[result.scope]}",
        "refuted": "REFUTED: false as stated",
        "undecided": f"UNDECIDED: {result.reason}",
    }[result.verdict]
    surprise = "" if result.ok else f" (expected: {result.expected})"
    title = f"{result.id}, {result.source}" if result.source else result.id
    sections: dict[str, Sequence[str]] = {
        title: [wrap(line) for line in (result.statement, verdict + surprise) if line],
        "Failed step": list(_failed_step(result.failed_step)) if result.failed_step else [],
        "Warnings": [wrap(warning, 2, 2) for warning in result.warnings],
        "Note": [wrap(result.note)] if result.note else [],
        "Counterexample": _example(result.counterexample),
        "Values": [wrap(f"{key}: {value_text(x)}", 2, 4) for key, x in result.values.items()],
        "Repaired claim": [f"  edra show {result.repair}"] if result.repair else [],
        "Rests on a reading; another would change it": list(map(wrap, result.disputable)),
        "Statement, printed from its term (indices run from 0)": list(_statement(result)),
        "Definitions": [
            line
            for definition in result.definitions
            for line in (wrap(definition.formula.text, 2, 4), wrap(definition.meaning, 6))
            if line
        ],
        "Standard readings": [wrap(x) for x in result.readings if x not in result.disputable],
        "Witness: the hypotheses can hold together": _example(result.witness),
        "Why each hypothesis is there": list(_hypotheses(result)),
        "Depends on": [wrap(", ".join(result.depends_on))] if result.depends_on else [],
        "Proof": list(_steps(result)),
    }
    heads = takewhile(lambda head: not brief or head != "Definitions", sections)
    return "\n\n".join("\n".join([head, *sections[head]]) for head in heads if sections[head])


_LEGEND = {
    "θ": "θ(t): the values after t errors",
    "r": "r: the row of each error, from 1",
    "ρ": "ρ: the ranking, higher is higher",
    "q": "q: the promotion of each row",
}


def legend(example: Example) -> str:
    """What the symbols of a run stand for."""
    meanings = [
        text for name, text in _LEGEND.items() if isinstance(example.values.get(name), list)
    ]
    if "θ" in example.values and "p" in example.values:
        meanings.append("p: the promotion at each error")
    return "; ".join(meanings)


def _example(example: Example | None) -> list[str]:
    if example is None:
        return []
    return [*example_lines(example), *([wrap(f"[{key}]")] if (key := legend(example)) else [])]


def _failed_step(step: FailedStep) -> Iterator[str]:
    case = {None: "", "base": ", base case", "step": ", inductive step"}[step.case]
    yield f"  {step.line}: “{step.name}”{case}: {'false' if step.false else 'only unproved'}"
    yield wrap(step.formula.text, 6, 2)
    yield wrap(step.advice)
    yield from _example(step.example)


def _statement(result: ClaimResult) -> Iterator[str]:
    if result.symbols:
        yield wrap(f"for all {result.symbols}")
    if result.domain:
        yield wrap("with " + ", ".join(size.text for size in result.domain))
    for hypothesis in result.hypotheses:
        yield wrap(f"if [{hypothesis.name}] {hypothesis.formula.text}", 2, 4)
    yield wrap(f"then {result.conclusion.text}", 2, 4)


def _hypotheses(result: ClaimResult) -> Iterator[str]:
    for hypothesis in result.hypotheses:
        if hypothesis.counterexample:
            yield f"  Without [{hypothesis.name}], this is a counterexample:"
            yield from example_lines(hypothesis.counterexample, 6)
        elif hypothesis.searched:
            yield f"  Without [{hypothesis.name}], no small counterexample was found."


def _steps(result: ClaimResult) -> Iterator[str]:
    for number, step in enumerate((step for step in result.steps if not step.lemma), 1):
        yield wrap(f"{number}. {step.name} ({step.method})", 2, 3)
        yield wrap(step.formula.text, 7, 2)
    if lemmas := dict.fromkeys(step.lemma for step in result.steps if step.lemma):
        yield wrap(f"Lemmas, whose steps --json lists: {', '.join(lemmas)}.")


def change_text(change: Change) -> str:
    """Before and after. Lines that are the same in both are left unmarked."""
    if change.kind == "new":
        return f"{change.id}: new, not in the lock"
    what = {
        "missing": "missing",
        "words": "the words have changed",
        "edited": "the lock's readable statement has been edited, and is not that of its hash",
        "restated": "the hash is the same, but the lock's readable statement is not the claim's",
    }.get(change.kind, f"the {change.kind} has changed")
    lines = [f"{change.id}: {what}"]
    for title, own, other, mark in (
        ("before", change.before, change.after, "-"),
        ("after", change.after, change.before, "+"),
    ):
        if own:
            lines += [f"  {title}:", *(f"  {' ' if x in other else mark} {x}" for x in own)]
    return "\n".join(lines)


def summary(verification: Verification) -> str:
    """The outcome in one line."""
    claims = verification.claims
    tally: Counter[tuple[str, str]] = Counter(
        (claim.verdict, claim.scope if claim.verdict == "proved" else "") for claim in claims
    )
    counts = [
        f"{tally[key]} {words}"
        for key, words in (
            (("proved", "all"), "proved for every size"),
            (("proved", "instance"), "proved for given data"),
            (("refuted", ""), "refuted"),
            (("undecided", ""), "undecided"),
        )
        if tally[key]
    ]
    if read := sum(claim.verdict == "refuted" and bool(claim.disputable) for claim in claims):
        place = next(i for i, words in enumerate(counts) if words.endswith("refuted"))
        counts[place] += f" ({read} on a reading)"
    surprises = sum(not claim.ok for claim in claims)
    outcome = f"{surprises} NOT as expected" if surprises else "all as expected"
    if warned := sum(bool(claim.warnings) for claim in claims):
        outcome += f"; {warned} with a WARNING"
    if verification.findings:
        outcome += f"; {len({change.id for change in verification.findings})} NOT as locked"
    return f"{len(claims)} claim{'s' * (len(claims) != 1)}: {', '.join(counts)}; {outcome}."
