"""Compare the three updates under beam search, and check the tagger's time and memory.

Usage: python benchmarks/perceptron.py [FILE.conllu] [--orders N]
The targets are set for the UD English PUD treebank. Exits with 1 if one is missed.
"""

import argparse
import random
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, stdev

import conllu
from measure import EDRA, once

from edra_core.perceptron import UPDATES
from edra_core.perceptron.experiment import train_tagger
from edra_core.perceptron.treebank import read_treebank

ROOT = Path(__file__).resolve().parents[1]
PUD = ROOT.parent / "shared/data/ud-english-pud/en_pud-ud-test.conllu"
BEAMS = (1, 2, 4, 8)


def parse_time(path):
    text, began = path.read_text("utf-8"), time.process_time()
    conllu.parse(text)
    return time.process_time() - began


def costs(path):
    """The targets on time and memory. A child inherits its parent's peak, so these come first."""
    with tempfile.TemporaryDirectory() as folder:
        tenfold = Path(folder, "tenfold.conllu")
        with tenfold.open("w", encoding="utf-8") as stream:
            for letter in "abcdefghij":  # Each copy has its own vocabulary, so the weights grow.
                with path.open(encoding="utf-8") as lines:
                    stream.writelines(re.sub(r"^(\d+\t\w)", rf"\1{letter}", x) for x in lines)
                stream.write("\n")
        small, large = (once([*EDRA, "perceptron", file]) for file in (path, tenfold))
    parse = min(parse_time(path) for _ in range(3))
    print(f"conllu.parse: {parse:.2f} s of CPU")
    print(f"edra perceptron, beam 4: {small.cpu:.2f} s of CPU, {small.megabytes:.0f} MB")
    print(f"ten times the corpus: {large.cpu:.2f} s of CPU, {large.megabytes:.0f} MB\n")
    ratios = (
        ("run / parse", small.cpu / parse, 20),
        ("time, tenfold / once", large.cpu / small.cpu, 12),
        ("memory, tenfold / once", large.megabytes / small.megabytes, 12),
    )
    return [
        (f"{name} = {ratio:.1f}, at most {most}", ratio <= most) for name, ratio, most in ratios
    ]


def comparison(path, orders):
    """The targets on learning. The first training order is the file's; the others are shuffled."""
    sentences = read_treebank(path)
    cut = len(sentences) * 4 // 5
    train, test = sentences[:cut], sentences[cut:]
    shuffles = [train, *(random.Random(seed).sample(train, cut) for seed in range(1, orders))]
    print(f"beam  update         updates  not violations  accuracy  mean of {orders} orders (sd)")
    runs = {}
    for beam in BEAMS:
        for update in UPDATES:
            results = (train_tagger(order, test, beam=beam, update=update) for order in shuffles)
            runs[beam, update] = rows = [
                (r.updates, r.non_violations, 100 * float(r.epochs[-1].accuracy)) for r in results
            ]
            (updates, outside, accuracy), scores = rows[0], [row[2] for row in rows]
            print(
                f"{beam:<6}{update:<15}{updates:<9}{outside:<16}{accuracy:<10.1f}"
                f"{mean(scores):.1f} ({stdev(scores):.1f})",
                flush=True,
            )
    print("\nPoints that max-violation gains, as a mean over the orders (standard error):")
    for other in ("standard", "early"):
        cells = []
        for beam in BEAMS:
            pairs = zip(runs[beam, "max-violation"], runs[beam, other], strict=True)
            gains = [ours[2] - theirs[2] for ours, theirs in pairs]
            cells.append(f"beam {beam}: {mean(gains):+.1f} ({stdev(gains) / orders**0.5:.1f})")
        print(f"  over {other:<10}" + "  ".join(cells))
    print()
    stray = sum(row[1] for (_, name), rows in runs.items() if name != "standard" for row in rows)
    standard = runs[1, "standard"][0][1]
    least = min(runs[beam, "max-violation"][0][2] for beam in BEAMS)
    return [
        (f"non-violations of early and max-violation = {stray}, none allowed", stray == 0),
        (f"non-violations of standard at beam 1 = {standard}, at least 100", standard >= 100),
        (f"least accuracy of max-violation = {least:.1f}%, at least 87%", least >= 87),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=PUD)
    parser.add_argument("--orders", type=int, default=5, help="training orders, 2 or more")
    options = parser.parse_args()
    if not options.file.is_file():
        parser.error(f"{options.file} is absent; name a CoNLL-U file, such as UD English PUD's")
    if options.orders < 2:
        parser.error("--orders must be 2 or more")
    targets = costs(options.file) + comparison(options.file, options.orders)
    for text, met in targets:
        print(f"{'ok    ' if met else 'MISSED'} {text}")
    return 0 if all(met for _, met in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
