"""Finding the instances that turn a step with quantifiers into a quantifier-free one.

Each index belongs to a range, such as n or T. A "for all" that may be true is tried at each index
of its range that is in sight. One that may be false brings a new index into sight: the first at
which it fails. `depth` bounds how many times in a row new indices may come from instances.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product

from edra_core.errors import EdraError
from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.terms import BOOL, INT, Term, make, number, plug
from proofs.tactics.facts import Index
from proofs.tactics.shapes import (
    Slot,
    closed_parts,
    indices_used,
    offset,
    shifted,
    slots,
    tidy,
    visible,
)
from proofs.verdict.reach import conjuncts

WRITTEN_OUT = 8
"""A sum of at most this many terms is unfolded to its end."""


class TooManyInstances(EdraError):
    """The search has outgrown its limit."""


class Search:
    """Collects the premises of one step."""

    def __init__(
        self, known: Iterable[Term], depth: int, finite: Mapping[Term, int], most: int
    ) -> None:
        self.premises: dict[Term, Theorem] = {}
        self.most = most
        self._sizes: dict[Term, None] = {}
        self._slots: dict[tuple[Term, Slot, int], None] = {}
        self._unfolded: set[Term] = set()
        self._known = set(known)
        self._granted: set[Term] = set()
        self._depth = depth
        self._finite = finite
        self._range_of: dict[Term, Term] = {}
        self._indices: defaultdict[Term, dict[Term, int]] = defaultdict(dict)
        self._waiting: defaultdict[Term, list[Callable[[Term, int], None]]] = defaultdict(list)
        self._seen: dict[tuple[Term, bool], int] = {}
        for size, value in finite.items():
            self._indices[size] = {number(k): 0 for k in range(value)}

    def range(self, size: Term) -> Term:
        """n for n, for n − 1, and for an index below n."""
        while size.op in ("+", "-") and size not in self._range_of:
            size = size.args[0]
        return self._range_of.get(size, size)

    def index(self, term: Term, size: Term, level: int = 0) -> None:
        """Bring an index into sight."""
        key = self.range(size)
        if term.op != "number" and term is not key:
            self._range_of.setdefault(term, key)
        self._offer(term, key, level)

    def _offer(self, term: Term, key: Term, level: int) -> None:
        if key not in self._finite and level < self._indices[key].get(term, self._depth + 1):
            self._indices[key][term] = level
            for use in list(self._waiting[key]):
                use(term, level)

    def grant(self, formulas: Iterable[Term]) -> None:
        """Note what is plainly true, by modus ponens. No index is sought at which it fails."""
        for formula in formulas:
            while formula.op == "implies" and self._granted.issuperset(conjuncts(formula.args[0])):
                formula = formula.args[1]
            self._granted.update(conjuncts(formula))

    def add(self, theorem: Theorem) -> None:
        self.premises.setdefault(theorem.formula, theorem)
        if len(self.premises) > self.most:
            raise TooManyInstances

    def cite(self, theorem: Theorem, variables: Sequence[Index] = ()) -> None:
        """Use a theorem, with its variables at every combination of the indices in sight."""
        keys = [self.range(variable.size) for variable in variables]
        limits = [shifted(variable.size, variable.inclusive) for variable in variables]
        for variable, limit in zip(variables, limits, strict=True):
            self._note(limit, slots(theorem.formula, variable.symbol))

        def instantiate(*_: object) -> None:
            for choice in product(*(list(self._indices[key].items()) for key in keys)):
                values = tuple(term for term, _ in choice)
                if values not in done and not any(map(_outside, values, limits)):
                    done.add(values)
                    mapping = {v.symbol: x for v, x in zip(variables, values, strict=True)}
                    found = rules.instance(theorem, mapping) if mapping else theorem
                    self.add(found)
                    self.look(found.formula, True, max((1 + g for _, g in choice), default=0))

        done: set[tuple[Term, ...]] = set()
        for key in dict.fromkeys(keys):
            self._waiting[key].append(instantiate)
        instantiate()

    def look(self, term: Term, true: bool, level: int = 0, *, force: bool = False) -> None:
        """Note what the formula offers if `true`, or what it needs if not.

        What is known is passed over unless forced, so a step opens only what it cites.
        """
        if (term in self._known and not force) or self._seen.get((term, true), level + 1) <= level:
            return
        if not true and term in self._granted:
            return
        self._seen[term, true] = level
        match term.op:
            case "all" if true:
                self._eliminate(term, level)
            case "all":
                self._introduce(term, level)
            case "and" | "or":
                for arg in term.args:
                    self.look(arg, true, level)
            case "not":
                self.look(term.args[0], not true, level)
            case "implies":
                self.look(term.args[0], not true, level)
                self.look(term.args[1], true, level)
            case "rec" if term.args[0] in self._finite:
                for size in range(self._finite[term.args[0]] + 1):
                    part = make("rec", number(size), *term.args[1:], payload=term.payload)
                    self.cite(rules.unfold(part))
            case "=" | "ite" if term.args[-1].sort == BOOL:
                self._look_both_ways(term.args, level)
            case _ if self._finite and term.op not in ("rec", "first"):
                self._look_both_ways(term.args, level)
        self.compare(term, level)

    def compare(self, term: Term, level: int = 0) -> None:
        """In `r(t) < m`, r(t) is an index of the range m, unless t is: that would never end."""
        if term.op == "<":
            index, size = term.args
            is_index = index.op == "symbol" and index.sort == INT and size.op != "number"
            if is_index and self.range(size) not in map(self.range, index.args):
                self.index(index, size, max(level - 1, 0))

    def match(self, formulas: Iterable[Term], ignored: set[Term]) -> None:
        """Where a "for all" speaks of f(k + 1) and a formula of f(x), bring x − 1 into sight."""
        used, done = indices_used(formulas, ignored), 0
        while pending := list(self._slots)[done:]:
            done += len(pending)
            for key, slot, shift in pending:
                for term in used.get(slot, ()):
                    self._offer(shifted(term, -shift), key, 0)

    def try_ends(self) -> None:
        """Bring the first and the last index of each range into sight."""
        for size in list(self._sizes):
            for end in (number(0), shifted(size, -1)):
                self._offer(end, self.range(size), 0)

    def open_conditions(self, formulas: Iterable[Term]) -> None:
        """Look at the quantifiers in the condition of each `If` between numbers."""
        for term in visible(formulas):
            if term.op == "ite" and term.sort != BOOL:
                self._look_both_ways(term.args[:1], 0)

    def unfold(self, sizes: Sequence[Term], goal: Term) -> None:
        """Add the defining equation of each recursion in sight that has one of these sizes."""
        pending = [goal, *self.premises] if sizes else []
        for formula in pending:
            for term in closed_parts(formula, "rec"):
                if term.args[0] in sizes:
                    pending += self._unfold(term)

    def unfold_likely(self, goal: Term, *, every: bool) -> None:
        """Unfold the recursions whose size is small, or is x + 1, or is one above another's."""
        found = [term for term in visible([goal, *self.premises]) if term.op == "rec"]
        present, once = set(map(tidy, found)), set(found if every else ())
        for term in found:
            base, c = offset(size := term.args[0])
            before = make("rec", shifted(size, -1), *term.args[1:], payload=term.payload)
            likely = -1 < c <= WRITTEN_OUT if base is None else c > 0
            if likely or term in once or tidy(before) in present:
                found += (part for part in visible(self._unfold(term)) if part.op == "rec")

    def _unfold(self, term: Term) -> list[Term]:
        if term in self._unfolded:
            return []
        self._unfolded.add(term)
        self.add(equation := rules.unfold(term))
        return [equation.formula]

    def _note(self, size: Term, found: Iterable[tuple[Slot, int]]) -> None:
        self._sizes[size] = None
        self._slots.update(((self.range(size), slot, shift), None) for slot, shift in found)

    def _look_both_ways(self, terms: Iterable[Term], level: int) -> None:
        for term in terms:
            self.look(term, True, level)
            self.look(term, False, level)

    def _eliminate(self, term: Term, level: int) -> None:
        def use(at: Term, generation: int) -> None:
            if not _outside(at, term.args[0]):
                self.add(rules.elim(term, at))
                self.look(plug(term.args[1], (at,)), True, max(level, generation + 1))

        key = self.range(term.args[0])
        self._note(term.args[0], slots(term.args[1], 0))
        self._waiting[key].append(use)
        for at, generation in list(self._indices[key].items()):
            use(at, generation)

    def _introduce(self, term: Term, level: int) -> None:
        size, body = term.args
        if (key := self.range(size)) in self._finite:
            self.add(rules.intro(term))
            for at in self._indices[key]:
                self.look(plug(body, (at,)), False, level)
        elif level <= self._depth:
            self.add(rules.intro(term))
            at = make("first", size, body)
            self.index(at, size, level)
            self.look(plug(body, (at,)), False, level)


def _outside(index: Term, size: Term) -> bool:
    """Whether the index is plainly not in the range."""
    (base, c), (limit, d) = offset(index), offset(size)
    return (base is None and c < 0) or (base is limit and c >= d)
