"""Finding the instances that turn a step with quantifiers into a quantifier-free one.

Each index belongs to a range, such as n or T. A "for all" that may be true is tried at each index
of its range that is in sight. One that may be false brings a new index into sight: the first at
which it fails. `depth` bounds how many times in a row new indices may come from instances.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import product

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import OutOfResources
from proofs.kernel.terms import BOOL, INT, Symbol, Term, make, number, plug

MAX_INSTANCES = 20_000


@cache
def closed_parts(term: Term, op: str) -> tuple[Term, ...]:
    """The closed subterms with this operator, in order of first occurrence."""
    own = (term,) if term.op == op and not term.loose else ()
    return tuple(dict.fromkeys([*own, *(p for arg in term.args for p in closed_parts(arg, op))]))


class Search:
    """Collects the premises of one step."""

    def __init__(self, known: Iterable[Term], depth: int, finite: Mapping[Term, int]) -> None:
        self.premises: dict[Term, Theorem] = {}
        self._known = set(known)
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
        if key not in self._finite and level < self._indices[key].get(term, self._depth + 1):
            self._indices[key][term] = level
            for use in list(self._waiting[key]):
                use(term, level)

    def add(self, theorem: Theorem) -> None:
        self.premises.setdefault(theorem.formula, theorem)
        if len(self.premises) > MAX_INSTANCES:
            raise OutOfResources(f"it needs more than {MAX_INSTANCES} instances")

    def cite(self, theorem: Theorem, variables: Sequence[tuple[Symbol, Term]] = ()) -> None:
        """Use a theorem, with its variables at every combination of the indices in sight."""
        keys = [self.range(size) for _, size in variables]

        def instantiate(*_: object) -> None:
            for choice in product(*(list(self._indices[key].items()) for key in keys)):
                values = tuple(term for term, _ in choice)
                if values not in done:
                    done.add(values)
                    mapping = {v: term for (v, _), term in zip(variables, values, strict=True)}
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

    def unfold(self, sizes: Sequence[Term], goal: Term) -> None:
        """Add the defining equation of each recursion in sight that has one of these sizes."""
        pending = [goal, *self.premises] if sizes else []
        done = set()
        for formula in pending:
            for term in closed_parts(formula, "rec"):
                if term.args[0] in sizes and term not in done:
                    done.add(term)
                    equation = rules.unfold(term)
                    self.add(equation)
                    pending.append(equation.formula)

    def _look_both_ways(self, terms: Iterable[Term], level: int) -> None:
        for term in terms:
            self.look(term, True, level)
            self.look(term, False, level)

    def _eliminate(self, term: Term, level: int) -> None:
        def use(at: Term, generation: int) -> None:
            self.add(rules.elim(term, at))
            self.look(plug(term.args[1], (at,)), True, max(level, generation + 1))

        key = self.range(term.args[0])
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
