"""Workbooks as spreadsheets save them."""

from datetime import date, datetime

import pytest

from seamcut import ChunkerConfig, chunk_file, convert_file
from tests.convert.files import repacked, xlsx

STOCK = [["Part", "Count"], ["Bolt", 4], ["Nut", 9]]
STOCK_LINES = ["| Part | Count |", "| Bolt | 4 |", "| Nut | 9 |"]


@pytest.fixture
def lines(write):
    def convert(data):
        text = convert_file(write("a.xlsx", data))
        return [line for line in text.split("\n") if line and not line.startswith("| ---")]

    return convert


@pytest.mark.parametrize(
    ("value", "form", "seen"),
    [
        ("007", "@", "007"),
        (7, "000", "007"),
        (3, "0.0", "3.0"),
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (4006381333931, "General", "4006381333931"),
        (0.125, "0.0%", "12.5%"),
        (1234.5, '#,##0.00\\ "€"', "1,234.50 €"),
        (date(2024, 2, 1), "dd/mm/yyyy", "2024-02-01"),
        (datetime(2024, 2, 1, 13, 5), "m/d/yy h:mm", "2024-02-01 13:05:00"),
        (True, "General", "TRUE"),
        ("NA", "General", "NA"),
        ("2*3*4 <b> _x_", "General", "2*3*4 <b> _x_"),
    ],
)
def test_a_cell_is_embedded_as_it_is_shown(write, value, form, seen):
    def fill(book):
        book.worksheets()[0].write(1, 1, value, book.add_format({"num_format": form}))

    [chunk] = chunk_file(write("a.xlsx", xlsx(fill, Stock=STOCK)))
    assert f"| Bolt | {seen} |" in chunk.text_for_embedding


def test_line_breaks_and_pipes_stay_in_their_cell(lines):
    rows = [["Part", "Note"], ["a | b", "12\n34\r\n56"]]
    assert lines(xlsx(S=rows))[-1] == "| a \\| b | 12<br>34<br>56 |"


def test_each_sheet_with_a_value_opens_a_section(lines):
    assert lines(xlsx(**{"R&D #": STOCK})) == ["## R\\&D \\#", *STOCK_LINES]
    assert lines(xlsx(A=STOCK, Empty=[], B=STOCK)) == ["## A", *STOCK_LINES, "## B", *STOCK_LINES]


def test_a_title_is_no_header_and_labels_every_piece(write, lines):
    rows = [
        ["March"],
        ["# by hand"],
        [],
        ["Part", 2023, 2024],
        *([f"P{n}", n, n] for n in range(50)),
    ]
    assert lines(xlsx(S=rows))[:4] == ["## S", "### March", "\\# by hand", "| Part | 2023 | 2024 |"]
    config = ChunkerConfig(max_chunk_size=200, min_chunk_size=20, overlap_size=0, hard_limit=True)
    last = chunk_file("a.xlsx", config)[-1].text_for_embedding
    assert "S > March" in last
    assert "2024" in last


def test_a_sheet_with_no_header_is_given_none(lines):
    assert lines(xlsx(S=STOCK[1:]))[1:] == ["|  |  |", *STOCK_LINES[1:]]


def test_a_second_table_has_its_own_header(lines):
    rows = [*STOCK, [], ["Washer", 2], [], ["Prices"], ["", "Item", "Cost"], ["", "Tape", 3]]
    second = ["Prices", "| Item | Cost |", "| Tape | 3 |"]
    assert lines(xlsx(S=rows))[1:] == [*STOCK_LINES, "| Washer | 2 |", *second]


def test_merged_cells_say_their_value_in_each_row_and_column(lines):
    def fill(book):
        merged = {"A1:C2": "Rain", "A3:A4": "Plot", "B3:C3": "Spring", "A5:A6": "North"}
        for cells, value in merged.items():
            book.worksheets()[1].merge_range(cells, value)

    rows = [[], [], [], ["", "Wet", "Dry"], ["", 5, 1], ["", 6, 2]]
    assert lines(xlsx(fill, First=STOCK, S=rows))[5:] == [
        "### Rain",
        "| Plot | Spring / Wet | Spring / Dry |",
        "| North | 5 | 1 |",
        "| North | 6 | 2 |",
    ]


def test_a_formula_gives_its_saved_result_or_a_warning(lines, caplog):
    data = xlsx(lambda book: book.worksheets()[0].write_formula("B3", "=B2*3", None, 12), S=STOCK)
    assert lines(data)[-1] == "| Nut | 12 |"
    assert caplog.messages == []
    assert lines(repacked(data, lambda _, part: part.replace(b">12<", b"><")))[-1] == "| Nut |  |"
    assert "formulas with no saved result" in caplog.text


@pytest.mark.parametrize(
    "hide",
    [
        lambda sheet: sheet.hide(),
        lambda sheet: sheet.set_row(1, options={"hidden": True}),
        lambda sheet: sheet.set_column(0, 0, options={"hidden": True}),
    ],
)
def test_what_is_hidden_is_left_out_with_a_warning(lines, caplog, hide):
    found = lines(
        xlsx(lambda book: hide(book.worksheets()[1]), A=STOCK, B=[["K", "V"], ["Pay", 1]])
    )
    assert found[:4] == ["## A", *STOCK_LINES]
    assert "Pay" not in "".join(found)
    assert "hidden sheets, rows or columns" in caplog.text


def test_sizes_may_name_the_columns(lines):
    rows = [["Ski", 138, 146, 154], ["Park", 9.5, 3.5, 7.5], ["Tour", 8.5, 9.5, 4.5]]
    assert lines(xlsx(S=rows))[1] == "| Ski | 138 | 146 | 154 |"


def test_a_record_of_words_after_an_empty_row_begins_no_table(write):
    rows = [*STOCK, [], ["Shaft", "on request"], ["Pin", 2], ["Cap", 3]]
    assert convert_file(write("a.xlsx", xlsx(S=rows))).count("| --- | --- |") == 1


def test_tables_side_by_side_are_parted(lines):
    rows = [[*STOCK[0], "", "Name", "City"], [*STOCK[1], "", "Ines", "Porto"], STOCK[2]]
    assert lines(xlsx(S=rows))[1:] == [*STOCK_LINES, "| Name | City |", "| Ines | Porto |"]


def test_an_empty_column_before_figures_parts_nothing(lines):
    rows = [["Part", "Bin", "", "Min", "Max"], ["Bolt", "A", "", 1, 4], ["Nut", "B", "", 2, 9]]
    assert lines(xlsx(S=rows))[-1] == "| Nut | B | 2 | 9 |"


def test_a_row_merged_across_the_table_is_a_band(write):
    rows = [*STOCK, [], *([f"Pin {n}", n] for n in range(40))]
    write("a.xlsx", xlsx(lambda book: book.worksheets()[0].merge_range("A4:B4", "Brass"), S=rows))
    config = ChunkerConfig(max_chunk_size=200, min_chunk_size=20, overlap_size=0, hard_limit=True)
    assert "| Part | Count |\n| Brass |\n" in chunk_file("a.xlsx", config)[-1].text_for_embedding
