"""Statements about a typology. See `Proofs/Languages.lean`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from edra_core.support.phrases import exact, with_decimal
from proofs.checker.ercs import Rows
from proofs.checker.fields import Meter
from proofs.lean.data.literals import (
    KERNEL,
    define,
    items,
    lines,
    locator,
    rational,
    records,
    slots,
    string,
    upto,
    vector,
)
from proofs.lean.data.sheet import Finding, Sheet, compared, limit

MOST_WINNERS = 100_000
"""Languages × inputs."""
MOST_COMPARISONS = 1_500_000
"""Languages × candidates, where one by weights counts for each constraint."""

_SAME = "(by with_unfolding_all eq_refl)"
"""`decide` would take strings apart."""

_Document = Mapping[str, Any]
_Proved = tuple[str, str]
_Duel = tuple[int, int, int, int]
"""An input, the profiles of its winner and of a rival, and a multiplier."""
KEYS = {
    *("model", "marks", "allowed", "languages", "excluded", "order"),
    *("shares", "observed", "distance", "prices", "mixture", "drift"),
}


def findings(sheet: Sheet, document: _Document) -> Iterator[Finding]:
    entries, weighted = document["languages"], document["model"] == "hg"
    limit(len(entries) * len(sheet.subject.tableaux), MOST_WINNERS, "winners to list the languages")
    typology = _Typology(sheet, document, entries, weighted)
    kind = "Positive weights" if weighted else "Rankings"
    yield typology.exact("exact", f"{kind} yield exactly these {len(entries):,} languages.")
    if weighted:
        ranked = [entry for entry in entries if "ranking" in entry]
        words = f"Rankings yield exactly these {len(ranked):,} of them."
        yield _Typology(sheet, document, ranked, False).exact("by-ranking", words)
    if document["kind"] == "typology-distance":
        yield typology.distance()
        if document.get("drift") is not None:
            yield typology.drift()


class _Typology:
    """Candidates with equal marks have one profile. `profile[j][c]` is the place of c's."""

    def __init__(
        self, sheet: Sheet, document: _Document, entries: Sequence[_Document], weighted: bool
    ) -> None:
        self.sheet, self.document, self.entries = sheet, document, entries
        self.weighted, self.tableaux = weighted, sheet.subject.tableaux
        marks = [[tuple(form.marks) for form in one.candidates] for one in self.tableaux]
        self.profiles = [list(dict.fromkeys(one)) for one in marks]
        self.profile = [
            list(map(x.index, one)) for x, one in zip(self.profiles, marks, strict=True)
        ]
        self.choices = list(map(self._choices, entries))
        is_one, given = "ByWeights" if weighted else "ByRanking", sheet.full("given")
        self.model = (
            f"Model.{'weighted' if weighted else 'ranked'} {given} {sheet.full('tableaux')}"
        )
        says = f"{is_one} given g"
        self.allowed = document.get("allowed")
        if self.allowed is not None:
            numbers = lines(items(c - 1 for c in one) for one in self.allowed)
            words = "ONLY these candidates may win, where each tableau counts from 0."
            allowed = sheet.define("allowed", ": List (List Nat)", numbers, words)
            says += f" ∧ Among {allowed} tableaux g"
            self.model = f"({self.model}).among {sheet.full(allowed)}"
        self.grammar = sheet.define("grammar", "(g : Grammar) : Prop", says)
        self.space = f"Proof.{sheet.name}.{sheet.names.for_claim('shared')}"
        self._tree = cache(self._write_tree)

    def _choices(self, entry: _Document) -> tuple[int, ...]:
        return tuple(one[c - 1] for one, c in zip(self.profile, entry["winners"], strict=True))

    def _finding(self, part: str, words: str, says: str, rest: Callable[[], _Proved]) -> Finding:
        def proof() -> _Proved:
            first = not self._tree.cache_info().currsize
            tree, (helpers, term) = self._tree(), rest()
            return tree * first + helpers, f"exact {term}"

        return Finding(part, words, says, proof, "Languages")

    def exact(self, part: str, words: str) -> Finding:
        names = [
            [
                items(string(form.output) for form in one.candidates if tuple(form.marks) == x)
                for x in profiles
            ]
            for one, profiles in zip(self.tableaux, self.profiles, strict=True)
        ]
        listed = lines(items(map(list.__getitem__, names, choice)) for choice in self.choices)
        languages = self.sheet.define("languages", ": List (List (List String))", listed)
        says = (
            f"(∀ p, (∃ g, {self.grammar} g ∧ Generates g tableaux p) ↔ p ∈ {languages}) ∧\n"
            f"  HasLanguages {self.grammar} tableaux {len(self.choices)}"
        )
        helpers = define("names", f"({lines(map(items, names))} : List (List (List String)))")
        helpers += upto("once", f"{self.space}.tree.found", len(self.choices), 20_000 // len(names))
        listed = f"{self.space}.checked.exact (names := names) {_SAME} {_SAME}"
        term = f"⟨{listed}, {self.space}.checked.counted once⟩"
        return self._finding(part, words, says, lambda: (helpers, term))

    def distance(self) -> Finding:
        document, d = self.document, Fraction(self.document["distance"])
        prices = [
            [Fraction(row[one.index(i)]) / (Fraction(share) or 1) for i in range(max(one) + 1)]
            for one, row, share in zip(
                self.profile, document["prices"], document["shares"], strict=True
            )
        ]
        heard = [sum(form.frequency for form in one.candidates) for one in self.tableaux]
        gains = [[y * size for y in row] for row, size in zip(prices, heard, strict=True)]
        gain = "fun t x => Tree.price prices t x * heard t.1.candidates"
        listed = items(items(map(exact, row)) for row in prices)
        helpers = define("prices", f"({listed} : List (List Rat))") + self._earns(gain, gains)
        mix = items(f"({chance}, {k - 1})" for k, chance in document["mixture"])
        checked, mixture = f"{self.space}.checked", f"IsMixture {self.grammar} tableaux mix"
        return self._finding(
            "least",
            f"The least distance from the frequencies to a mixture of them is {with_decimal(d)}.",
            f"(∃ mix, {mixture} ∧ distance tableaux mix = {rational(d)}) ∧\n"
            f"  ∀ mix, {mixture} → {rational(d)} ≤ distance tableaux mix",
            lambda: (
                helpers,
                f"⟨{checked}.attained {mix} {KERNEL}, {checked}.least each {KERNEL} {KERNEL}⟩",
            ),
        )

    def drift(self) -> Finding:
        u = list(map(Fraction, self.document["drift"]["direction"]))
        rate = Fraction(self.document["drift"]["rate"])

        def loss(j: int, own: Sequence[Fraction | int]) -> Fraction:
            rows = [(f, compared(marks, own)) for _, f, marks in self.tableaux[j].candidates if f]
            changes = [f * (sum(u[k] for k in l) - sum(u[h] for h in w)) for f, (w, l) in rows]
            return sum(changes, Fraction())

        losses = [[loss(j, own) for own in one] for j, one in enumerate(self.profiles)]
        helpers = self._earns(f"Tree.loss (n := {self.sheet.n}) {vector(u)}", losses)
        return self._finding(
            "drift",
            "In each language, the GLA's mean update raises this weighted sum of the values.",
            f"∀ g, {self.grammar} g → ∀ p, Generates g tableaux p →\n"
            f"    {rational(rate)} ≤ meanUpdate (n := {self.sheet.n}) tableaux {vector(u)} g",
            lambda: (helpers, f"{self.space}.checked.drifts each {KERNEL}"),
        )

    def _earns(self, gain: str, gains: Sequence[Sequence[Fraction]]) -> str:
        most = max(sum(row[i] for row, i in zip(gains, one, strict=True)) for one in self.choices)
        check = f"{self.space}.tree.earns {self.sheet.full('tableaux')} ({gain}) {rational(most)}"
        return upto("each", check, len(self.choices), 8000 // len(gains))

    def _write_tree(self) -> str:
        each = sum(map(len, self.profiles)) * (self.sheet.n if self.weighted else 1)
        limit(len(self.choices) * each, MOST_COMPARISONS, "comparisons of candidates")
        ends, order = self._dead_ends(), [j - 1 for j in self.document["order"]]
        nodes, used = self._nodes([duels for duels, _ in ends], order)
        kept = {
            k: place for place, k in enumerate(dict.fromkeys(k for x in used.values() for k in x))
        }
        ending = items(
            items(items(kept[k] for k in used[j, i]) for i in range(len(one)))
            for j, one in enumerate(self.profiles)
        )
        dead = [[len(ends[k][0]), *(x for d in ends[k][0] for x in d), *ends[k][1]] for k in kept]
        grammars = [
            [*choice, *(entry["weights"] if self.weighted else (k - 1 for k in entry["ranking"]))]
            for choice, entry in zip(self.choices, self.entries, strict=True)
        ]
        profiles = lines(items(items(map(exact, x)) for x in one) for one in self.profiles)
        tree = (
            f"Tree.mk {profiles} {len(grammars)} {len(dead)} {len(nodes)} language deadEnd node "
            f"locate ({items([0, *reversed(order)])}.getD · 0)\n"
            f"  fun j i => (({ending} : List (List (List Nat))).getD j []).getD i []"
        )
        widest = max(map(len, self.profiles)) + max(map(len, used.values()), default=0)
        text = (
            records("language", grammars)
            + records("deadEnd", dead)
            + define("node", slots([made << 16 | left for made, left in nodes]))
            + locator([made for made, _ in nodes], "Nat.div (node i) 65536")
            + define("tree", tree)
            + define("model", self.model)
            + upto("possible", "tree.possible model", len(grammars), 12_000 // each)
            + upto("refuted", "tree.refuted model", len(dead), 2000 // self.sheet.n)
            + upto("covered", "tree.covered", len(nodes), 30_000 // widest)
            + f"theorem checked : tree.Checked model := ⟨{KERNEL}, possible, refuted, covered⟩\n"
        )
        return f"\1namespace {self.space}\n{text}end {self.space}\n\1"

    def _dead_ends(self) -> list[tuple[list[_Duel], list[int]]]:
        """Each has its duels, and the multipliers of the given rankings."""
        ends, given = [], self.sheet.subject.given
        for entry in self.document["excluded"]:
            times = entry["multipliers"] if self.weighted else [1] * len(entry["pairs"])
            duels = [
                (j - 1, self.profile[j - 1][x - 1], self.profile[j - 1][y - 1], k)
                for (j, x, y), k in zip(entry["pairs"], times, strict=False)
            ]
            assumed = [0] * len(given)
            for i, k in zip(entry["given"], times[len(duels) :], strict=False):
                assumed[i - 1] += k
            ends.append((duels, assumed))
        for j, numbers in enumerate(self.allowed or ()):
            barred = set(self.profile[j]) - {self.profile[j][c - 1] for c in numbers}
            ends += [([(j, i, i, 0)], []) for i in barred]
        for choice in set(map(self._choices, self.document["languages"])) - set(self.choices):
            duels = [(j, x, y, 1) for j, x in enumerate(choice) for y in set(self.profile[j])]
            pairs = [compared(self.profiles[j][x], self.profiles[j][y]) for j, x, y, _ in duels]
            rows = Rows([*pairs, *given], self.sheet.n, Meter())
            left = rows.search(range(self.sheet.n))[1]
            ends.append(([d for i, d in enumerate(duels) if left >> i & 1 and pairs[i].losers], []))
        return ends

    def _nodes(
        self, ends: Sequence[Sequence[_Duel]], order: Sequence[int]
    ) -> tuple[list[tuple[int, int]], Mapping[tuple[int, int], Mapping[int, None]]]:
        """The languages first and the root last; and the dead ends that each choice runs into."""

        def bit(j: int, i: int) -> int:
            return 1 << i * len(order) + j

        ending, used = defaultdict(list), defaultdict[tuple[int, int], dict[int, None]](dict)
        for k, duels in sorted(enumerate(ends), key=lambda end: len(end[1])):
            choices = {(j, i) for j, i, _, _ in duels}
            last = max(choices, key=lambda choice: order.index(choice[0]), default=None)
            ending[last].append((k, sum(bit(*choice) for choice in choices)))
        inner = [(0, len(order))]
        for made, left in inner:
            for i in range(len(self.profiles[j := order[-left]])):
                more = made | bit(j, i)
                met = (k for k, needs in (*ending[None], *ending[j, i]) if needs & more == needs)
                if (k := next(met, -1)) >= 0:
                    used[j, i][k] = None
                elif left > 1:
                    inner.append((more, left - 1))
        leaves = [(sum(bit(*choice) for choice in enumerate(one)), 0) for one in self.choices]
        return leaves + inner[::-1], used
