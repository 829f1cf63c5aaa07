"""Statements about the rankings that fit. Lean decides each by itself, so none needs evidence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from proofs.checker.ercs import Row, Rows
from proofs.checker.fields import Meter
from proofs.lean.data.literals import items
from proofs.lean.data.sheet import Finding, Sheet, column, erc, limit, row_of

MOST_WORK = 1_500_000
"""For one statement: its searches × the rows of each × the constraints."""

_Document = Mapping[str, Any]
KEYS = {"ranking", "conflict", "basis", "above", "needed", "needed_suffice", "required", "together"}


def findings(sheet: Sheet, document: _Document) -> Iterator[Finding]:
    if document["kind"] == "rankings-conflict":
        numbers = document["conflict"]
        yield conflict(sheet, numbers, irreducible=_irreducible(sheet, numbers))
        return
    yield consistent(sheet)
    if document["kind"] == "rankings-basis":
        yield from _basis(sheet, document)
        yield from _needed(sheet, document)
    else:
        yield from _required(sheet, document)


def _decided(
    sheet: Sheet, part: str, words: str, statement: str, work: int, tactic: str = "decide +kernel"
) -> Finding:
    def proof() -> tuple[str, str]:
        limit(work * sheet.n, MOST_WORK, "steps to decide")
        return "", "rw [← rowsOf_eq]; " * ("ercs data" in statement) + tactic

    return Finding(part, words, statement, proof)


def consistent(sheet: Sheet) -> Finding:
    statement = f"∃ r : Ranking {sheet.n}, r.fits data"
    return _decided(
        sheet,
        "consistent",
        "Some ranking lets no loser beat its winner.",
        statement,
        len(sheet.rows),
    )


def conflict(sheet: Sheet, numbers: Sequence[int], *, irreducible: bool) -> Finding:
    rows, some = _cited(sheet, "conflict", numbers), f"∃ r : Ranking {sheet.n},"
    parts = [f"(¬ {some} r.fits data)", f"{rows} ⊆ ercs data", f"(¬ {some} r.obeys {rows})"]
    words = "No ranking fits, for none satisfies these rows."
    if irreducible:
        parts.append(f"∀ i < {rows}.length, {some} r.obeys ({rows}.eraseIdx i)")
        words += " One does if any is dropped."
    work = len(sheet.rows) + len(numbers) ** 2
    return _decided(sheet, "inconsistent", words, " ∧\n  ".join(parts), work)


def _irreducible(sheet: Sheet, numbers: Sequence[int]) -> bool:
    """The command says so, and its certificate does not."""
    rows = Rows([sheet.rows[i - 1] for i in numbers], sheet.n, Meter())
    without = (rows.search(range(sheet.n), among=rows.all ^ 1 << i) for i in range(len(numbers)))
    return not any(rows.conflict(left) for _, left in without)


def _cited(sheet: Sheet, wish: str, numbers: Sequence[int]) -> str:
    words = f"Rows {', '.join(map(str, numbers))}, where the given ones come last."
    return sheet.ercs(wish, [sheet.rows[i - 1] for i in numbers], words)


def _holds(row: Row) -> str:
    if len(row.winners) == len(row.losers) == 1:
        return f"r.above {column(row.winners[0])} {column(row.losers[0])}"
    return f"r.satisfies {erc(row)}"


def _follows(sheet: Sheet, part: str, row: Row, numbers: Sequence[int]) -> Finding:
    rows = items(erc(sheet.rows[i - 1]) for i in numbers)
    statement = (
        f"(∀ r : Ranking {sheet.n}, r.fits data → {_holds(row)}) ∧\n"
        f"  let grounds : List (ERC {sheet.n}) := {rows}\n"
        f"  grounds ⊆ ercs data ∧ Entails grounds {erc(row)}"
    )
    words = f"{sheet.in_words(row)} follows, from rows {', '.join(map(str, numbers))}."
    return _decided(sheet, part, words, statement, 2 * len(sheet.rows))


def _ranked(sheet: Sheet, part: str, words: str, ranking: Sequence[int], does: str) -> Finding:
    """This very ranking does something."""
    order = [k - 1 for k in ranking]
    statement = f"∃ r : Ranking {sheet.n}, {items(map(column, order))}.Pairwise r.above ∧\n  {does}"
    tactic = f"exact ⟨ranking {items(order)}, by decide +kernel⟩"
    return _decided(sheet, part, words, statement, len(sheet.rows), tactic)


def _basis(sheet: Sheet, document: _Document) -> Iterator[Finding]:
    rows, size = [row_of(entry["erc"]) for entry in document["basis"]], len(sheet.rows)
    for place, (row, entry) in enumerate(zip(rows, document["basis"], strict=True), 1):
        yield _follows(sheet, f"argument-{place}", row, entry["rows"])
    basis, every = sheet.ercs("basis", rows, "The skeletal basis."), f"∀ r : Ranking {sheet.n},"
    words = "The basis admits just the rankings that fit."
    same = f"{every} r.fits data ↔ r.obeys {basis}"
    yield _decided(sheet, "equivalent", words, same, 2 * size * len(rows))
    tight = (
        f"∀ e ∈ {basis}, ¬ Entails ({basis}.erase e) e ∧\n"
        f"    (∀ l ∈ e.L, ¬ Entails (⟨e.W, e.L.erase l⟩ :: {basis}.erase e) e) ∧\n"
        f"    ∀ w ∈ e.W, ¬ Entails {basis} ⟨e.W.erase w, e.L⟩"
    )
    work = len(rows) * sum(1 + len(w) + len(l) for w, l in rows)
    yield _decided(sheet, "minimal", "No row, L or W can be dropped from the basis.", tight, work)

    below = [
        Row((h,), tuple(k for k in range(sheet.n) if k != h and k + 1 not in top))
        for h, top in enumerate(document["above"])
    ]
    words = "Each constraint, and all that it must dominate."
    pairs = sheet.ercs("dominations", [row for row in below if row.losers], words)
    exactly = f"∀ a b, ({every} r.fits data → r.above a b) ↔ ∃ e ∈ {pairs}, a ∈ e.W ∧ b ∈ e.L"
    words = "The necessary rankings are exactly those."
    yield _decided(sheet, "necessary", words, exactly, sheet.n * (size + sheet.n))


def _needed(sheet: Sheet, document: _Document) -> Iterator[Finding]:
    needed = items(column(k - 1) for k in document["needed"])
    spare = items(column(k) for k in range(sheet.n) if k + 1 not in document["needed"])
    own = "ercs (tableaux.map .tableau)" if sheet.subject.tableaux else "rows"
    can_go = sheet.define(
        "can-go",
        f"(gone : List (Fin {sheet.n})) : Prop",
        f"\n  let blank (e : ERC {sheet.n}) : ERC {sheet.n} := "
        "⟨e.W.filter (· ∉ gone), e.L.filter (· ∉ gone)⟩\n"
        f"  (∀ e ∈ {own}, blank e = ⟨[], []⟩ → e = ⟨[], []⟩) ∧\n"
        f"  ∃ r : Ranking {sheet.n}, r.obeys (({own}).map blank ++ given)",
        "With these columns of the data blank, there is no new tie, and some ranking still fits.",
    )
    suffice = document["needed_suffice"]
    statement = f"(∀ c, ¬ {can_go} [c] ↔ c ∈ {needed}) ∧ {'' if suffice else '¬ '}{can_go} {spare}"
    words = (
        f"These rows need just these, and for them the others can{'' if suffice else 'not'} all go "
        "at once. Attested variants may need more."
    )
    tactic = f"unfold {sheet.full(can_go)}; {'rw [← rowsOf_eq]; ' * (own != 'rows')}decide +kernel"
    yield _decided(sheet, "needed", words, statement, 8 * sheet.n * len(sheet.rows), tactic)


def _required(sheet: Sheet, document: _Document) -> Iterator[Finding]:
    rows = [row_of(entry["erc"]) for entry in document["required"]]
    for place, (row, entry) in enumerate(zip(rows, document["required"], strict=True), 1):
        if entry["holds"]:
            yield _follows(sheet, f"follows-{place}", row, entry["rows"])
            continue
        words, does = f"{sheet.in_words(row)} does not follow.", f"r.fits data ∧ ¬ {_holds(row)}"
        yield _ranked(sheet, f"does-not-follow-{place}", words, entry["counter_ranking"], does)
        if entry.get("opposite") is not None:
            yield _follows(sheet, f"opposite-{place}", Row(*row[::-1]), entry["opposite"])

    obeys = f"r.obeys ({sheet.ercs('required', rows, 'The required rankings.')} ++ given)"
    some, together = f"∃ r : Ranking {sheet.n}, {obeys}", document["together"]
    size = len(rows) + len(sheet.subject.given)
    if together["verdict"] == "contradictory":
        yield _decided(sheet, "contradictory", "They contradict each other.", f"¬ {some}", size)
    elif together["verdict"] == "sufficient":
        statement = f"({some}) ∧\n  ∀ r : Ranking {sheet.n}, {obeys} → r.fits data"
        yield _decided(sheet, "sufficient", "They suffice.", statement, size * len(sheet.rows))
    else:
        fails = f"¬ r.fits data ∧ ¬ r.satisfies {erc(sheet.rows[together['row'] - 1])}"
        words = f"They do not suffice: this obeys them, and violates row {together['row']}."
        yield _ranked(sheet, "insufficient", words, together["ranking"], f"{obeys} ∧ {fails}")
