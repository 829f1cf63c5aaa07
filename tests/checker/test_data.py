"""What `edra check --data` says of the file that a certificate's matrix came from."""

import pytest

HEAD = "\t\t\tA\tB\n\t\t\tA\tB\n"
PLAIN = "/x/\twin\t3\t\t1\n\tlose\t\t1\t\n"
CASES = {
    "plain": (PLAIN, []),
    "variation": (PLAIN.replace("lose\t", "lose\t1"), ["only the most frequent forms count"]),
    "no winner": (PLAIN + "/y/\ta\t\t\t1\n\tb\t\t1\t\n", ["1 input with no winner is skipped"]),
    "a tie": (PLAIN + "\ttwin\t\t\t1\n", ["ties with its winner in row 2 (/x/: win ~ twin)"]),
}


@pytest.mark.parametrize("command", [("audit", "--rule", "gla", "--budget", "0"), ("rankings",)])
@pytest.mark.parametrize(("rows", "said"), CASES.values(), ids=CASES)
def test_each_statement_comes_with_what_it_assumes(edra, tmp_path, command, rows, said):
    (file := tmp_path / "data.txt").write_text(HEAD + rows)
    edra(*command, file, "--certificates", folder := tmp_path / "certificates")
    outcome = edra("check", folder, "--data", file)
    certificates = edra("check", folder, "--data", file, "--json").json["certificates"]
    assert outcome.code == 0
    for one in certificates:
        assert all(x in y for x, y in zip(said, one["assumptions"], strict=True))
    for words in said:
        assert outcome.out.count(words) >= len(certificates)
        assert words in outcome.out.split("\n")[1]


def test_a_column_that_is_left_out_is_named(edra, tmp_path):
    (file := tmp_path / "data.csv").write_text("A,B,Extra\nW,L,L\n")
    reading = file, "--ignore", "Extra"
    edra("rankings", *reading, "--certificates", folder := tmp_path / "certificates")
    (found,) = edra("check", folder, "--data", *reading, "--json").json["certificates"]
    assert "Extra" in " ".join(found["assumptions"])
