"""One step: ever wider searches for premises, until the solver finds that the goal follows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, final

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import Effort, NotShown, OutOfResources
from proofs.kernel.terms import Symbol, Term, expand, make, number
from proofs.language import Expr, Value, lift
from proofs.language.quotients import divides
from proofs.tactics import laws
from proofs.tactics.algebra import by_algebra
from proofs.tactics.facts import Fact, Hints, Index
from proofs.tactics.instances import Search, TooManyInstances
from proofs.tactics.polynomials import is_product
from proofs.tactics.probe import Probe
from proofs.tactics.products import product_facts
from proofs.tactics.shapes import closed_parts, known_sizes, visible
from proofs.verdict.lemmas import Lemma


class Setting(NamedTuple):
    """`sight` 1 adds the indices that the step itself uses, and 2 those of its instances too."""

    depth: int
    sight: int = 0
    products: Literal["opaque", "plain", "bold", "exact"] = "opaque"
    finite: bool = False
    whole: bool = False


AS_WRITTEN = Setting(1, whole=True)
"""The hints and nothing more. It gets the whole of the limits, and the others a share."""
SETTINGS = (
    Setting(0, 1),
    AS_WRITTEN,
    Setting(0, 1, "plain"),
    Setting(-1, 0, "plain"),
    Setting(1, 1, "plain"),
    Setting(1, 0, "plain", finite=True),
    Setting(2, 1, "plain"),
    Setting(0, 2, "bold"),
    Setting(1, 2, "bold"),
    Setting(2, 2, "plain"),
    Setting(3, 1, "plain"),
)
ROUTINE = (
    Setting(0, 1, "plain"),
    Setting(1, 1, "plain"),
    Setting(0, 1, "exact"),
    Setting(1, 0, "exact", finite=True),
    Setting(1, 2, "exact"),
)
"""For a step that has failed, and is tried again with the routine moves."""
_STRENGTH = {"opaque": 0, "plain": 1, "bold": 2, "exact": 3}
MOST_INSTANCES, SHARE_OF_INSTANCES, SHARE_OF_LIMIT = 20_000, 12, 5
LARGEST_WRITTEN_OUT = 16


@final
@dataclass(slots=True)
class Goal:
    """`opened` has the assumptions whose quantifiers may be used."""

    formula: Term
    assumed: Sequence[Term]
    opened: Sequence[Term]
    cited: Sequence[Fact]
    hints: Hints
    prove: Callable[[Lemma], Theorem]
    probe: Probe
    effort: Effort
    counter: Index | None = None
    routine: bool = False
    _searches: dict[tuple[int, bool], tuple[int, Search]] = field(default_factory=dict, init=False)
    _outgrown: list[Setting] = field(default_factory=list, init=False)
    _too_few: list[tuple[frozenset[Term], int]] = field(default_factory=list, init=False)
    exhausted: bool = field(default=False, init=False)
    """Whether the search reached a limit, so that the goal may yet follow."""

    def derive(self) -> Theorem | None:
        return next(filter(None, self.attempts()), None)

    def cases(self, index: Index) -> tuple["Goal", "Goal"]:
        """The base and the step of an induction."""
        base, step = rules.induction_goals(self.formula, index.symbol)
        given, j = list(self.hints.get("unfold", ())), Expr(_variable(index.symbol))
        return (
            replace(self, formula=base, hints=self.hints | {"unfold": [*given, 0]}, counter=None),
            replace(
                self, formula=step, hints=self.hints | {"unfold": [*given, j + 1]}, counter=index
            ),
        )

    def beside(self, formula: Term) -> "Goal":
        """Another formula at the same place. In an inductive step, that is below the limit."""
        known = list(self.assumed)
        if self.counter:
            j = _variable(self.counter.symbol)
            known += [make("<=", number(0), j), make("<", j, self.counter.size)]
        return replace(self, formula=make("implies", make("and", *known), formula), hints={})

    def nearest(self) -> list[Term]:
        """The instances that the narrowest search finds, with the laws of what is in them."""
        try:
            search = self._search(Setting(0, 1))
        except TooManyInstances:
            search = None
        found = list(search.premises) if search else []
        return [*found, *(law.formula for law in self._laws([self.formula, *found]))]

    def unopened(self) -> tuple[Term, ...]:
        return tuple(x for x in self.assumed if x not in self.opened and closed_parts(x, "all"))

    @property
    def settings(self) -> list[Setting]:
        """A step with hints tries those alone first. `depth` and `signs` only choose settings."""
        if self.routine:
            return list(ROUTINE)
        tuned = self.hints.keys() & {"depth", "signs", "finite", "at", "cases"}
        settings = [AS_WRITTEN, *SETTINGS] if tuned else SETTINGS
        if "depth" in self.hints:
            settings = [x._replace(depth=self.hints["depth"]) for x in settings]
        if "signs" in self.hints:
            settings = [
                x._replace(products="bold" if self.hints["signs"] else "opaque") for x in settings
            ]
        return list(dict.fromkeys(settings))

    def attempts(self) -> Iterator[Theorem | None]:
        """The outcome under each setting in turn."""
        for setting in self.settings:
            try:
                yield self._attempt(setting)
            except (TooManyInstances, OutOfResources):
                self.exhausted |= setting.whole
                yield None

    def _attempt(self, setting: Setting) -> Theorem | None:
        if (search := self._search(setting)) is None:
            return None
        premises = dict(search.premises)
        premises |= {law.formula: law for law in self._laws([self.formula, *premises])}
        plain = list(premises)
        if setting.products == "bold":
            found = (x for term in [self.formula, *premises] for x in closed_parts(term, "*"))
            for product in dict.fromkeys(filter(is_product, found)):
                theorem = laws.about(self.prove(laws.SIGNS_AND_UNITS), product)
                premises[theorem.formula] = theorem
        facts = []
        if setting.products in ("plain", "bold"):
            facts = product_facts([self.formula, *plain], boldly=setting.products == "bold")
        exact = setting.products == "exact"
        chosen, strength = frozenset(premises), _STRENGTH[setting.products] if facts or exact else 0
        if any(chosen <= earlier and strength <= power for earlier, power in self._too_few):
            return None
        effort, theorems = self.effort, list(premises.values())
        share = effort if setting.whole else effort._replace(limit=effort.limit // SHARE_OF_LIMIT)
        try:
            if exact:
                return by_algebra(self.formula, theorems, self.probe, share)
            if not facts:
                return rules.conclude(self.formula, theorems, share)
            places = self.probe.needed(make("not", self.formula), list(premises), facts, share)
            needed = [facts[i - len(theorems)] for i in places if i >= len(theorems)]
            kept = [theorems[i] for i in places if i < len(theorems)]
            return rules.conclude(
                self.formula, kept + laws.proved(needed, self.prove, effort), effort
            )
        except NotShown:
            self._too_few.append((chosen, strength))
            return None

    def _laws(self, formulas: list[Term]) -> Iterator[Theorem]:
        if any(map(divides, formulas)) and any(x.op == "inv" for x in visible(formulas)):
            yield from laws.of_quotients(visible(formulas), self.prove)
        if self.routine:
            yield from laws.of_powers(visible(formulas), self.prove)

    def _search(self, setting: Setting) -> Search | None:
        """Each depth has one search, which goes on from where a narrower sight left it."""
        finite = {size.term: value for size, value in self.hints.get("finite", {}).items()}
        if setting.finite:
            known = known_sizes(self.assumed).items()
            small = {size: value for size, value in known if 0 <= value <= LARGEST_WRITTEN_OUT}
            if not small:
                return None
            finite = small | finite
        elif not setting.whole and any(
            setting.depth >= x.depth and setting.sight >= x.sight for x in self._outgrown
        ):
            return None
        sight, search = self._searches.pop((setting.depth, setting.finite), (0, None))
        most = MOST_INSTANCES // (1 if setting.whole or finite else SHARE_OF_INSTANCES)
        try:
            if search is None or sight > setting.sight:
                sight, search = 0, self._start(setting.depth, finite, most)
            search.most = most
            for wider in range(sight + 1, setting.sight + 1):
                self._widen(search, wider)
        except (TooManyInstances, RecursionError):  # Each instance may bring the next into sight.
            self._outgrown.append(setting)
            raise TooManyInstances from None
        self._searches[setting.depth, setting.finite] = (setting.sight, search)
        return search

    def _start(self, depth: int, finite: Mapping[Term, int], most: int) -> Search:
        search = Search(self.assumed, depth, finite, most)
        search.grant([*self.assumed, *(fact.theorem.formula for fact in self.cited)])
        if self.counter:
            search.index(_variable(self.counter.symbol), self.counter.size)
        for condition in self.assumed:
            search.compare(condition)
        for size, values in self.hints.get("at", {}).items():
            for value in _terms(values):
                search.index(value, size.term)
        search.look(self.formula, False)
        for case in _terms(self.hints.get("cases", ())):
            search.look(case, True, force=True)
            search.look(case, False, force=True)
        for condition in self.opened:
            search.look(condition, True, force=True)
        for fact in self.cited:
            search.cite(fact.theorem, fact.indices)
        search.unfold(self._sizes_to_unfold(), self.formula)
        return search

    def _sizes_to_unfold(self) -> list[Term]:
        return _terms(self.hints.get("unfold", ()))

    def _widen(self, search: Search, sight: int) -> None:
        plain = [fact.theorem.formula for fact in self.cited if not fact.indices]
        own = [self.formula, *plain] if sight == 1 else [self.formula, *search.premises]
        search.open_conditions(own)
        search.match(own, set(self.unopened()))
        if sight == 2:
            search.try_ends()
        search.unfold(self._sizes_to_unfold(), self.formula)
        search.unfold_likely(self.formula, every=sight == 2)


def _variable(symbol: Symbol) -> Term:
    return make("symbol", payload=symbol)


def _terms(values: Iterable[Value | Expr]) -> list[Term]:
    return [expand(lift(value).term) for value in values]
