"""Damaged files are read or refused, and never crash. Random sound files are read exactly."""

import random
from pathlib import Path

import pytest

from edra_core import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"
SEEDS = {
    **{
        name: (EXAMPLES / name).read_bytes()
        for name in ("devoicing.txt", "conflict.csv", "pater.ercs", "syllables.OTGrammar")
    },
    "table": b"ERC#,Input,Winner,Loser,A,B,,Notes\n1,x,a,b,W,L,,why\n2,y,c,d,,W\n",
    "bare": b"W L e\ne W L\n",
    "signed": b"A;B\n1;-1\n0;2\n",
}
PIECES = [
    *(bytes([byte]) for byte in b'\t\n\r ,;|"#!<>*-./019WLe\\\x00\x81\xff'),
    *(b"", b"\xff\xfe", b"PK\x03\x04", b"1e999", b"9" * 5000, b"sep=;", b"Input", b"# "),
]


def damaged(raw, source):
    for _ in range(source.randint(1, 6)):
        at = source.randrange(len(raw) + 1)
        cut = source.choice([0, 0, 1, 1, 5, 40, len(raw)])
        raw = raw[:at] + source.choice([*PIECES, raw[at : at + 30]]) + raw[at + cut :]
    return raw


@pytest.mark.parametrize("name", SEEDS)
def test_damage_gives_data_or_a_refusal(read, name):
    source = random.Random(name)
    winners = str(EXAMPLES / "syllables.PairDistribution") if "Grammar" in name else None
    outcomes = set()
    for _ in range(200):
        positive = source.choice([None, "W"])
        try:
            data = read(damaged(SEEDS[name], source), winners=winners, positive=positive)
            n = data.matrix.n
        except InputError as error:
            outcomes.add("refused with a remedy" if "; " in str(error) else str(error))
        else:
            outcomes.add("read")
            assert len(set(data.constraints)) == n
            assert all(map(data.label, range(len(data.matrix))))
    assert outcomes == {"read", "refused with a remedy"}


def test_random_ercs_survive_each_format(read):
    source = random.Random(0)
    for _ in range(80):
        n = source.randint(2, 6)
        ercs = ["WL".ljust(n, "e")] + ["".join(source.choices("WLe", k=n)) for _ in range(3)]
        ercs = source.sample(ercs, len(ercs))
        names = source.sample(["A", "B", "*Coda", "Max IO", "Id", "F", "Dep"], n)
        blank = source.choice(["", "e"])
        table = [["Input", *names]] + [["x", *(c.replace("e", blank) for c in e)] for e in ercs]
        tableaux = [["", "", "", *names]]
        for erc in ercs:
            tableaux.append([source.choice("xLe"), "w", "1", *("*" * (c == "L") for c in erc)])
            tableaux.append(["", source.choice("yle"), "", *("1" * (c == "W") for c in erc)])
        for rows in ([[erc] for erc in ercs], table, tableaux):
            text = "\n".join(map(source.choice("\t,;").join, rows))
            assert str(read(text).matrix) == " ".join(ercs), text
