"""CSV and TSV files, as spreadsheets and programs save them."""

import csv
import io
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamcut import MarkdownChunker, StreamingConfig
from seamcut.scan.formats.csv_file import FORMAT
from tests.property.cases import scan
from tests.unit.support import EN, holder, sized

HEADER = ["Part", "Price, net", "Note"]
BODY = [[f"Bolt {n}", f"{n},50", 'Fits a 5" rail; "loose"' if n % 3 else ""] for n in range(40)]
HEAD = "| Part | Price, net | Note |"


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return out.getvalue()


def cut(text, size=200, name="stock.csv", **settings):
    chunks = MarkdownChunker(sized(size, **settings)).chunk(text, name=name)
    assert "".join("".join(c.content for c in chunks).split()) == "".join(
        text.lstrip("\ufeff").split()
    )
    return chunks


def embedded_rows(chunks):
    """Each chunk must begin with the header."""
    texts = [chunk.text_for_embedding.rpartition("\n\n")[2].split("\n") for chunk in chunks]
    assert all(lines[0] == HEAD for lines in texts)
    return [line for lines in texts for line in lines[1:]]


SAVED = {
    "commas": saved([HEADER, *BODY]),
    "semicolons": saved([HEADER, *BODY], delimiter=";"),
    "tabs": saved([HEADER, *BODY], delimiter="\t"),
    "bare tabs": "\n".join(map("\t".join, [HEADER, *BODY])),
    "bars": saved([HEADER, *BODY], delimiter="|"),
    "all quoted": saved([HEADER, *BODY], quoting=csv.QUOTE_ALL),
    "excel": "\ufeff" + saved([HEADER, *BODY], lineterminator="\r\n"),
    "old mac": saved([HEADER, *BODY], lineterminator="\r"),
    "doubled line ends": saved([HEADER, *BODY], lineterminator="\r\r\n"),
    "pasted": f"```csv\n{saved([HEADER, *BODY])}```\n",
    "declared": "sep=;\n" + saved([HEADER, *BODY], delimiter=";"),
    "empty rows": saved([["", "", ""], HEADER, *BODY, *[["", "", ""]] * 3]),
    "title": saved([["Stock list", "", ""], ["", "", ""], HEADER, *BODY]),
    "bare title": "Stock list, May\n\n" + saved([HEADER, *BODY], delimiter=";"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_rows(text, caplog):
    rows = [f"| {a} | {b} | {c} |".replace("|  |", "| |") for a, b, c in BODY]
    assert embedded_rows(cut(text)) == rows
    assert not caplog.records


@pytest.mark.parametrize("form", ["title", "bare title"])
def test_a_title_heads_every_chunk(form):
    assert all(chunk.text_for_embedding.startswith("Stock list") for chunk in cut(SAVED[form]))


def test_notes_above_the_header_are_no_header():
    text = saved(
        [["Exported", "Monday"], [*HEADER, "Bin", "Aisle"], *([*r, "b", "a"] for r in BODY)]
    )
    assert cut(text)[-1].text_for_embedding.startswith(f"{HEAD} Bin | Aisle |\n")


def test_a_first_row_of_values_is_not_repeated():
    assert "Bolt 0" not in cut(saved(BODY))[-1].text_for_embedding


def test_a_header_may_leave_half_of_its_columns_unnamed():
    text = saved([["id", "name", "", ""], *([n, "Rake", "east", "2"] for n in range(40))])
    assert cut(text)[-1].text_for_embedding.startswith("| id | name | | |\n")


def test_years_are_names():
    text = saved([["Port", "2019", "2020"], *([f"Quay {n}", "4", "5"] for n in range(40))])
    assert cut(text)[-1].text_for_embedding.startswith("| Port | 2019 | 2020 |\n")


def test_a_second_table_has_its_own_header():
    later = [["", "", ""], ["Tools", "", ""], ["Tool", "Count", "Shed"]]
    text = saved([HEADER, *BODY, *later, *([f"Rake {n}", "2", "east"] for n in range(40))])
    assert cut(text)[-1].text_for_embedding.startswith("Tools\n\n| Tool | Count | Shed |\n| Rake")


def test_a_record_with_line_breaks_is_not_cut_while_it_fits():
    records = [[f"T{n}", "Open the plate.\n\n# Press the pin.\n- Wait.", "1"] for n in range(20)]
    text = saved([["id", "remedy", "hours"], *records])
    for size in range(60, 200, 7):
        for chunk in cut(text, size):
            assert all(len(row) == 3 for row in csv.reader(io.StringIO(chunk.content)))
            assert chunk.metadata["header_path"] == ""


def test_a_long_record_repeats_its_first_cell():
    chunks = cut(saved([["id", "remedy", "hours"], ["T1", f'{EN}\n\nSay "done". {EN}', "4"]]), 120)
    assert holder(chunks, "done").text_for_embedding.startswith("id: T1\nremedy: ")
    assert 'Say "done".' in holder(chunks, "done").text_for_embedding
    assert chunks[-1].text_for_embedding.endswith("night.\nhours: 4")


def test_markdown_in_a_cell_is_text():
    assert cut("a,b\n**x** <b>,[y](/z)\n")[0].text_for_embedding.endswith("| **x** <b> | [y](/z) |")


def test_an_empty_first_cell_keeps_its_column():
    text = saved([["Shed", "Tool"], *(["", f"Rake {n}"] for n in range(40))], delimiter="\t")
    assert all("\n| Rake" not in chunk.text_for_embedding for chunk in cut(text, 60))


def test_a_fence_of_csv_is_cut_between_records_under_its_header():
    records = saved([["id", "remedy"], *([f"T{n}", "Open it.\n\nWait."] for n in range(30))])
    chunks = cut(f"# Faults\n\n```csv\n{records}```\n", 150, "faults.md", hard_limit=True)
    assert len(chunks) > 3
    for chunk in chunks:
        assert chunk.text_for_embedding.startswith("Faults\n\n```csv\nid,remedy\nT")


def test_one_column(caplog):
    text = saved([["city"], *([f"Oban, pier {n}"] for n in range(40))])
    assert cut(text)[-1].text_for_embedding.startswith("| city |\n| Oban, pier")
    assert not caplog.records


@pytest.mark.parametrize(
    ("text", "cause"),
    [('a,b\n1,2\n3,"four\n5,6\n', "a quote is never closed at line 3"), (f"{EN}\n\n{EN}", "cells")],
)
def test_what_is_not_valid_is_cut_as_text_with_a_warning(text, cause, caplog):
    with caplog.at_level(logging.WARNING):
        (chunk,) = cut(text, 1000)
    assert chunk.text_for_embedding == text.strip()
    assert "not valid CSV" in caplog.text and cause in caplog.text


CELLS = st.text('ab ,;"\n\t|é', max_size=8)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), max_size=8), st.sampled_from(",;\t"))
def test_cells_are_those_that_the_csv_module_wrote(rows, delimiter):
    rows = [["id", "x", "y"], *([f"k{n}", *row] for n, row in enumerate(rows))]
    text = saved(rows, delimiter=delimiter)
    (block,) = scan(text, name="a.csv").blocks
    reader = block.kind.rows
    assert [row.cells for row in reader.read(text, block, reader.row_ranges(text, block))] == rows


@given(st.text('a1 ,;"\n\t\x00', max_size=80), st.sampled_from([1, 5, 20]), st.booleans())
def test_any_text_is_cut_within_the_limit(text, size, in_tokens):
    chunks = cut(text, size, hard_limit=True, max_tokens=size + 3 if in_tokens else None)
    assert all(chunk.size <= size for chunk in chunks)


WIDE = [[f"Reading of gauge {n}" for n in range(60)], *[[f'"{n}"\n\n.' for n in range(60)]] * 600]
TABLES = [row for n in range(9) for row in ([], [f"Shed {n}"], [f"T{n}", "B", "C"], *BODY * 30)]


@pytest.mark.parametrize(
    "rows", [[["Stock"], HEADER, *BODY * 300], BODY * 300, WIDE, TABLES], ids=range(4)
)
def test_a_stream_in_little_memory_gives_the_same_chunks(rows, caplog):
    text, chunker = saved(rows, lineterminator="\r\n"), MarkdownChunker(sized(500))
    stream = io.StringIO(text, newline="")
    streamed = chunker.chunk_stream(stream, StreamingConfig(max_memory_mb=1), name="a.csv")

    def facts(chunks):
        return [(c.start_offset, c.end_offset, c.start_line, c.text_for_embedding) for c in chunks]

    assert len(text) > 300_000
    assert facts(streamed) == facts(chunker.chunk(text, name="a.csv"))
    assert not caplog.records


@pytest.mark.parametrize("form", ["\n" * 200_000 + "{}", "{}" + ",,\n" * 70_000], ids=range(2))
def test_a_stream_goes_through_more_blank_rows_than_it_can_hold(form):
    text, chunker = form.format(SAVED["commas"]), MarkdownChunker(sized(500))
    streamed = chunker.chunk_stream(
        io.StringIO(text), StreamingConfig(max_memory_mb=1), name="a.csv"
    )
    assert "".join("".join(chunk.content for chunk in streamed).split()) == "".join(text.split())


def test_a_stream_does_not_keep_the_blank_rows_at_the_end():
    text = SAVED["commas"] + ",,\n" * 10_000
    history = FORMAT.history(scan(text, name="a.csv"), len(text) - 200, len(text) - 100)
    assert history.startswith("Part,") and len(history) < 2000


def test_a_long_run_of_spaces_before_the_first_row():
    assert cut(" " * 400_000 + "Part\nBolt", 1000)[-1].content.endswith("Bolt")
