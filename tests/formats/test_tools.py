"""Random tableaux in each tool's own layout come back unchanged, whatever their names."""

import random
import re
from fractions import Fraction
from pathlib import Path

import pytest

from edra_core import formats
from edra_core.formats import Candidate, Tableau, read_data

# All the words that the readers know as headings, and more.
KNOWN = Path(formats.__file__).with_name("headings.py").read_text("utf-8")
WORDS = sorted({w for word in re.findall(r"[^\W\d_]+", KNOWN) for w in (word, word.title())})
COMMON = "Input Output Freq Harmony eHarmony Sum Total Weights Loser Winner Notes W L e H P mu"
PHRASES = ["Cand#", "tab.prob", "obs.prob", "Grand Total", "Ranking value", "ERC#", "Align(L,1)"]
POOLS = [WORDS, COMMON.split() + PHRASES]


def tableaux(source):
    pool = source.choice(POOLS)
    names = source.sample(pool, source.randint(1, 5))
    marks = source.choice([[0, 0, 1], [0, 1, 2, 17], [0, 1, Fraction(1, 2), Fraction(9, 4)]])
    result = []
    for name in source.sample(pool, source.randint(1, 4)):
        outputs = source.sample(pool, source.randint(1, 4))
        counts = source.choice([[1, 0, 0, 0], [0, 1, 0, 0], [3, 20, 0, 5], [0, 0, 0, 0]])
        rows = [
            Candidate(output, Fraction(count), tuple(source.choices(marks, k=len(names))))
            for output, count in zip(outputs, counts, strict=False)
        ]
        result.append(Tableau(name, tuple(rows)))
    return tuple(names), tuple(result)


def otsoft(source, names, data):
    zero = source.choice(["", "0"])
    short = source.choice([[], [names], [source.sample(WORDS, len(names))]])
    corner = source.choice([["", "", ""], ["Polish", "", ""], ["", "min=0", ""]])
    if short and source.random() < 0.2:
        corner = ["Input", "Output", "Frequency"]
    yield [*corner, *names]
    yield from (["", "", "", *row] for row in short)
    for name, rows, _ in data:
        for i, (output, count, marks) in enumerate(rows):
            yield [
                name * (not i),
                output,
                *(f"{float(n):g}" if n else zero for n in (count, *marks)),
            ]


def ot_help(source, names, data):
    for row in otsoft(source, names, data):
        yield from [["/**", '"out', "1", "2"]] * (source.random() < 0.2)
        yield row
    yield from ([], ["[end of tableaux]"], ["[minimal weight]", "1"], ["[bias]", "", "", "2"])


def maxent_tool(_, names, data):
    for name, rows, _ in data:
        yield from ([], [f"Input: {name}", *names])
        for output, count, marks in rows:
            yield [output, *(str(float(n)) for n in (count, *marks)), ""]
    yield ["feature X was not found in the tableaux, so its values were ignored."]
    yield from (["|weights| after optimization:"], ["X (mu=0.0, sigma^2=4.0)", "2.5"])


def praat(_, names, data):
    yield ['"ooTextFile" "Collection" 2 "OTGrammar" "g"', str(len(names))]
    yield [*(f'"{name}" 100 100' for name in names), f"0 {len(data)}"]
    for name, rows, _ in data:
        yield [f'"{name}" {len(rows)}']
        yield from ([f'"{output}"', *map(str, marks)] for output, _, marks in rows)
    pairs = [f'"{t.input}" "{c.output}" {c.frequency}' for t in data for c in t.candidates]
    yield ['"PairDistribution" "d"', str(len(pairs)), *pairs]


@pytest.mark.parametrize("write", [otsoft, ot_help, maxent_tool, praat])
def test_tableaux_come_back_unchanged(write):
    source = random.Random(write.__name__)
    for _ in range(300):
        names, data = tableaux(source)
        marks = [mark for t in data for c in t.candidates for mark in c.marks]
        if write is praat and any(mark != int(mark) for mark in marks):
            continue
        lines = ["\t".join(row) for row in write(source, names, data)]
        found = read_data(lines)
        assert (found.constraints, found.tableaux) == (names, data), "\n".join(lines)


def test_the_pairs_of_otworkplace_come_back_unchanged():
    source = random.Random(0)
    for _ in range(200):
        pool = source.choice(POOLS)
        names = source.sample(pool, source.randint(2, 5))
        ercs = ["WL".ljust(len(names), "e")] + ["".join(source.choices("WLe", k=len(names)))] * 2
        header = ["ERC#", "Input", "Winner", "Loser", *names]
        pairs = [
            ["", f"{i}.1>2", *source.sample(pool, 3), *(cell.strip("e") for cell in erc)]
            for i, erc in enumerate(ercs, 1)
        ]
        rows = [["Toy", "RnkRpt", "L3"], [], ["Support"], ["Residue#", *header], pairs[0], []]
        rows += [["", "WL Pairs"], ["", *header], *pairs, [], ["", "", "", "", "MIB"]]
        rows += [["", "", "", "", "Residue#", *names], ["", "", "", "", "f.L3", "L", "W"]]
        found = read_data(rows)
        assert (list(found.constraints), str(found.matrix)) == (names, " ".join(ercs)), rows
