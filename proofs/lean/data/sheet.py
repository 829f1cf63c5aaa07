"""One file of statements: a user's data in their own names, and what is found about them."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from edra_core.support.phrases import exact
from proofs.checker.data import Tableau
from proofs.checker.ercs import Row
from proofs.checker.errors import Undecided
from proofs.lean.data.literals import items, lines, string
from proofs.lean.names import Names, doc_comment, inert

MOST_CELLS = 100_000
"""Marks, or Ws and Ls."""
MOST_COLUMNS = 300


class Finding(NamedTuple):
    """A statement, and how to write its proof, which may raise `Undecided`.

    That is the text of some helpers, and then a tactic for the unfolded statement. With no proof,
    it is a part of a certificate that Lean does not cover, and `words` say what.
    """

    part: str
    words: str
    statement: str = ""
    proof: Callable[[], tuple[str, str]] | None = None
    library: str = "Ranked"


class Subject(NamedTuple):
    """What a certificate is about. The `rows` are those of the `tableaux`, if there are any."""

    constraints: tuple[str, ...]
    rows: tuple[Row, ...]
    labels: tuple[str, ...]
    tableaux: tuple[Tableau, ...]
    given: tuple[Row, ...]
    caveats: tuple[str, ...]


def limit(size: int, most: int, what: str) -> None:
    if size > most:
        raise Undecided(f"it takes {size:,} {what}, and Lean is given at most {most:,}")


def row_of(cells: str) -> Row:
    return Row(*(tuple(k for k, cell in enumerate(cells) if cell == one) for one in "WL"))


def compared(winner: Sequence[Fraction | int], loser: Sequence[Fraction | int]) -> Row:
    pairs = zip(winner, loser, strict=True)
    return row_of("".join("W" if x < y else "L" if x > y else "e" for x, y in pairs))


def column(k: int) -> str:
    """A constraint. Its name is chosen when all the words around it are known."""
    return f"\0{k}\0"


def erc(row: Row, name: Callable[[int], object] = column) -> str:
    return f"⟨{items(map(name, row.winners))}, {items(map(name, row.losers))}⟩"


class Sheet:
    def __init__(self, name: str, subject: Subject, *, typology: bool) -> None:
        self.name, self.subject, self.n = name, subject, len(subject.constraints)
        self.rows = subject.rows + subject.given
        candidates = sum(len(one.candidates) for one in subject.tableaux)
        self.cells = candidates * self.n or sum(len(w) + len(l) + 2 for w, l in self.rows)
        limit(self.n, MOST_COLUMNS, "constraints")
        limit(self.cells, MOST_CELLS, "marks or Ws and Ls to write the data")
        self.names = Names(["given", "tableaux", "rows", "data"])
        self.imports = dict.fromkeys(["Typology" if typology else "OT"])
        self._blocks: list[str] = []
        self._defined: dict[tuple[str, str], str] = {}
        self._write_data(typology)

    def full(self, name: str) -> str:
        return f"_root_.{self.name}.{name}"

    def define(self, wish: str, head: str, value: str, words: str = "") -> str:
        """Returns its name. `head` has its parameters and type."""
        if (head, value) not in self._defined:
            self._defined[head, value] = name = self.names.for_claim(wish)
            self._add(f"noncomputable def {name} {head} := {value}", words)
        return self._defined[head, value]

    def ercs(self, wish: str, rows: Iterable[Row], words: str) -> str:
        return self.define(wish, f": List (ERC {self.n})", lines(map(erc, rows)), words)

    def state(self, name: str, finding: Finding) -> None:
        self._add(f"def {name} : Prop :=\n  {finding.statement}", finding.words)

    def in_words(self, row: Row) -> str:
        winners, losers = ([self.subject.constraints[k] for k in side] for side in row)
        return f"{' or '.join(winners)} ≫ {', '.join(losers)}"

    def text(self) -> str:
        body = "\n\n".join(self._blocks)
        code = re.sub(r'/--.*?-/|--[^\n]*|"(?:[^"\\]|\\.)*"', " ", body, flags=re.DOTALL)
        taken = {"_root_", "Fin", "Con", *re.findall(r"[^\W\d][\w']*", code)}
        names, wishes = [], list(map(_spelt, self.subject.constraints))
        for name in wishes:
            if name in taken:  # It must not become the name of another.
                while name in taken or name in wishes:
                    name += "'"
            taken.add(name)
            names.append(f"«{name}»")
        caveats = "".join(f"\n{inert(line)}" for line in self.subject.caveats)
        return "\n\n".join(
            [
                f"/-! Hold the data against their file: Lean does not.{caveats} -/",
                f"namespace {self.name}\nopen OT",
                "\n".join(f"def {name} : Fin {self.n} := {k}" for k, name in enumerate(names)),
                re.sub("\0(\\d+)\0", lambda found: names[int(found[1])], body),
                f"end {self.name}",
            ]
        )

    def _add(self, code: str, words: str = "") -> None:
        self._blocks.append("\n".join([*doc_comment(words), code]))

    def _write_data(self, typology: bool) -> None:
        subject, ercs = self.subject, f"List (ERC {self.n})"
        for j, tableau in enumerate(subject.tableaux, 1):
            words = "Each line has an output, its frequency and its marks." if j == 1 else ""
            self._add(f"noncomputable def tableau{j} : Tableau :={_tableau(tableau)}", words)
        if subject.tableaux:
            listed = items(f"tableau{j}" for j, _ in enumerate(subject.tableaux, 1))
            self._add(f"noncomputable def tableaux : List Tableau := {listed}")
        else:
            labelled = [
                f"\n  {erc(row)}{',' * (i < len(subject.rows))}  -- {inert(label)}"
                for i, (row, label) in enumerate(zip(subject.rows, subject.labels, strict=True), 1)
            ]
            words = "Each row has its Ws, and then its Ls."
            self._add(f"noncomputable def rows : {ercs} := [{''.join(labelled)}\n]", words)
        words = "These rankings are ASSUMED." if subject.given else "No ranking is assumed."
        self._add(f"noncomputable def given : {ercs} := {lines(map(erc, subject.given))}", words)
        if not typology:
            own = "tableaux.map .tableau" if subject.tableaux else "rows.map .row"
            self._add(f"noncomputable def data : List (Datum {self.n}) := {own} ++ given.map .row")


def _spelt(name: str) -> str:
    return inert(name).replace("«", "<<").replace("»", ">>") or "unnamed"


def _tableau(tableau: Tableau) -> str:
    """In columns, as in a file."""
    table = [
        [f"{string(output)},", f"{exact(frequency)},", *map(exact, marks)]
        for output, frequency, marks in tableau.candidates
    ]
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    shown = [
        f"⟨{form:{widths[0]}} {heard:>{widths[1]}} {items(map(str.rjust, marks, widths[2:]))}⟩"
        for form, heard, *marks in table
    ]
    return f" ⟨{string(tableau.input)}, {lines(shown)}⟩"
