"""The marks of a certificate, what it assumes, and whether they are those of the user's file."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import sub
from typing import final

from edra_core.support.phrases import counted
from proofs.checker.audit.matrix import digest
from proofs.checker.data import Names
from proofs.checker.errors import Invalid
from proofs.checker.fields import Meter, TooLarge, field, number, positions, typed

Marks = tuple[int | Fraction, ...]

MAX_MARK = 10**30


@final
class Tableaux:
    """`equals[j]` has the candidates of input j with the same marks, under the first of them.

    Only such a first candidate can be `allowed`. A `given` ranking is +1 at a W and −1 at an L.
    """

    def __init__(self, document: Mapping[str, object], data: Names | None) -> None:
        self.meter, self.data = Meter(), data
        if field(document, "model", str) not in ("ot", "hg"):
            raise Invalid("`model` must be ot or hg")
        self.weighted = document["model"] == "hg"
        self.marks = [
            [
                tuple(map(_mark, typed(row, list, "a candidate")))
                for row in typed(one, list, "a tableau")
            ]
            for one in field(document, "marks", list)
        ]
        widths = {len(row) for one in self.marks for row in one}
        if len(widths) != 1 or 0 in widths or not all(self.marks):
            raise Invalid(
                "`marks` must have candidates for each input, with a mark for each column"
            )
        (self.n,) = widths
        self.equals = list(map(_equals, self.marks))
        self.given = [self._given(one) for one in field(document, "given", list)]

        self.restricted = document.get("allowed") is not None
        self.allowed = [set(one) for one in self.equals]
        if self.restricted:
            lists = self.by_input(document["allowed"], "`allowed`")
            for j, one in enumerate(lists):
                self.allowed[j] &= set(positions(one, len(self.marks[j]), "`allowed`"))
        if data:
            self._require_same(data)

    def __str__(self) -> str:
        text = ";".join(" ".join(",".join(map(str, row)) for row in one) for one in self.marks)
        sizes = len(self.marks), sum(map(len, self.marks)), self.n
        inputs, forms, columns = map(counted, sizes, ("input", "candidate", "constraint"))
        return f"{inputs}, {forms} and {columns}, whose marks have SHA-256 {digest(text)}"

    def by_input(self, value: object, what: str) -> list[object]:
        if len(items := typed(value, list, what)) != len(self.marks):
            raise Invalid(f"{what} must have one item for each input")
        return items

    def gaps(self, j: int, winner: int, rival: int) -> Marks:
        """Positive where a constraint prefers the winner."""
        return tuple(map(sub, self.marks[j][rival], self.marks[j][winner]))

    def assumed(self) -> str:
        def side(signs: Marks, sign: int, joint: str) -> str:
            return joint.join(self.constraint(k) for k in range(self.n) if signs[k] == sign)

        given = [f"{side(one, 1, ' or ')} ≫ {side(one, -1, ', ')}" for one in self.given]
        said = f"ASSUMING {'; '.join(given)}" if given else "with no ranking given"
        allowed = "the attested forms" if self.data else "some candidates"
        return (
            said
            + f", and ALLOWING ONLY {allowed} to win, where an input has them" * self.restricted
        )

    def constraint(self, k: int) -> str:
        return self.data.constraints[k] if self.data else f"C{k + 1}"

    def input(self, j: int) -> str:
        return self.data.tableaux[j].input if self.data else f"input {j + 1}"

    def output(self, j: int, c: int) -> str:
        forms = self.data.tableaux[j].candidates if self.data else None
        return " = ".join(forms[x].output if forms else f"#{x + 1}" for x in self.equals[j][c])

    def _given(self, value: object) -> Marks:
        cells = typed(value, str, "a given ranking")
        if len(cells) != self.n or not {"W", "L"} <= set(cells) <= set("WLe"):
            raise Invalid(
                f"a given ranking must be a row of {self.n} W, L and e, with a W and an L"
            )
        if self.weighted and cells.count("e") != self.n - 2:
            raise Invalid("with weights, a given ranking must have one W and one L")
        return tuple("LeW".index(cell) - 1 for cell in cells)

    def _require_same(self, data: Names) -> None:
        if len(data.tableaux) != len(self.marks):
            raise Invalid(
                f"it is about other data: it has {counted(len(self.marks), 'input')}, and they "
                f"have {len(data.tableaux):,}"
            )
        for j, tableau in enumerate(data.tableaux):
            forms = tableau.candidates
            if [tuple(form.marks) for form in forms] != self.marks[j]:
                raise Invalid(f"it is about other data: the marks of {tableau.input} differ")
            attested = {form.output for form in forms if form.frequency}
            fitting = {
                c
                for c, group in self.equals[j].items()
                if not attested
                or (
                    any(forms[one].frequency for one in group)
                    and all(forms[one].output in attested for one in group)
                )
            }
            if self.restricted and self.allowed[j] != fitting:
                raise Invalid(
                    f"it is about other data: the attested forms of {tableau.input} differ"
                )


def _mark(value: object) -> int | Fraction:
    mark = value if type(value) is int else number(value, "a mark")
    if max(abs(mark.numerator), mark.denominator) > MAX_MARK:
        raise TooLarge("a mark has more than 30 digits")
    return mark


def _equals(candidates: Sequence[Marks]) -> dict[int, list[int]]:
    groups: dict[Marks, list[int]] = {}
    for c, marks in enumerate(candidates):
        groups.setdefault(marks, []).append(c)
    return {group[0]: group for group in groups.values()}
