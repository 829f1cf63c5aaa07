import pytest

GRAMMAR = r"""
2 constraints
constraint [1]: "N\s{O}C\s{ODA}" 100 100 1 ! "a comment" 7
constraint [2]: "Max-σ
""IO"" !" 90 -1.5e1 1

0 fixed rankings
2 tableaus
input [1]: "pa\?g" 2
   candidate [1]: "pa" 0 1
   candidate [2]: "pa\?g" 1 0
input [2]: "ta" 2
   candidate [1]: "ta" 0 0
   candidate [2]: "t" 1 1
"""
VERSION_2 = "<OptimalityTheory>\n0 ! leak" + GRAMMAR
OLD = GRAMMAR.replace("100 100 1", "100 100").replace("e1 1", "e1")
PAIRS = r'3 pairs "pa\?g" "pa" 1/3  "pa\?g" "pa\?g" 0.3  "ta" "ta" 1'
FAITHFUL = r'1 pair "pa\?g" "pa\?g" 1'


def praat(kind, body):
    return f'File type = "ooTextFile"\nObject class = "{kind}"\n{body}\n'


def collection(**distributions):
    items = [f'"PairDistribution" "{name}" {body}' for name, body in distributions.items()]
    return praat("Collection", "\n".join([f'{len(items) + 1} "OTGrammar" "g"', OLD, *items]))


@pytest.fixture
def winners(tmp_path):
    def save(body=PAIRS):
        path = tmp_path / "pairs"
        path.write_text(praat("PairDistribution", body))
        return str(path)

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be"])
@pytest.mark.parametrize(
    ("kind", "body"),
    [("OTGrammar", OLD), ("OTGrammar 1", "<OptimalityTheory>" + OLD), ("OTGrammar 2", VERSION_2)],
    ids=["0", "1", "2"],
)
def test_each_version(read, winners, kind, body, encoding):
    data = read(("\ufeff" + praat(kind, body)).encode(encoding), winners=winners())
    assert (str(data.matrix), data.constraints) == ("WL WW", ("NOCODA", 'Max-σ "IO" !'))
    assert data.label(0) == "paʔ: pa ~ paʔ"
    assert (data.inputs, data.inputs_without_winner, data.inputs_with_variation) == (2, 0, 1)


def test_what_is_not_used_is_noted(read, winners):
    body = VERSION_2.replace("OptimalityTheory", "HarmonicGrammar")
    text = praat("OTGrammar 2", body.replace("0 fixed rankings", "1 fixed ranking 1 2"))
    data = read(text.replace("0 ! leak", "0.01").replace("e1 1", "e1 0.5"), winners=winners())
    assert "HarmonicGrammar" in data.reading_notes[0]
    assert (data.stored, data.fixed, data.as_typed["paʔ"]) == ((100, 90), ((0, 1),), r"pa\?g")
    assert data.learning_notes == (
        'Constraints whose own plasticity is not used (1): Max-σ "IO" !.',
        "The grammar's leak, 0.01, is not used.",
    )
    assert read(text).learning_notes == ()


def test_weights_of_a_repeated_pair_add_up(read, winners):
    pairs = r'3 "pa\?g" "pa" 3  "pa\?g" "pa\?g" 2  "pa\?g" "pa\?g" 2'
    data = read(praat("OTGrammar", OLD), winners=winners(pairs))
    assert (str(data.matrix), data.inputs_without_winner) == ("LW", 1)


def test_collections(read, refusal, winners):
    both = collection(adult=FAITHFUL, child=PAIRS)
    assert str(read(collection(adult=FAITHFUL)).matrix) == "LW"
    assert str(read(both, winners="child").matrix) == "WL WW"
    assert str(read(both, winners=winners(FAITHFUL)).matrix) == "LW"
    assert "('adult', 'child'); choose one" in refusal(both)
    assert "choose from 'adult', 'child'" in refusal(both, winners="chld")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"pa" 0 1', '"pa" 0', "line 13: expected one of the 2 marks of 'pa'"),
        ('"pa" 0 1', '"pa" 0 1 1', "line 12: expected a candidate"),
        ('"pa" 0 1', '"pa" 0 1x', "line 12: '1x' is no number"),
        ('"pa" 0 1', '"pa" 0 0.5', "write a whole number"),
        ('"t" 1 1', '"t 1 1', "line 16: a quotation mark is never closed"),
        ("2 tableaus", "1 tableau", "Nothing is read from line 14"),
        ("0 fixed rankings", "1 fixed ranking 1 3", "names constraint 3; write 1 to 2"),
        ("2 tableaus", "999999999999 tableaus", "the file ends before an input"),
        ("2 constraints", "99999 constraints", "above the limit"),
    ],
)
def test_a_damaged_grammar_is_refused(refusal, winners, old, new, message):
    assert message in refusal(praat("OTGrammar", OLD.replace(old, new)), winners=winners())


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ('1 "ta" "da" 1', "no such candidate"),
        ('1 "da" "ta" 1', "no such input"),
        ('1 "ta" "ta" -1', "pairs: line 3: the weight is negative"),
        ('1 "ta" "ta" 1/0', "'1/0' is no number"),
        ('1 "ta" "ta" 0', "no candidate is marked as a winner"),
    ],
)
def test_winners_that_do_not_fit_are_refused(refusal, winners, pairs, message):
    assert message in refusal(praat("OTGrammar", OLD), winners=winners(pairs))


def test_other_praat_files_are_refused_with_a_remedy(refusal):
    assert "--winners FILE" in refusal(praat("OTGrammar", OLD))
    assert "give the grammar as the data" in refusal(praat("PairDistribution", PAIRS))
    assert "cannot read a Praat 'TextGrid'" in refusal(praat("TextGrid", "0 1"))
    assert "Save as text file" in refusal(b"ooBinaryFile\x0bOTGrammar 2\x00")


@pytest.mark.parametrize(
    "other",
    [
        '"Strings" "s" 2 "OTGrammar" "x"',
        '"Distributions" "s" 2 "a" "b" 1 "pa" 1 --undefined--',
        '"TextGrid" "s" 0 1 <exists> 1 "IntervalTier" "words" 0 1 1 0 1 "pa"',
        '"TextGrid" "s" 0 1 <exists> 2 "IntervalTier" "w" 0 1 1 0 1 "Sound" "TextTier" "t" 0 1 0',
        '"Table" "s" 2 "word" "gloss" 1 2 "Tisch" "Table"',
        '"Sound 2" "s" 0 1 2 0.5 0.25 1 1 1 1 1 0 0',
    ],
)
@pytest.mark.parametrize("place", range(3))
def test_other_objects_of_a_collection_are_passed_over_and_named(read, other, place):
    items = [f'"OTGrammar" "g" {OLD}', f'"PairDistribution" "d" {PAIRS}']
    items.insert(place, other)
    data = read(praat("Collection", "\n".join(["3", *items])))
    assert str(data.matrix) == "WL WW"
    assert f"not used (1): {other.split(chr(34))[1]} 's'." in " ".join(data.notes)


def test_a_second_grammar_must_be_chosen(read, refusal):
    turned = OLD.replace('"t" 1 1', '"t" 0 1')
    items = f'3 "OTGrammar" "g" {OLD} "OTGrammar" "h" {turned} "PairDistribution" "d" {PAIRS}'
    text = praat("Collection", items)
    assert "2 grammars; choose from 'g', 'h' with --grammar" in refusal(text)
    assert "no grammar of that name" in refusal(text, grammar="i")
    assert [str(read(text, grammar=name).matrix) for name in "gh2"] == ["WL WW", "WL eW", "WL eW"]


def test_text_after_the_last_count_is_not_read_and_is_named(read, winners):
    data = read(praat("OTGrammar", OLD + '"more" 1'), winners=winners(FAITHFUL + ' "ta" "t" 1'))
    assert str(data.matrix) == "LW"
    assert data.notes[0].startswith("Nothing is read from line 17, '\"more\"', on")
    assert data.notes[1].startswith("--winners: Nothing is read from line 3")


@pytest.mark.parametrize(("fixed", "contradicted"), [("1 1 2", False), ("2 1 2 2 1", True)])
def test_data_that_contradict_a_fixed_ranking(read, winners, fixed, contradicted):
    data = read(praat("OTGrammar", OLD.replace("0 fixed rankings", fixed)), winners=winners())
    assert (str(data.matrix), data.fixed[0]) == ("WL WW", (0, 1))
    notes = [note for note in data.notes if "contradict" in note]
    assert [note.endswith("! ≫ NOCODA.") for note in notes] == [True] * contradicted


def test_winners_that_are_only_overt_forms_are_hidden_structure(refusal, winners):
    text = praat("OTGrammar", OLD.replace('"t" 1 1', '"[da] /(da)/" 1 1'))
    assert "such hidden structure" in refusal(text, winners=winners('1 "ta" "[da]" 1'))
