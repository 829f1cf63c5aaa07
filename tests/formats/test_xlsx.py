import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from edra_core.formats import limits


def tableau(mark=1):
    return [[None, None, None, "A", "B"], ["pə", "a", 0.75, None, 1], [None, "b", 0.25, mark]]


def workbook(*sheets, change=lambda book: None):
    book, stream = Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(stream)
    return stream.getvalue()


def edited(raw, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as source, zipfile.ZipFile(stream, "w") as target:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new), zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def test_the_first_sheet_that_holds_anything_is_read(read):
    data = read(workbook(tableau(), [["notes"]], []))
    assert (str(data.matrix), data.label(0)) == ("WL", "pə: a ~ b")
    assert data.notes[0] == "Only the sheet 'S1' is read, not the others (1): S2."


def test_an_erc_table_may_end_its_rows_early(read):
    assert str(read(workbook([["A", "B", "C"], ["W", "L"], ["L", "W", "W"]])).matrix) == "WLe LWW"


def test_a_wrong_recorded_range_hides_nothing(read):
    assert str(read(edited(workbook(tableau()), b"A1:E3", b"A1:D2")).matrix) == "WL"


def test_a_formula_counts_by_its_saved_result_and_never_as_zero(read, refusal):
    raw = workbook(tableau("=0+1"))
    assert "sheet 'S1': cell D3: the formula '=0+1' has no saved result" in refusal(raw)
    assert str(read(edited(raw, b"<f>0+1</f>", b"<f>0+1</f><v>1</v>")).matrix) == "WL"


@pytest.mark.parametrize("cell", [datetime.date(2020, 1, 3), "#N/A"])
def test_a_cell_that_is_no_count_is_refused(refusal, cell):
    assert "row 3, column 4" in refusal(workbook(tableau(cell)))


def test_a_damaged_or_empty_workbook_is_refused(refusal):
    assert "damaged" in refusal(workbook(tableau())[:-40])
    assert "damaged" in refusal(edited(workbook(tableau()), b"</row>", b"</wor>"))
    assert "no visible sheet" in refusal(workbook([]))


def test_the_limit_on_size_holds_for_the_unpacked_workbook(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    raw = edited(workbook(tableau()), b"</row>", b"</row>" + b" " * 2**20)
    assert "once unpacked, is above the limit of 1 MiB" in refusal(raw)


def test_short_rows_under_a_wide_header_are_refused_before_the_rest_is_read(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 20)
    raw = workbook(tableau() + [[None, "c"]] * 3)
    assert "more cells" in refusal(
        edited(raw, b"</row></sheetData>", b"</row><row><c><v>x</v></c></row></sheetData>")
    )


@pytest.mark.parametrize("cover", [[["Read me"], ["Notes"]], [["sigma", 10], ["mu", 0]]])
def test_a_sheet_with_no_table_is_passed_over(read, cover):
    data = read(workbook(cover, tableau()))
    assert (str(data.matrix), data.notes[0][:19]) == ("WL", "Only the sheet 'S2'")


def test_a_faulty_table_is_not_passed_over_but_a_sheet_can_be_chosen(read, refusal):
    raw = workbook(tableau("x"), tableau(0))
    assert "sheet 'S1' (--sheet chooses among 'S1', 'S2'): row 3" in refusal(raw)
    assert str(read(raw, sheet="s2").matrix) == "eL"
    assert "no sheet 'S3'; choose from 'S1', 'S2'" in refusal(raw, sheet="S3")
    assert "--sheet is for a workbook" in refusal("WL", sheet="S1")


def test_what_is_hidden_is_named(read):
    def hide(book):
        book["S1"].sheet_state = "hidden"
        book["S2"].column_dimensions.group("D", "E", hidden=True)
        book["S2"].row_dimensions[3].hidden = True

    data = read(workbook(tableau(0), tableau(), change=hide))
    assert str(data.matrix) == "WL"
    assert data.notes[:3] == (
        "Only the sheet 'S2' is read, not the others (1): S1 (hidden).",
        "Hidden columns are read like the others (4–5); see --ignore.",
        "Hidden rows are read like the others (3).",
    )


def test_an_ods_file_is_named_as_such(refusal):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "<office:document-content/>")
    assert "such as .ods; save the table as .xlsx" in refusal(stream.getvalue())


def test_a_zero_or_a_blank_that_a_spreadsheet_saved_is_a_result(read, refusal):
    raw = edited(workbook(tableau("=1-1")), b"<f>1-1</f>", b"<f>1-1</f><v>0</v>")
    assert "no saved result" in refusal(raw)
    saved = edited(raw, b'fullCalcOnLoad="1"', b"")
    assert str(read(saved).matrix) == "eL"
    blank = edited(saved, b'"D3"><f>1-1</f><v>0</v>', b'"D3" t="str"><f>1-1</f><v></v>')
    assert str(read(blank).matrix) == "eL"


def test_a_merged_cell_counts_for_all_its_rows(read, refusal):
    def merged(*spans):
        return workbook(tableau(), change=lambda book: list(map(book["S1"].merge_cells, spans)))

    assert str(read(merged("A2:A3", "E2:E3")).matrix) == "We"
    assert "merged cells D3:E3 have one entry" in refusal(merged("D3:E3"))


def test_a_number_is_what_the_spreadsheet_shows(read):
    rows = [[None, None, None, "A", "B"], ["x", "a", 1, 0.3, 0], [None, "b", 0, 0.1 + 0.2, 1]]
    assert str(read(workbook(rows)).matrix) == "eW"
