"""A row can be understood alone: wide tables, long rows, continued tables and placeholders."""

import re

import pytest

from seamcut import chunk_parent_child
from tests.property import checks
from tests.property.cases import Case
from tests.unit.support import EN, cut, doc, embedded, holder

NAMES = ["Model", *(f"Reading of gauge {n}" for n in range(40))]
ROWS = [[f"M{row}", *(f"r{row}g{n}" if n % 7 else "" for n in range(40))] for row in range(9)]


def rows(*cells):
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def table(header, *body):
    return "\n".join([rows(header), "|---" * len(header) + "|", rows(*body)]).strip()


def html(header, *body):
    lines = ("".join(f"<td>{cell}</td>" for cell in row) for row in (header, *body))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


@pytest.mark.parametrize("written", [table, html])
@pytest.mark.parametrize(
    "settings", [(120, {}), (700, {}), (5000, {"max_tokens": 300}), (5000, {"max_tokens": 1500})]
)
def test_each_value_of_a_wide_table_has_its_column_and_its_row(written, settings):
    chunks = cut(doc("# Pumps", written(NAMES, *ROWS)), settings[0], hard_limit=True, **settings[1])
    for row in ROWS[4:]:
        for name, value in zip(NAMES, row, strict=True):
            found = [c for c in chunks if re.search(rf"\b{value}\b", c.content)] if value else []
            for chunk in found:
                lines = chunk.text_for_embedding.split("\n")
                assert {"Pumps", f"Model: {row[0]}", f"{name}: {value}"} <= {*lines}
                assert not any(line.startswith("Reading of gauge 7:") for line in lines)
            assert len(found) == bool(value)


def test_names_do_not_swell_a_chunk_of_short_values():
    names = [f"How often do you water bed number {n} in a dry week?" for n in range(20)]
    chunks = cut(table(names, *[["1"] * 20] * 200), 2000, hard_limit=True)
    assert max(len(chunk.text_for_embedding) for chunk in chunks) < 4200
    assert all(chunk.content.endswith("| 1 |") for chunk in chunks)


def test_one_row_is_cut_where_its_names_would_make_it_huge():
    names = [f"How often do you water bed number {n} in a dry week?" for n in range(200)]
    chunks = cut(table(names, *[["1"] * 200] * 3), 1000, hard_limit=True)
    assert max(len(chunk.text_for_embedding) for chunk in chunks) < 4200


def test_a_name_longer_than_a_token_limit_is_shortened():
    text = table(["Bed", EN * 3], *([f"B{n}", "weekly"] for n in range(30)))
    last = cut(text, 1000, max_tokens=120)[-1]
    assert re.search(r"Bed: B29\nThe greenhouse[\w ]*: weekly$", last.text_for_embedding)


def test_a_long_cell_of_a_narrow_table_keeps_its_row_and_column():
    text = table(
        ["Bed", "Notes", "Owner"], ["North", "Short.", "team red"], ["South", EN * 4, "blue"]
    )
    last = cut(text, 300, hard_limit=True)[-1].text_for_embedding
    assert re.fullmatch(r"Bed: South\nNotes: .+\nOwner: blue", last)


def test_words_between_the_cells_of_an_html_table_are_kept():
    text = html(NAMES, *ROWS).replace("<td>r5g9<", "Estimated: <td>r5g9<")
    chunks = cut(
        text.replace("</table>", "<caption>Trials</caption></table>"), 700, hard_limit=True
    )
    assert "Estimated" in holder(chunks, "Estimated").text_for_embedding
    assert chunks[-1].text_for_embedding.endswith("Trials")


def test_a_parent_has_the_pairs_too():
    parent = chunk_parent_child(table(NAMES, *ROWS), 800, 200)[-1].parent
    assert "Reading of gauge 39: r8g39" in parent.text_for_embedding


PIERS = ["Pier", "First sailing", "Deck spaces"]
FIRST = [[f"Quay {n}", f"05:{n}0", f"{n}8"] for n in range(5)]
SECOND = [[f"Creek {n}", f"07:{n}0", f"{n}2"] for n in range(9)]
BREAKS = ["<!-- page break -->", "\f", "--- Page 2 ---", "12\n\n\f\n\n*Table 1 (continued)*"]


@pytest.mark.parametrize("between", BREAKS)
@pytest.mark.parametrize(("first", "later"), [(table, table), (table, rows), (html, html)])
def test_a_continued_table_gets_the_header_from_the_page_before(between, first, later):
    text = doc(first(PIERS, *FIRST), between, later(*SECOND[:4]), between, later(*SECOND[4:]))
    for size in (90, 150, 260):
        chunks = cut(text, size, hard_limit=True)
        for needle in ("Creek 0", "Creek 3", "Creek 8"):
            assert holder(chunks, needle).text_for_embedding.count(rows(PIERS)) == 1
        assert all(
            c.text_for_embedding.count("Creek 4") == c.content.count("Creek 4") for c in chunks
        )


@pytest.mark.parametrize(
    "rest",
    [
        doc(table(*SECOND)),
        doc("<!-- page break -->", "Winter times follow.", table(*SECOND)),
        doc("<!-- page break -->", "## Winter", table(*SECOND)),
        doc("<!-- page break -->", table(*([*row, "x"] for row in SECOND))),
        doc("<!-- page break -->", table(["Stop", "Last bus", "Seats"], *SECOND)),
    ],
    ids=["no break", "prose", "heading", "more columns", "own header"],
)
def test_another_table_does_not(rest):
    chunks = cut(doc(table(PIERS, *FIRST), rest), 150, hard_limit=True)
    assert "Deck spaces" not in holder(chunks, "Creek 8").text_for_embedding


@pytest.mark.parametrize("later", [table, rows])
def test_a_stream_carries_a_header_over_many_pages(later):
    pages = (later(*SECOND * 3) for _ in range(500))
    text = "\n\n<!-- page break -->\n\n".join([table(PIERS, *FIRST), *pages])
    case = Case(text, {"max_chunk_size": 500, "hard_limit": True})
    checks.stream_equals_batch(case)
    assert rows(PIERS) in case.chunks[-1].text_for_embedding


def test_placeholders_are_not_embedded_and_the_true_header_is_found():
    days = [[f"Day {n}", "NaN", "team red", "NaT"] for n in range(30)]
    top = ["Rota", "Unnamed: 1", "Unnamed: 2", "Unnamed: 3"]
    text = table(top, ["NaN"] * 4, ["Day", "Desk", "Garden", "Until"], *days)
    chunks = cut(text, 300, hard_limit=True)
    assert not any(re.search("Na[NT]|Unnamed", chunk.text_for_embedding) for chunk in chunks)
    head = "| Rota | | | |\n| Day | Desk | Garden | Until |\n| Day "
    assert chunks[-1].text_for_embedding.startswith(head)
    assert chunks[-1].text_for_embedding.endswith("| Day 29 | | team red | |")


def test_a_row_of_values_under_an_empty_header_is_not_repeated():
    text = table(["", ""], ["Length", "12.5"], *([f"Berth {n}", "free"] for n in range(20)))
    assert cut(text, 100, hard_limit=True)[-1].text_for_embedding.startswith("| Berth")


def test_two_rows_of_names_from_a_sheet_are_joined():
    top, lower = ["Plot", "Spring", "Unnamed: 2"], ["NaN", "Wettest", "Driest"]
    text = table(top, lower, ["Marsh", EN * 2, "19"])
    assert cut(text, 200, hard_limit=True)[-1].text_for_embedding.endswith("Spring Driest: 19")


@pytest.mark.parametrize(
    "text",
    [
        table(["Expression", "Result"], ["`0 / 0`", "NaN"]),
        table(["Input", "Result"], ["0", "NaN"], ["1", "Infinity"]),
        table(["Value", "Meaning"], ["NaN", "Not a number"]),
        doc("A failed parse gives NaN.", table(["Input", "Result"], ["abc", "NaN"])),
    ],
)
def test_nan_stays_where_it_is_a_word(text):
    assert "| NaN |" in embedded(text)
