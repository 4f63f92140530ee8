import pytest

from seamcut import (
    ContentAnalysis,
    FencedBlock,
    Header,
    LatexBlock,
    ListItem,
    TableBlock,
    analyze_markdown,
)

TABLE = "| Crop | `a\\|b` |\n|---|---|\n| Leek | 9 |\n| Kale | 12 |"
TEXT = f"""Draft.

# Garden

- [x] Sow
- [ ] Weed
  1. North

Полив
-----

~~~~python title="vent"
# no heading
- no item
~~~~

{TABLE}

$$
h = s
$$

\\begin{{align*}}
a &= b
\\end{{align*}}

1) Rest

```
open"""


@pytest.fixture(params=["\n", "\r\n"])
def found(request):
    return analyze_markdown(TEXT.replace("\n", request.param))


def test_counts(found):
    assert (found.total_chars, found.total_lines) == (len(TEXT), 33)
    assert (found.header_count, found.code_block_count, found.table_count) == (2, 2, 1)
    assert (found.list_count, found.list_item_count, found.latex_block_count) == (2, 4, 2)
    assert (found.max_header_depth, found.max_list_depth) == (2, 1)
    assert (found.has_preamble, found.preamble_end_line) == (True, 2)
    assert found.has_checkbox_lists


def test_ratios(found):
    assert found.code_ratio == pytest.approx(26 / len(TEXT))
    assert found.latex_ratio == pytest.approx(45 / len(TEXT))
    assert found.list_ratio == pytest.approx(16 / len(TEXT))


def test_headers(found):
    assert found.headers == [Header(1, "Garden", 3, 8), Header(2, "Полив", 9, TEXT.index("Полив"))]


def test_fences(found):
    assert found.code_blocks == [
        FencedBlock("python", "# no heading\n- no item", 12, 15, "~", 4, True),
        FencedBlock(None, "open", 32, 33, "`", 3, False),
    ]


def test_tables_and_formulas(found):
    assert found.tables == [TableBlock(TABLE, 17, 20, 2, 2)]
    assert found.latex_blocks == [
        LatexBlock("$$\nh = s\n$$", "display", 22, 24, None),
        LatexBlock("\\begin{align*}\na &= b\n\\end{align*}", "environment", 26, 28, "align"),
    ]


def test_lists(found):
    tasks, steps = found.list_blocks
    assert tasks.items == [
        ListItem("Sow", "-", 0, 5, "checkbox", True),
        ListItem("Weed", "-", 0, 6, "checkbox", False),
        ListItem("North", "1.", 1, 7, "numbered", None),
    ]
    assert (tasks.start_line, tasks.end_line, tasks.max_depth) == (5, 7, 1)
    assert (steps.start_line, steps.list_type) == (30, "numbered")


def test_an_html_table():
    row = "<tr><td>a</td><td>b</td><td>c</td></tr>"
    (table,) = analyze_markdown(f"<table>{row.replace('td', 'th')}{row * 2}</table>").tables
    assert (table.column_count, table.row_count) == (3, 2)


def test_a_fence_in_a_container_is_found_without_its_prefix():
    (fence,) = analyze_markdown("> ```sh\n> vent open\n> ```").code_blocks
    assert (fence.language, fence.content) == ("sh", "vent open")


def test_prose():
    found = analyze_markdown("Sow early. Weed.")
    assert found.avg_sentence_length == 6.5
    assert not (found.has_preamble or found.has_checkbox_lists or found.code_ratio)


def test_empty_text():
    assert analyze_markdown("") == ContentAnalysis()
