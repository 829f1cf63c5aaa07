"""Random tableaux, with random other columns and rows, give their own matrix or are refused."""

import math
import random

from edra_core import InputError

NAMES = ["*Coda", "Max", "Dep", "Obs-Voice", "OPT-Ft", "H", "N", "Id(voi)", "C1", "Weight", "L"]
KEYS = [
    ("", "", ""),
    ("Input", "Output", "Frequency"),
    ("input", "candidate", "obs.prob"),
    ("UR", "SR", "Opt"),
    ("Word", "Form", "Share"),
    ("Entrée", "Sortie", "Effectif"),
]


def decorated(source):
    """The rows of a file, the names and ERCs that it holds, and the headings that are neither."""
    names = source.sample(NAMES, source.randint(2, 5))
    weights = [source.randint(1, 6) * source.choice([1, 1, 1.25]) for _ in names]
    blank, zero = source.random() < 0.5, source.choice(["", "0"])
    winner = source.choice(["1", "1", "17", "0.75", "Wins"])
    rows, ercs = [], []
    for t in range(source.randint(2, 5)):
        marks = [source.choices([0, 0, 1, 2], k=len(names)) for _ in range(source.randint(2, 4))]
        best = source.randrange(len(marks))
        for c, own in enumerate(marks):
            keys = ["" if blank and c else f"in{t}", f"out{t}{c}", winner if c == best else zero]
            rows.append((t, c, keys, own, sum(w * m for w, m in zip(weights, own, strict=True))))
            if c != best:
                pairs = zip(marks[best], own, strict=True)
                ercs.append("".join("eWL"[(w < l) - (w > l)] for w, l in pairs))

    # A column is its heading, its weight and its cells.
    columns = [(name, "", [r[2][k] for r in rows]) for k, name in enumerate(source.choice(KEYS))]
    extras = [
        (source.randint(0, 3), "lexeme", [f"LEX{r[0]}" for r in rows]),
        (source.randint(1, 3), "Cand#", [r[1] + 1 for r in rows]),
        (source.randint(2, 3), "hidden", [f"({r[2][1]})" for r in rows]),
        (source.randint(2, 3), "tab.prob", [40 - 7 * r[0] for r in rows]),
    ]
    extras = sorted(source.sample(extras, source.randint(0, 3)), key=lambda extra: -extra[0])
    for place, name, cells in extras:
        columns.insert(place, (name, "", cells))
    for k, name in enumerate(names):
        columns.append((name, weights[k], [r[3][k] or zero for r in rows]))
    scores = [
        ("Harmony", "", [f"{r[4]:g}" for r in rows]),
        ("eHarmony", "", [f"{math.exp(-r[4]):.4g}" for r in rows]),
        ("Predicted", "", [f"{source.random():.3f}" for _ in rows]),
        ("Notes", "", ["see text"] + [""] * (len(rows) - 1)),
    ]
    columns += (scores := [score for score in scores if source.random() < 0.3])
    if source.random() < 0.2:
        columns.insert(0, ("", "", range(1, len(rows) + 1)))

    headings, numbers, cells = zip(*columns, strict=True)
    short = [name + "'" if name in names else name for name in headings]
    headers = [[headings, numbers], [numbers, headings]]
    if not extras and not scores:  # Without weights, these would be OTSoft's constraints.
        headers += [[headings], [headings, short]]
    header = source.choice(headers)
    title = [["Week 3"], []] if source.random() < 0.2 else []
    left_out = [extra[1] for extra in extras] + [score[0] for score in scores]
    return [*title, *header, *zip(*cells, strict=True)], tuple(names), " ".join(ercs), left_out


def test_other_columns_and_rows_change_nothing(read):
    source, refused = random.Random(0), []
    for _ in range(250):
        rows, names, ercs, left_out = decorated(source)
        separator = source.choice("\t,;")
        text = "\n".join(separator.join(map(str, row)) for row in rows)
        try:
            data = read(text)
        except InputError as error:
            refused.append(str(error))
            continue
        assert (data.constraints, str(data.matrix)) == (names, ercs), text
        assert all(repr(name) in " ".join(data.notes) for name in left_out), text
    assert refused == []
