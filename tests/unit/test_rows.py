"""One chunk for each row of a table, and rows as the children of a passage."""

import io
import random
import re

import pytest

from seamcut import ChunkerConfig, MarkdownChunker, StreamingChunker, chunk_parent_child
from seamcut.config import StreamingConfig
from tests.unit.support import EN, EN2, EN3, doc

ROWS = [("Apple", "1"), ("Pear", "2"), ("Kiwi", "3")]
PIPES = "| Item | Price |\n|---|---|\n" + "\n".join(f"| {a} | {b} |" for a, b in ROWS)
CELLS = "".join(f"<tr><td>{a}</td><td>{b}</td></tr>" for a, b in ROWS)
HTML = f"<table><thead><tr><th>Item</th><th>Price</th></tr></thead><tbody>{CELLS}</tbody></table>"
CAPTION = "Table 2: Rainfall by station"
RAIN = doc(
    "# Weather",
    "## North",
    "### Spring",
    CAPTION,
    "| Station | Rain / March | Rain / April |\n|---|---|---|\n| **Coast** | | |\n"
    "| Lighthouse on the north pier | 41 | 38 |\n| Harbour master's garden | 40 | 35 |",
)


def texts(text, name="a.md", **settings):
    chunks = MarkdownChunker(ChunkerConfig(chunk_per_row=True, **settings)).chunk(text, name=name)
    return [chunk.text_for_embedding for chunk in chunks]


def children(text, **settings):
    families = chunk_parent_child(text, parent_mode="passage", **settings)
    return [child.text_for_embedding for family in families for child in family.children]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", PIPES),
        ("a.md", HTML),
        ("a.html", f"<html><body>{HTML}</body></html>"),
        ("a.csv", "Item,Price\r\nApple,1\r\nPear,2\r\n,\r\nKiwi,3\r\n"),
    ],
)
@pytest.mark.parametrize("dashes", ["", "|---|---|\n"])
def test_each_row_is_a_chunk_under_its_column_names(name, text, dashes):
    found = texts(text, name, keep_table_dashes=bool(dashes))
    assert found == [f"| Item | Price |\n{dashes}| {a} | {b} |" for a, b in ROWS]


def test_the_text_around_a_table_stays_apart_and_no_label_is_left_alone():
    first, *rows, last = texts(
        doc("Prices rose.", "## Fruit", "Table 1: Prices", PIPES, "The end.")
    )
    assert (first, last) == ("Prices rose.", "Fruit\n\nThe end.")
    assert [row.split("\n")[-1] for row in rows] == [f"| {a} | {b} |" for a, b in ROWS]
    assert all(row.startswith("Fruit") and "Table 1: Prices" in row for row in rows)
    assert ["Coast" in row and "Rain / April" in row for row in texts(RAIN)] == [True, True]


@pytest.mark.parametrize("name", ["a.md", "a.csv"])
def test_a_stream_gives_the_same_rows(name):
    draw = random.Random(7)
    rows = [(f"Part {n}", "x" * draw.randrange(1, 90)) for n in range(4000)]
    lines = [f"| {a} | {b} |" if name == "a.md" else f"{a},{b}" for a, b in rows]
    text = "\n".join(["| Item | Note |\n|---|---|" if name == "a.md" else "Item,Note", *lines])
    config = ChunkerConfig(chunk_per_row=True)
    chunker = StreamingChunker(config, StreamingConfig(buffer_size=5000))
    streamed = [c.text_for_embedding for c in chunker.chunk_stream(io.StringIO(text), name=name)]
    assert streamed == texts(text, name) == [f"| Item | Note |\n| {a} | {b} |" for a, b in rows]


def test_each_row_can_be_a_parent():
    families = chunk_parent_child(PIPES, parent_mode="passage", chunk_per_row=True)
    assert [family.to_dict() for family in families] == [
        {
            "parent_content": f"| Item | Price |\n|---|---|\n| {a} | {b} |",
            "child_contents": [f"| Item | Price |\n| {a} | {b} |"],
        }
        for a, b in ROWS
    ]


def test_a_row_is_a_child_with_its_caption_band_and_names():
    whole, *_, first, second = children(RAIN)
    assert whole.startswith("Weather > North > Spring\n")
    above, names = (
        f"Weather > North > Spring\n{CAPTION}\n\nCoast\n",
        "\nStation, Rain, March, April",
    )
    assert first == f"{above}Lighthouse on the north pier | 41 | 38{names}"
    assert second == f"{above}Harbour master's garden | 40 | 35{names}"


def test_a_row_drops_a_long_title_and_very_short_rows_go_together():
    table = "| Day | Rain |\n|---|---|\n" + "\n".join(f"| {n} | 0 |" for n in range(10, 90))
    whole, *rows = children(doc(f"# {EN[:90]}", "## Log", table))
    assert whole.startswith(EN[:80])
    assert len(rows) == 20
    assert rows[0] == "Log\n\n10 | 0\n11 | 0\n12 | 0\n13 | 0\nDay | Rain"


def test_the_rows_of_a_long_table_share_children():
    def count(rows):
        lines = (f"Part number {n:04},kept on the upper shelf" for n in range(rows))
        return len(children("\n".join(["Item,Place", *lines]), name="a.csv"))

    assert count(250) > 250 > 2 * count(500)


def test_a_row_keeps_each_value_under_its_column():
    rows = ["Basic plan for one person | | yes | $", "Premium plan for a team | yes | | €"]
    table = "| Plan | SSO | Log | Unit |\n|---|---|---|---|\n" + "".join(f"| {r} |\n" for r in rows)
    found = [text.replace("  ", " ") for text in children(table)[1:]]
    assert found == [f"{row}\nPlan | SSO | Log | Unit" for row in rows]


@pytest.mark.parametrize("limit", [90, 200])
def test_a_passage_over_the_token_limit_loses_no_word(limit):
    footer = '<tr><td colspan="2">Agreed to as of the first of May by both parties</td></tr>'
    caption = "<table><caption>Prices at the farm gate, before tax and carriage</caption>"
    html = HTML.replace("<table>", caption).replace("</tbody>", f"{CELLS * 3}{footer}</tbody>")
    for text in RAIN, html:
        found = children(text, max_tokens=limit)
        assert max(len(each.encode()) for each in found) <= limit
        words = re.findall(r"\w+", re.sub("<[^>]*>", " ", text))
        assert [word for word in words if word not in " ".join(found)] == []


def test_a_piece_has_the_first_and_the_last_title_and_no_page():
    text = doc("<!-- page 4 -->", "# Farm", "## Glasshouses and frames", "### Vents", EN, EN2, EN3)
    whole, *pieces = children(text)
    assert whole.startswith("Farm > Glasshouses and frames > Vents\nPage 4\n\n")
    assert pieces[1:] == [f"Farm > Vents\n\n{EN2}", f"Farm > Vents\n\n{EN3}"]


@pytest.mark.parametrize("joint", ["\n", ". "])
def test_a_long_caption_is_repeated_by_its_start_and_said_whole_once(joint):
    caption = f"{CAPTION}, in millimetres for each month{joint}{EN}\n{EN2}"
    first, *later = texts(doc(caption, PIPES))
    assert EN2 in first
    assert [text.split("\n")[0].rstrip(".") for text in later] == [caption.split(joint)[0]] * 2


def test_a_wide_table_keeps_its_header_where_it_is_to_render():
    names = [f"Mean rainfall in the month number {n}" for n in range(16)]
    rows = "\n".join(f"| {' | '.join([str(row)] * 16)} |" for row in range(40))
    text = f"| {' | '.join(names)} |\n|{'---|' * 16}\n{rows}"
    last = chunk_parent_child(text, parent_mode="passage")[-1].parent.text_for_embedding
    assert last.startswith(f"| {' | '.join(names)} |\n|---|")
