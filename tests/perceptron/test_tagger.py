"""The tagger and `edra perceptron`."""

from fractions import Fraction
from pathlib import Path

import pytest

from edra_core import InputError
from edra_core.perceptron import UPDATES, Perceptron
from edra_core.perceptron.experiment import Epoch, train_tagger
from edra_core.perceptron.tagger import Tagger, cues, features
from edra_core.perceptron.treebank import Sentence, read_treebank

TINY = Path(__file__).parents[2] / "examples/tiny.conllu"
SENTENCES = read_treebank(TINY)


def test_the_cues():
    words = ["The", "McCoy-22s", "Go"]
    assert dict(cues(words, 1)) == {
        "word": "mccoy-22s",
        "suffix": "22s",
        "ending": "2s",
        "shape": "XxXx-9x",
        "before": "the",
        "after": "go",
    }
    assert dict(cues(words, 0))["before"] is dict(cues(words, 2))["after"] is None


@pytest.mark.parametrize("beam", [1, 3, None])
@pytest.mark.parametrize("update", UPDATES)
def test_the_tagger_makes_the_updates_of_the_reference(update, beam):
    tags = sorted({tag for sentence in SENTENCES for tag in sentence.tags})
    tagger = Tagger(tags, beam=beam, update=update)
    reference = Perceptron(tags, features, beam=beam, update=update)
    for sentence in SENTENCES * 2:
        assert tagger.learn(*sentence) == reference.learn(*sentence)
        assert tagger.weights == reference.weights


def test_accuracy_counts_words_and_an_unseen_tag_is_wrong():
    train = [Sentence(("dogs", "bark"), ("N", "V"))]
    test = [*train, Sentence(("oh",), ("INTJ",))]
    told = []
    result = train_tagger(train, test, epochs=3, progress=lambda *args: told.append(args))
    assert result.epochs[0].updates == 1
    assert result.epochs[-1] == Epoch(0, 0, Fraction(2, 3))
    assert (result.unseen_tags, result.trained_on, result.held_out) == (("INTJ",), 1, 2)
    assert told == [(f"epoch {done // 3 + 1} of 3", done, 9) for done in range(9)]


@pytest.mark.parametrize(("size", "cut"), [(2, 1), (5, 4), (11, 8), (15, 12)])
def test_the_last_fifth_is_held_out(size, cut):
    result = train_tagger(SENTENCES[:size])
    split = SENTENCES[:cut], SENTENCES[cut:size]
    expected = train_tagger(*split, beam=4, update="max-violation", epochs=5)
    assert (result.trained_on, result.held_out, result.epochs) == (cut, size - cut, expected.epochs)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sentences": SENTENCES[:1]}, "too few sentences"),
        ({"test": []}, "too few sentences"),
        ({"epochs": 0}, "cannot train for 0 epochs"),
        ({"beam": 10_001}, "over the limit of 10000"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        train_tagger(**{"sentences": SENTENCES, **options})


def test_json(edra):
    result, expected = edra("perceptron", TINY, "--json"), train_tagger(SENTENCES)
    assert (result.code, result.err) == (0, "")
    assert result.json == {
        "schema": 1,
        "updates": expected.updates,
        "non_violations": 0,
        "accuracy": [float(epoch.accuracy) for epoch in expected.epochs],
        "update": "max-violation",
        "beam": 4,
        "trained_on": 12,
        "held_out": 3,
        "unseen_tags": [],
    }


def test_the_table_says_when_updates_fall_outside_the_theorem(edra):
    result = edra("perceptron", TINY, "--update", "standard", "--beam", 1, "--epochs", 2)
    assert result.code == 0
    assert result.out.splitlines() == [
        "Update: standard, beam 1. Sentences: 12 to train on, 3 held out.",
        "",
        "epoch  updates  not violations  held-out accuracy",
        "1      12       1               100.0%",
        "2      5        3               94.4%",
        "",
        "Updates: 17. Not violations: 4.",
        "Those fall outside the theorem, so the bound R²/δ² does not cover this run.",
    ]


def test_exact_search_and_a_test_file(edra, tmp_path):
    (test := tmp_path / "test.conllu").write_text("1\tOh\t_\tINTJ" + "\t_" * 6)
    out = edra("perceptron", TINY, "--test", test, "--beam", "exact", "--update", "standard").out
    assert out.startswith("Update: standard, exact search. Sentences: 15 to train on, 1 held out.")
    assert "Not violations: 0.\nSo the bound" in out
    assert out.endswith("counted as wrong: INTJ.\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--beam", "0"], "--beam: '0' is no width"),
        (["--beam", "-1"], "--beam: '-1' is no width"),
        (["--beam", "9" * 5000], "is no width"),
        (["--epochs", "0"], "--epochs"),
        (["--update", "late"], "choose standard, early, max-violation"),
        (["--test", "absent.conllu"], "cannot read absent.conllu"),
        (["--test", __file__], "test_tagger.py, line 1: expected 10 columns"),
    ],
)
def test_bad_input_gets_exit_code_2(edra, options, message):
    result = edra("perceptron", TINY, *options)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_on_a_real_treebank(shared):
    sentences = read_treebank(shared / "data/ud-english-pud/en_pud-ud-test.conllu")
    assert (len(sentences), sum(len(s.words) for s in sentences)) == (1000, 21_180)
    best = train_tagger(sentences, beam=1)
    assert best.non_violations == 0
    assert best.epochs[-1].accuracy >= Fraction(87, 100)
    assert train_tagger(sentences, beam=2, update="early", epochs=1).non_violations == 0
    assert train_tagger(sentences, beam=1, update="standard", epochs=1).non_violations > 100
