"""One rule finds a table's header and its bands, whatever the table is written in."""

import csv
import io
import re

import pytest

from seamcut import MarkdownChunker, StreamingConfig, chunk_qa
from seamcut.tables.cells import Row
from seamcut.tables.header import layout
from tests.unit.support import holder, sized

PEOPLE = [
    [f"{first} {last}", city, job]
    for first, city in [("Ines", "Porto"), ("Olaf", "Bergen"), ("Wim", "Gent"), ("Yuki", "Nara")]
    for last, job in [("Berg", "cook"), ("Holt", "pilot"), ("Moss", "nurse"), ("Roth", "smith")]
]
STOCK = [[f"Bolt {n}", str(n * 7 % 23), f"{n % 9}.50"] for n in range(30)]
PRICES = [[f"Ski {n}", *(f"{200 + n * k * 37 % 190}.90" for k in (1, 2, 3))] for n in range(30)]
COUNTS = [[f"Ski {n}", *(str(10 + (n + 3) * k % 89) for k in (31, 17, 53))] for n in range(30)]
NAMES = [[f"{a}{b}la", f"{a}{b}ro", f"{a}{b}mi"] for a in "BDFGKM" for b in "aeiou"]


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()


def as_html(rows):
    lines = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"


def as_pipes(rows):
    """With an empty header, as a converter writes a table in which none is marked."""
    width = len(rows[0])
    return "\n".join(f"| {' | '.join(row)} |" for row in [[""] * width, ["---"] * width, *rows])


FORMS = pytest.mark.parametrize(
    ("written", "name"),
    [(as_csv, "a.csv"), (as_html, "a.html"), (as_html, "a.md"), (as_pipes, "a.md")],
)


def cut(text, name, size=200):
    return MarkdownChunker(sized(size, hard_limit=True)).chunk(text, name=name)


@FORMS
@pytest.mark.parametrize(
    ("header", "body"),
    [
        (["name", "city", "role"], PEOPLE),
        (["Фамилия", "Город", "Должность"], PEOPLE),
        (["姓名", "城市", "职位"], PEOPLE),
        (["Kuka", "Missä", "Ammatti"], PEOPLE),
        (["Osa", "Varasto", "Hinta"], STOCK),
        (["Osa", "2026-01-01", "2026-02-01"], STOCK),
        (["Osa", "2024", "2025"], STOCK),
        (["Osa", "Q1", "Q2"], STOCK),
        (["Suksi", "138", "146", "154"], PRICES),
        (["", "10 mm", "12 mm", "16 mm"], PRICES),
        (["Suksi", "4%", "8%", "12%"], COUNTS),
        (["Suksi", "44", "46", "48"], COUNTS),
        (["German", "Spanish", "Dutch"], NAMES),
        (["Imię", "Kraj", "Zawód"], NAMES),
    ],
)
def test_names_are_repeated(written, name, header, body):
    chunks = cut(written([header, *body]), name)
    assert len(chunks) > 1
    assert chunks[-1].text_for_embedding.startswith(f"| {' | '.join(header)} |".replace("  ", " "))


@FORMS
@pytest.mark.parametrize(
    "rows",
    [
        [["Ada Lind", "Turku", "baker"], *PEOPLE[:-1], ["Eva Kern", "Turku", "cook"]],
        [["Ada Lind", "penicillin"], *([who, "none known"] for who, _, _ in PEOPLE)],
        [["Ada", "4", "7.25"], *STOCK],
        *([["Ada", "Turku", odd], *([*row[:2], "41"] for row in NAMES)] for odd in ("TBD", "left")),
        [["Maker", "Ada"], *([f"{row[0]} depth", f"{n} cm"] for n, row in enumerate(NAMES))],
        [["Maker", "Ada"], ["Width", "4"], ["Height", "9"], *([row[0], "7"] for row in NAMES)],
        [["Ada", "1", "2", "3"], *([f"Run {n}", "2", "4", str(n + 5)] for n in range(30))],
        [["Name", "Ada"], ["City", "Turku"], *([who, job] for who, _, job in PEOPLE)],
    ],
)
def test_a_first_record_is_not_repeated(written, name, rows):
    chunks = cut(written(rows), name)
    assert len(chunks) > 1
    assert sum("Ada" in chunk.text_for_embedding for chunk in chunks) == 1


def test_what_the_source_marks_outranks_the_cells():
    rows = [*map(Row, STOCK)]
    assert layout([Row(STOCK[0], True), *rows]).header == range(1)
    assert not layout([Row(["Part", "Stock", "Price"], False), *rows]).header


@pytest.mark.parametrize("odd", [["Reel", "none", "on request"], ["Reel", "N/A", "Ask"]])
def test_a_record_after_a_blank_row_is_no_header(odd):
    text = as_csv([["Part", "Stock", "Price"], *STOCK[:4], [], odd, *STOCK[4:]])
    assert cut(text, "a.csv")[-1].text_for_embedding.startswith("| Part | Stock | Price |\n| Bolt")


def test_a_table_of_words_under_another_has_its_own_header():
    text = as_csv([["Term", "Meaning", "Note"], *PEOPLE, [], ["Name", "City", "Role"], *PEOPLE])
    assert cut(text, "a.csv")[-1].text_for_embedding.startswith("| Name | City | Role |\n")


@pytest.mark.parametrize(("first", "borrows"), [("Staff | On call", False), ("Zinc | yes", True)])
def test_after_a_page_break_only_a_record_takes_the_header_before(first, borrows):
    table = "| {} |\n|---|---|\n| {} | yes |\n| {} | no |"
    tables = table.format("Drug | Safe", "Iron", "Opium"), table.format(first, "Anna", "Tom")
    chunks = cut("\n\n<!-- page 2 -->\n\n".join(tables), "a.md", 75)
    assert ("Safe" in holder(chunks, "Tom").text_for_embedding) == borrows


METALS = ["Steel", "Brass", "Nylon"]


def banded(count):
    groups = (
        [[metal, "", ""], *([f"{metal[0]}{n}", "4", "0.5"] for n in range(count))]
        for metal in METALS
    )
    return [["Code", "Pack", "Price"], *(row for group in groups for row in group)]


def assert_banded(chunks):
    for chunk in chunks:
        text = chunk.text_for_embedding
        labels = [metal for metal in METALS if metal in text]
        assert all(text.count(metal) == 1 for metal in labels)
        for key in re.finditer(r"\| ([SBN])\d", text):
            assert [metal for metal in labels if metal in text[: key.start()]][-1][0] == key[1]
        held = {*re.findall(r"\b([SBN])(?:\d|teel|rass|ylon)", chunk.content)}
        assert {metal[0] for metal in labels} == held


@FORMS
@pytest.mark.parametrize("size", range(150, 260, 13))
def test_a_band_labels_the_rows_below_it_and_no_others(written, name, size):
    assert_banded(cut(written(banded(25)), name, size))


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_a_cell_across_the_table_is_a_band_even_in_its_first_row(name):
    text = as_html(banded(25)[1:]).replace("<td></td><td></td>", "")
    assert_banded(cut(re.sub("<td>(?=[SBN][a-z])", '<td colspan="3">', text), name))


@pytest.mark.parametrize(("written", "name"), [(as_csv, "a.csv"), (as_pipes, "a.md")])
def test_a_stream_keeps_a_band_that_is_far_above(written, name):
    text, chunker = written(banded(9000)), MarkdownChunker(sized(500, hard_limit=True))
    streamed = chunker.chunk_stream(io.StringIO(text), StreamingConfig(max_memory_mb=1), name=name)
    chunks = chunker.chunk(text, name=name)
    assert [c.text_for_embedding for c in streamed] == [c.text_for_embedding for c in chunks]
    assert_banded(chunks)


@FORMS
@pytest.mark.parametrize(("at", "key"), [(0, "Bolt 99"), (3, "Spare")])
def test_a_record_that_lacks_its_values_is_no_band(written, name, at, key):
    rows = [["Part", "Stock", "Price"], *STOCK[:at], [key, "", ""], *STOCK[at:]]
    assert sum(key in chunk.text_for_embedding for chunk in cut(written(rows), name)) == 1


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_a_cell_merged_downwards_holds_for_each_of_its_rows(name):
    towns = "".join(f"<tr><td>Town {n}</td></tr>" for n in range(30))
    text = (
        "<table><tr><th>Region</th><th>City</th><th>Tax</th></tr>"
        f"<tr><td rowspan=31><b>North</b></td><td>Oslo</td><td rowspan='31'>4%</td></tr>{towns}"
        "<tr><td>South</td><td>Rome</td><td>9%</td></tr></table>"
    )
    lines = "\n".join(chunk.text_for_embedding for chunk in cut(text, name)).split("\n")
    rows = [f"| North | Town {n} | 4% |" for n in range(30)]
    assert [line for line in lines if "Town" in line] == rows
    assert "| South | Rome | 9% |" in lines


@FORMS
def test_a_bar_in_a_cell_makes_no_column(written, name):
    command = "ls \\| wc" if written is as_pipes else "ls | wc"
    (chunk,) = cut(written([["Command", "Use"], [command, "count"]]), name)
    assert chunk.text_for_embedding.endswith("\n| ls \\| wc | count |")


@FORMS
def test_nan_is_a_value(written, name):
    (chunk,) = cut(written([["Input", "Result"], ["abc", "NaN"], ["NaT", "12"]]), name)
    assert chunk.text_for_embedding.endswith("| abc | NaN |\n| NaT | 12 |")


def test_nan_may_be_an_answer():
    (pair,) = chunk_qa("question,answer,type\nWhat is 0/0?,NaN,NaN\n", name="a.csv")
    assert pair.answer == "NaN\n\ntype: NaN"


def test_an_answer_does_not_become_its_own_question():
    found = chunk_qa("question,answer\nWhen?,In May.\n,Ask at the desk.\n", name="a.csv")
    assert found[1][:2] == ("(no question)", "Ask at the desk.")


@FORMS
def test_a_title_ends_where_another_has_the_same_header_under_it(written, name):
    names = ["Part", "Stock", "Price"]
    rows = [["March", "", ""], names, *STOCK, ["April", "", ""], names, *STOCK]
    text = written(rows).replace("<td>April</td><td></td><td></td>", "<td colspan=3>April</td>")
    chunks = cut(text.replace("| April", "| **April**"), name)
    assert "March" in chunks[1].text_for_embedding
    assert "April" in chunks[-1].text_for_embedding and "Stock" in chunks[-1].text_for_embedding
    assert "March" not in chunks[-1].text_for_embedding


def test_records_that_share_a_value_are_no_header_of_several_rows():
    rows = [["2001", "Ajax", "14"], ["2002", "Ajax", "9"], ["Total", "Ajax", "unknown"]]
    assert not layout(map(Row, [*rows, *(["2003", "PSV", str(n)] for n in range(9))])).header


def test_merged_cells_join_several_rows_of_names():
    rows = [["Plot", "2024", "2024"], ["Plot", "95% range", "95% range"], ["Plot", "from", "to"]]
    assert layout(map(Row, [*rows, *STOCK])).header == range(3)


def test_a_page_may_end_just_under_the_header():
    text = "| Part | Stock |\n|---|---|\n\n<!-- page 2 -->\n\n| Bolt | 4 |\n|---|---|\n| Nut | 9 |"
    assert "| Part | Stock |" in holder(cut(text, "a.md", 45), "Nut").text_for_embedding


def test_a_year_after_a_page_break_is_no_record_of_a_table_of_small_numbers():
    costs = "".join(f"| {row[0]} | {3000 + n} |\n" for n, row in enumerate(NAMES))
    text = "| Part | Stock |\n|-|-|\n| Nut | 9 |\n\n\f\n\n| Costs | 2025 |\n|-|-|\n" + costs
    last = cut(text, "a.md")[-1].text_for_embedding
    assert "| Costs | 2025 |" in last and "Stock" not in last


@pytest.mark.parametrize(("written", "name"), [(as_csv, "a.csv"), (as_html, "a.html")])
@pytest.mark.parametrize("size", range(150, 260, 13))
@pytest.mark.parametrize(
    ("below", "head"),
    [
        ([["Name", "City", "Role"], *NAMES], "| Name | City | Role |"),
        ([[row[0], "4"] for row in NAMES], "| M"),
        ([[row[0], row[1], ""] for row in NAMES], "| "),
    ],
)
def test_a_table_after_a_blank_row_does_not_borrow_the_header(written, name, size, below, head):
    rows = [["Part", "Stock", "Price"], *STOCK[:9], ["", "", ""], *below]
    texts = [chunk.text_for_embedding for chunk in cut(written(rows), name, size)]
    assert all("Bolt" in text for text in texts if "Stock" in text)
    assert head in texts[-1]


def test_rows_after_a_blank_one_may_leave_the_last_column_empty():
    text = as_csv([["Part", "Stock", "Price"], *STOCK[:4], [], *([*row[:2], ""] for row in STOCK)])
    assert "Stock" in cut(text, "a.csv")[-1].text_for_embedding


@FORMS
def test_a_first_record_with_only_a_name_is_no_band(written, name):
    rows = [["Name", "City", "Role"], ["Ada", "", ""], *NAMES]
    assert sum("Ada" in chunk.text_for_embedding for chunk in cut(written(rows), name)) == 1


def test_a_plain_row_of_one_cell_ends_a_bold_band():
    rows = [["Name", "City", "Role"], ["**Day**", "", ""], *NAMES, ["Night", "", ""], *PEOPLE]
    chunks = cut(as_pipes(rows), "a.md")
    assert "Day" in chunks[1].text_for_embedding and "Day" not in chunks[-1].text_for_embedding


@pytest.mark.parametrize("after_band", ["", "</tbody><tbody>"])
@pytest.mark.parametrize("size", range(150, 260, 13))
def test_a_band_ends_with_the_group_of_its_rows(after_band, size):
    first, second = (as_html(rows)[7:-8] for rows in (STOCK, NAMES))
    band = f"<tbody><tr><th colspan=3>Steel</th></tr>{after_band}"
    for chunk in cut(
        f"<table>{band}{first}</tbody><tfoot>{second}</tfoot></table>", "a.html", size
    ):
        assert ("Steel" in chunk.text_for_embedding) == ("Bolt" in chunk.content)


def test_a_row_of_units_is_a_part_of_the_header():
    rows = [["Plot", "Oats", "Rye"], ["Plot", "tonnes", "tonnes"]]
    assert layout(map(Row, [*rows, *STOCK])).header == range(2)


def test_words_over_figures_under_a_title_begin_a_new_table():
    rows = [["Part", "Stock", "Price"], *STOCK, [], ["Turku"], ["Osa", "Varasto", "Hinta"], *STOCK]
    last = cut(as_csv(rows), "a.csv")[-1].text_for_embedding
    assert "Varasto" in last and "Stock" not in last
