"""The files that people read: the statements, and the definitions that they share."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from proofs.checker.terms import Definition, Symbol, Term
from proofs.lean import forms
from proofs.lean.claims import Claim
from proofs.lean.forms import TYPES
from proofs.lean.layout import Text
from proofs.lean.names import WIDTH, Names, comment, doc_comment, inert
from proofs.lean.printing import SIGNS, Printer, takes_field

_FIELD = "(𝔽 : Type) [OrderedField 𝔽]"


def statement_files(claims: Sequence[Claim]) -> dict[str, tuple[list[str], str]]:
    """The imports and text of each module. A definition of one module alone stands in that one."""
    stated = [(claim, claim.statement) for claim in claims if claim.statement is not None]
    homes: dict[Definition, set[str]] = {}
    meanings: dict[Definition, str] = {}
    for claim, statement in stated:
        for term in forms.subterms(statement):
            if term.op == "call" and not forms.notation(definition := term.payload):
                homes.setdefault(definition, set()).add(claim.module)
                meanings[definition] = meanings.get(definition) or claim.meanings.get(
                    definition.name, ""
                )
    # In `Statements/`, a proposition with no parameter counts as a statement, and needs a theorem.
    for d in homes:
        if forms.type_of(d.body) == "prop" and not (d.parameters or forms.shared(d)):
            for used in [d, *[t.payload for t in forms.subterms(d.body) if t.op == "call"]]:
                homes.get(used, set()).add("")
    names = Names(claim.name for claim in claims)
    # Where two have one name, the one that more modules use keeps it.
    defined = {d: names.give(d.name) for d in sorted(homes, key=lambda d: -len(homes[d]))}

    def definitions(chosen: Iterable[Definition]) -> list[list[str]]:
        return [doc_comment(meanings[d]) + _definition(d, defined) for d in chosen]

    shared = [definition for definition, modules in homes.items() if len(modules) > 1]
    files = {"Definitions": (["Words"], _module(definitions(shared)))} if shared else {}
    for module in dict.fromkeys(claim.module for claim, _ in stated):
        own = sorted([pair for pair in stated if pair[0].module == module], key=lambda p: p[0].name)
        blocks = definitions(d for d, modules in homes.items() if modules == {module})
        blocks += [_statement(*pair, defined) for pair in own]
        if witnessed := [p for p in own if p[0].kind == "theorem" and forms.hypotheses(p[1])]:
            blocks.append(
                ["/-! ## Witnesses: a claim is not vacuous if its hypotheses can hold -/"]
            )
            blocks += [_witness(*pair, defined) for pair in witnessed]
        files[f"Statements.{module}"] = ["Definitions" if shared else "Words"], _module(blocks)
    return files


def _module(blocks: Sequence[list[str]]) -> str:
    opening = ["noncomputable section", "namespace Statement"]
    return "\n\n".join("\n".join(block) for block in [opening, *blocks])


def _binders(printer: Printer, symbols: Sequence[Symbol]) -> list[Text]:
    def type(symbol: Symbol) -> str:
        return "ℤ → " * symbol.arity + SIGNS[TYPES[symbol.sort]]

    return [
        Text(f"({' '.join(printer.names[symbol] for symbol in group)} : {name})")
        for name, group in groupby(symbols, type)
    ]


def _definition(definition: Definition, defined: Mapping[Definition, str]) -> list[str]:
    body, type = definition.body, forms.type_of(definition.body)
    symbols = [*forms.shared(definition), *definition.parameters]
    printer = Printer(defined, symbols, body)
    field = [_FIELD] if takes_field(definition) else []
    if any(symbol.sort == "real" for symbol in symbols):
        field = ["{𝔽 : Type} [OrderedField 𝔽]"]
    parts = *map(Text, [f"def {defined[definition]}", *field]), *_binders(printer, symbols)
    head = Text("", parts, f" : {SIGNS[type]} :=")
    return head.lines("", 4) + printer.show(body, type).lines("  ", 4)


def _opening(name: str, field: bool, quantifier: str, binders: list[Text]) -> list[str]:
    lines = [f"def {name} : Prop :="]
    if field and quantifier == "∀":
        binders = [Text(_FIELD), *binders]
    elif field:
        lines.append(f"  ∀ {_FIELD},")
    if binders:
        lines += Text(f"{quantifier} ", tuple(binders), ",").lines("  ", 6)
    return lines


def _hypotheses(labels: Sequence[str], texts: Sequence[Text]) -> list[str]:
    """One a line, with the labels in a column at the right; or above, where there is no room."""
    pairs = [(inert(a), b.lines("    ", 6)) for a, b in zip(labels, texts, strict=True)]
    room = WIDTH - 5 - min(WIDTH // 3, max([len(label) for label, _ in pairs], default=0))
    widths = [len(lines[0]) for _, lines in pairs if len(lines) == 1]
    column = max([width for width in widths if width <= room], default=0)
    result, above = [], False
    for label, lines in pairs:
        if label and len(lines) == 1 and len(lines[0]) <= column <= WIDTH - 5 - len(label):
            result.append(f"{lines[0]:{column}}  -- {label}")
        else:
            result += comment(f"{label}:" if label else "", "    ") + lines
            above = above or bool(label)
    return [*result, "    -- then:"] if above else result


def _statement(claim: Claim, statement: Term, defined: Mapping[Definition, str]) -> list[str]:
    symbols, refuted = forms.symbols(statement), claim.kind == "refutation"
    printer = Printer(defined, symbols, statement)
    given = [printer.show(each, "prop").within(26, 25) for each in forms.hypotheses(statement)]
    then = printer.show(statement.args[1], "prop").within(25 if given else 0)
    own = "a claim of the user's own, not of edra's suite" if claim.own else ""
    title = ", ".join(filter(None, [claim.id, own, claim.source]))
    false = "The claim is refuted, so it stands under ¬." if refuted else ""
    lines = doc_comment(f"{title}. {false} {claim.words}")
    field, binders = forms.needs_field(statement), _binders(printer, symbols)
    lines += _opening(claim.name, field, "¬∀" if refuted else "∀", binders)
    if refuted and not symbols:
        lines, then = [*lines, "  ¬("], then.around("", ")")
    lines += _hypotheses(claim.labels, [each.around("", " →") for each in given])
    return lines + then.lines("    ", 4 if then.stacked else 6)


def _witness(claim: Claim, statement: Term, defined: Mapping[Definition, str]) -> list[str]:
    given = forms.hypotheses(statement)
    symbols = forms.symbols(*given)
    printer = Printer(defined, forms.symbols(statement), statement)
    *texts, last = [printer.show(each, "prop") for each in given]
    texts = [each.within(36, 35).around("", " ∧") for each in texts]
    values = [
        f"{printer.names[symbol]} = {claim.model.get(symbol, {}).get((), 0)}"
        for symbol in symbols
        if not symbol.arity and symbol.sort != "bool"
    ]
    lines = doc_comment(f"In the certificate's witness, {', '.join(values)}." if values else "")
    field = any(map(forms.needs_field, given))
    lines += _opening(f"{claim.name}.witness", field, "∃", _binders(printer, symbols))
    return lines + _hypotheses([""] * len(given), [*texts, last.within(35 if texts else 0)])
