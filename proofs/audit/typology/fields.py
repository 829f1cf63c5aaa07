"""A typology as JSON values. Languages count from 1."""

from collections.abc import Iterator

from edra_core.formats.statements import in_words
from edra_core.support.phrases import exact
from proofs.audit.certificates import Fields, from_one
from proofs.audit.typology import words
from proofs.audit.typology.contest import Pick
from proofs.audit.typology.notebook import Typology


def typology_fields(found: Typology, *, arguments: bool = False) -> Fields:
    """What `edra typology --json` writes."""
    fields = streamed_fields(found, arguments=arguments)
    return {key: list(x) if isinstance(x, Iterator) else x for key, x in fields.items()}


def streamed_fields(found: Typology, *, arguments: bool = False) -> Fields:
    """The same, with an iterator for each list that can have millions of items."""
    data, distance, drift = found.data, found.distance, found.drift
    constraints, tableaux = data.constraints, data.tableaux
    outputs = [{c: found.outputs(j, c) for c in one.equals} for j, one in enumerate(found.contests)]

    def named(pick: Pick) -> list[str]:
        return [tableaux[pick[0]].input, tableaux[pick[0]].candidates[pick[1]].output]

    def pattern(i: int) -> Fields:
        winners, ranking, weights = found.languages[i]
        fields: Fields = {
            "outputs": [forms[c] for forms, c in zip(outputs, winners, strict=True)],
            "ranking": ranking and [constraints[k] for k in ranking],
        }
        if weights:
            fields["weights"] = list(map(str, weights))
        if arguments:
            fields["arguments"] = ranking and words.basis(found, i, ">>")
        return fields

    return {
        "model": found.model,
        "constraints": constraints,
        "inputs": [tableau.input for tableau in tableaux],
        "notes": data.reading_notes,
        "assumptions": words.assumptions(found),
        "given": [in_words(data, erc, ">>") for erc in found.given.ercs],
        "fit": found.fit,
        "ok": found.ok,
        "languages": len(found.languages),
        "unranked": sum(one.ranking is None for one in found.languages),
        "attested": None if found.attested is None else from_one(found.attested),
        "distance": distance and exact(distance.value),
        "mixture": distance
        and [{"language": i + 1, "chance": exact(p)} for i, p in distance.mixture.items()],
        "drift": drift
        and {"direction": list(map(exact, drift.direction)), "rate": exact(drift.rate)},
        "patterns": map(pattern, range(len(found.languages))),
        "bounded": (named(one[:2]) for one in found.bounded),
        "bounded_by": ([named((j, r))[1] for r in rivals] for j, _, rivals in found.bounded),
        "open": (
            {"input": tableaux[j].input, "outputs": [outputs[j][c] for c in options]}
            for j, options in found.open().items()
        ),
        "implications": ([named(a), named(b)] for a, b in found.implications()),
        "broken": ([named(a), named(b)] for a, b in found.broken()),
    }
