"""Reading certificates as claims for Lean."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from proofs.checker import limits
from proofs.checker.document import load, quoted, require_format
from proofs.checker.errors import Invalid, Undecided
from proofs.checker.judge import kind_of, label
from proofs.checker.model import Model
from proofs.checker.printer import statement_text
from proofs.checker.reader import Reader
from proofs.checker.steps import derive
from proofs.checker.substitution import expand
from proofs.checker.terms import Symbol, Term, Terms
from proofs.checker.theorems import FORMAT
from proofs.explain import explain
from proofs.lean import conclusions, forms
from proofs.lean.derivation import Derivations, Theorem
from proofs.lean.names import Names, family
from proofs.lean.results import Status


@dataclass(slots=True, eq=False)
class Claim:
    """A certificate on its way through Lean. What could not be read from it is `None` or empty."""

    certificate: Path
    id: str | None = None
    kind: str | None = None
    own: bool = False
    name: str = ""
    module: str = ""
    statement: Term | None = None
    words: str = ""
    source: str = ""
    labels: tuple[str, ...] = ()
    meanings: Mapping[str, str] = field(default_factory=dict)
    model: conclusions.Values = field(default_factory=dict)
    steps: Mapping[Theorem, int] = field(default_factory=dict)
    conclusions: tuple[Theorem, ...] = ()
    """The proof of the statement and then, if it has hypotheses, that of its witness."""
    proof: str = ""
    """For a verdict on data: Lean text, which needs these modules of the `library`."""
    library: str = ""
    failure: tuple[Status, str] | None = None

    @property
    def stated(self) -> list[str]:
        """The names of its statements, which are those of their proofs and theorems too."""
        if self.proof:
            return [self.name]
        return [each.name.partition(".")[2] for each in self.conclusions]


class Claims:
    """The claims of one run, which share their terms and their steps."""

    def __init__(self, about_data: Callable[[Path, dict[str, Any]], Iterable[Claim]]) -> None:
        self.claims: list[Claim] = []
        self.skipped: list[Path] = []
        self.of_data = 0
        self._about_data = about_data
        self.names = Names()
        self._terms = Terms()
        self._derivations = Derivations()
        self._modules: dict[str, str] = {}  # by lower case, which is all that some disks keep
        self._embedded: list[object] = []

    def read(self, file: Path) -> None:
        """A certificate about data gives a claim for each part, and any theorem that it embeds."""
        try:
            kind = kind_of(document := load(file))
        except Invalid as error:
            self._add(Claim(file, failure=("rejected", str(error))))
            return
        if not (kind and kind.about_data):
            self._read(file, document)
            return
        self.of_data += 1
        for claim in (parts := list(self._about_data(file, document))):
            self._add(claim)
        if any(claim.failure and claim.failure[0] == "undecided" for claim in parts):
            self.skipped.append(file)
        for embedded in _embedded(document):
            if embedded not in self._embedded:
                self._embedded.append(embedded)
                self._read(file, embedded)

    def _add(self, claim: Claim) -> None:
        claim.name = claim.name or self.names.for_claim(claim.id or claim.certificate.stem)
        self.claims.append(claim)

    def _read(self, file: Path, document: dict[str, Any]) -> None:
        claim = Claim(file)
        self._terms.next_certificate()
        try:
            require_format(document, FORMAT)
            claim.id = label(document, "id")
            claim.own = document.get("own") is True
            id = f"own-{claim.id}" if claim.own else claim.id
            claim.name, module = self.names.for_claim(id), family(id)
            claim.module = self._modules.setdefault(module.lower(), module)
            claim.kind = label(document, "kind")
            self._translate(claim, document)
        except Invalid as error:
            claim.failure = "rejected", str(error)
        except Undecided as error:
            claim.failure = "undecided", str(error)
        except RecursionError:
            claim.failure = "undecided", "its terms are nested too deeply to be written for Lean"
        self._add(claim)

    def _translate(self, claim: Claim, document: dict[str, Any]) -> None:
        if claim.kind not in ("theorem", "refutation"):
            raise Invalid(f"there is no kind of certificate {quoted(claim.kind)}")
        reader = Reader(self._terms, document)
        statement = reader.statement
        statement_text(self._terms, statement, refuted=False)  # for its limits, and against capture
        evaluated = statement if claim.kind == "refutation" else statement.args[0]
        claim.model = _model(reader, document.get("model"), evaluated)
        claim.statement = statement
        _read_words(claim, document, len(forms.hypotheses(statement)))
        if claim.kind == "refutation":
            if document.get("steps"):
                raise Invalid("a refutation has no steps")
            claim.conclusions = (conclusions.refutation(claim.name, statement, claim.model),)
            return
        formulas, _ = derive(reader, document.get("steps"))
        if (explained := explain(document)) != document:
            self._terms.next_certificate()
            reader = Reader(self._terms, explained)  # It lists the terms of the new proofs too.
        claim.steps = self._derivations.theorems(reader, explained["steps"], formulas)
        proved = [conclusions.theorem(claim.name, statement, list(claim.steps))]
        if forms.hypotheses(statement):
            proved.append(conclusions.witness(f"{claim.name}.witness", statement, claim.model))
        claim.conclusions = tuple(proved)


def _embedded(value: object) -> Iterator[dict[str, Any]]:
    """The certificates inside another, wherever it keeps them."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    for part in parts:
        if isinstance(part, dict) and part.get("format") == FORMAT:
            yield part
        elif isinstance(part, dict | list):
            yield from _embedded(part)


def _model(reader: Reader, entries: Any, formula: Term) -> conclusions.Values:
    """One that is malformed, or past the checker's limits, is refused. Lean judges any other."""
    Model(reader, entries).holds(reader.terms.remember(expand, formula))
    model: dict[Symbol, dict[tuple[int, ...], Fraction]] = {}
    for position, point, value in entries:
        model.setdefault(reader.symbol(position), {})[tuple(point)] = Fraction(value)
    return model


def _read_words(claim: Claim, document: dict[str, Any], hypotheses: int) -> None:
    """These keys are optional, and only for comments. One of another shape is passed over."""

    def text(value: object) -> str:
        return value[: limits.STRING] if isinstance(value, str) else ""

    claim.words, claim.source = text(document.get("words")), text(document.get("source"))
    labels, meanings = document.get("labels"), document.get("meanings")
    fitting = labels if isinstance(labels, list) and len(labels) == hypotheses else []
    claim.labels = tuple(map(text, fitting or [""] * hypotheses))
    if isinstance(meanings, dict):
        claim.meanings = {name: text(words) for name, words in meanings.items()}
