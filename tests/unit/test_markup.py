"""Markup leaves the embedding text, and what only looks like it stays."""

import pytest

from seamcut import ChunkerConfig, MarkdownChunker, chunk_markdown, chunk_parent_child, chunk_qa
from seamcut.shapes.strings import cut_strings
from tests.property import checks
from tests.property.cases import Case
from tests.unit.support import EN, EN2, cut, doc, holder, sized

LINKS = (
    'See [the *map*](https://a.test/map "Map"), ![a tern](tern.png) and [tides].\n\n'
    'Or <a href="/fares">fares</a> <img src="boat.png" alt="A boat">\n\n[tides]: /tides.md'
)
LINKS_KEPT = LINKS.replace("*", "")
LINKS_SEEN = "See the map, a tern and tides.\n\nOr fares A boat"


def seen(text, **settings):
    [chunk] = cut(text, 5000, **settings)
    return chunk.text_for_embedding


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LINKS, LINKS_SEEN),
        ("[![Build](b.svg)](https://a.test/ci) passes", "Build passes"),
        ("[Mull](https://a.test/Mull_(isle)) and [a\nb](<my file.md>)", "Mull and a\nb"),
        ("[`a]`](#a), [see \\[1\\]](notes.md)", "`a]`, see [1]"),
        (
            "[One][1] and [Two][], not [x][y].\n\n[1]: /a\n  [two]: b.md 'B'",
            "One and Two, not [x][y].",
        ),
        ("**Bold**, *light*, _low_, __Low Bold__, ***both***", "Bold, light, low, Low Bold, both"),
        ("**a *b* c**, *a **b** c*, **`a*b`**, _snake_case_", "a b c, a b c, `a*b`, snake_case"),
        ("称为**注意力**机制，**注意：**不要", "称为注意力机制，注意：不要"),
        (r"50 \(per Region\)\. my\_file \*not light\*", "50 (per Region). my_file *not light*"),
        (
            "Fish &amp; chips&nbsp;&#8364;4 &#x41;&#7; &notit; &amp;lt;",
            "Fish & chips €4 A &notit; &lt;",
        ),
        (r"\(see **[A](a_b.md)**\. Or\) \(x=0\.5\)", "(see A. Or) (x=0.5)"),
        ("10<sup>3</sup> H<sub>2</sub>O <del>9</del> a<br>b", "10^3 H2O ~~9~~ a\nb"),
        ('Use <code class="x">*a* &lt;b&gt;</code>.', "Use *a* <b>."),
        ('<div class="a">\n  <p>One</p><p>Two</p>\n</div>', "One\n\nTwo"),
        ("<style>\np { color: red }\n\n</style>\n\nText\n\n<script>a < b</script>", "Text"),
        (
            '<Tabs>\n<TabItem value="w" label="Windows">\n\nRun.\n\n</TabItem>\n</Tabs>',
            "Windows\n\nRun.",
        ),
        ("<Warning>Hot.</Warning>", "Warning: Hot."),
        ("---\nslug: a\n---\nimport A from './a';\nimport {\n B,\n} from 'b'\n\nText", "Text"),
        ("Text\n\nimport Tabs from '@theme/Tabs';\n\nMore", "Text\n\nMore"),
        ("| a   | **b** |\n|:--|--:|\n| c<br>d | `e  f` \\| |", "| a | b |\n| c d | `e  f` \\| |"),
        ("| *a | b* |\n|-|-|\n| [c | d](e.md) |", "| *a | b* |\n| [c | d](e.md) |"),
        (
            "Text\n\n> ## Quoted ##\n\nUnder\n=====\n\n== Wiki ==\n\nEnd",
            "Text\n\n> Quoted\n\nUnder\n\nWiki\n\nEnd",
        ),
    ],
)
def test_markup_goes(text, expected):
    assert seen(text, infer_headings=False, min_chunk_size=500) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4, 2**3 and 4**5, a * b * c, 长*宽*高, *args and **kwargs",
        "*.md or *.txt, /usr/*/bin/*",
        "snake_case_name, __init__, _one and _two, x_{i} + y_{j}, https://a.test/_b_/c",
        "List<String>, a < b and c > d, a<b and c>d",
        "The <title> of a page, <name>, </p>, <a href=x>",
        "<Directory /var/www>\nOptions None\n</Directory>",
        "Write to Ann <ann@a.test> or see <https://a.test>. AT&T, a&b;",
        r"C:\Users\_old\*.txt, D:\.config, \\server\share, logs\*.txt, .\.venv\Scripts",
        r"Match (.+)\.tar\.gz or \.txt$ with s/a\.b//, echo \$HOME",
        r"find \( -name \* \) -exec {} \;",
        r"$a_1 * b_2 * c\_d$, $$x *y* \{z\}$$, \(a^2 \_ b\), \[ \frac{a}{b} \]",
        "matrix[i][j], [1], [Smith](2020), handlers[i](request.body), - [x] done, ~~9~~",
        "[Note]: Important\n\n[^1]: notes.md\n\nIn a paragraph\n[a]: b.md",
        "[Ann]: tea/coffee:)\n\n[Bob]: (either/or\n\n[Cy]: <3/4",
        "`*a* [b](c.md) <b>d</b> \\. &amp;`, ``a ` *b*``, ```_c_``` and `wrapped\nover *lines*`",
        "A stray ` tick\n- then `*code*`",
        "```\n**a** [b](c.md)\n\n\n\n<b>d</b>\n```",
        "$$\na *b* \\{c\\}\n$$",
        "*a\n\nb* and [c\n- d](e.md)",
        "Start with\n\nimport React from 'react';",
        "<script> tags are loaded first.\n\nEnd each with </script>",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert seen(text, infer_headings=False) == text


@pytest.mark.parametrize("address", ["/Tide_(sea)", "/a_(b_(c))", r"/a\)", "</a)>"])
def test_a_definition_may_have_brackets_in_its_address(address):
    assert seen(f"See [tides].\n\n[tides]: {address}") == "See tides."


def test_a_program_has_no_markup():
    [chunk] = MarkdownChunker().chunk("x = a *b* c  # [d](e.md)", name="a.py")
    assert chunk.text_for_embedding == chunk.content


def test_merged_cells_of_an_html_table_leave_the_others_under_their_columns():
    table = (
        '<table>\n <tr><th rowspan="2">Boat</th><th colspan=2>Fare</th></tr>\n'
        " <tr>\n  <td>Adult</td>\n  <td>Child<br>or dog</td>\n </tr>\n"
        "<tr><td><b>Tern</b><td>4<td>2</table>"
    )
    assert seen(table) == "| Boat | Fare | |\n| | Adult | Child or dog |\n| Tern| 4| 2|"


def test_targets_are_kept_for_what_an_llm_reads_and_not_for_children():
    assert seen(LINKS, keep_link_targets=True) == LINKS_KEPT
    assert [pair.answer for pair in chunk_qa(f"## Where?\n\n{LINKS}")] == [LINKS_KEPT]
    for mode in ("paragraph", "full-doc"):
        [family] = chunk_parent_child(LINKS, parent_mode=mode)
        assert family.to_dict() == {"parent_content": LINKS_KEPT, "child_contents": [LINKS_SEEN]}


def test_markup_that_a_cut_parts_goes_from_both_chunks():
    chunks = cut(f"**{EN}** [{EN2}](https://a.test/{'x' * 300})", 60, hard_limit=True)
    assert " ".join(c.text_for_embedding for c in chunks).split() == f"{EN} {EN2}".split()


def test_a_label_counts_if_it_is_defined_early_or_near_and_so_in_a_stream_too():
    filler = doc(*[EN] * 900)
    uses = "See [early], [near] and [far]."
    text = doc("[early]: /a", filler, uses, "[near]: /b", filler, "[far]: /c")
    assert "See early, near and [far]." in holder(cut(text, 1000), uses).text_for_embedding
    checks.stream_equals_batch(Case(text, {"max_chunk_size": 1000}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# A\n\n## B {#b}\n\nText.", "A > B\n\nText."),
        ("A\n===\n\n## **B** and `c`\nText.", "A > B and c\n\nText."),
        ("---\ntitle: A\n---\n\n## B\n\nText.", "A > B\n\nText."),
        ("# A\n\n## B", "A\n\nB"),
        ("Hello.\n\n# A\n\nText.", "Hello.\n\nA\n\nText."),
        ("# A\n\n## B\n\nOne.\n\n## C\n\nTwo.", "A\n\nB\n\nOne.\n\nC\n\nTwo."),
        ("# A\n\n## Empty\n\n## C\n\nTwo.", "A\n\nEmpty\n\nC\n\nTwo."),
    ],
)
def test_a_heading_is_said_once(text, expected):
    assert seen(text) == expected


@pytest.mark.parametrize(("rows", "times"), [(5, 1), (100, 2)])
def test_only_a_long_table_has_its_headings_above_it_as_well(rows, times):
    text = "# Ferries\n\n## Fares\n\n| Boat | Fare |\n|-|-|\n" + "| Tern | 4 |\n" * rows
    assert seen(text).startswith("Ferries > Fares\n\n")
    assert seen(text).count("Ferries") == seen(text).count("Fares") == times


def test_a_heading_that_keeps_its_target_stays_in_the_body():
    text = "# A\n\n## [B](b.md)\n\nText."
    assert seen(text, keep_link_targets=True) == "A\n\n[B](b.md)\n\nText."


def test_the_end_of_one_section_is_not_the_label_of_the_next():
    text = doc("# Garden", "## Beds", EN, "Rake.", "## Sow", "Early.")
    size = text.index("Rake")
    last = cut(text, size, strategy_override="fixed_size")[-1]
    assert last.text_for_embedding == "Garden\n\nBeds\nRake.\n\nSow\n\nEarly."


def test_a_heading_with_no_room_in_the_breadcrumb_stays_in_the_body():
    title = "Vents of the north house"
    config = ChunkerConfig(max_tokens=8, tokenizer=lambda text: len(text.split()))
    [chunk] = chunk_markdown(f"# {title}\n\nOpen them.", config)
    assert chunk.text_for_embedding == f"{title}\n\nOpen them."


def test_an_overlap_does_not_come_under_the_next_heading():
    text = doc("# Garden", "## Beds", EN, "## Sow", EN2)
    last = cut_strings(text, sized(250, overlap_size=20))[-1].text
    assert last == f"Garden\n\ndry before night.\nSow\n\n{EN2}"


@pytest.mark.parametrize("before", ["", "<div>\n", "| a |\n|-|\n", "# "])
@pytest.mark.parametrize(
    "unit",
    [
        *(
            "[",
            "[a](",
            "[a][",
            "![[a]",
            "[a]: ",
            "[a]: /b\n",
            "[a]:/(b)",
            "*a ",
            "**a *",
            " _a",
            "_a_b",
            "`a ``",
        ),
        *("\\(", "\\.", "$a", "$$", "<a b=", '<a b="', "<b>", "</b>", "<code>", "<script>", "<!--"),
        *("<td rowspan=99>", "&a", "[*_", "{#a", " "),
    ],
)
def test_a_long_run_of_open_markup_is_cut_whole(before, unit):
    assert cut(f"{before}{unit * (40_000 // len(unit))}.", 1000)[-1].content.endswith(".")


@pytest.mark.parametrize(
    "settings", [{}, {"keep_link_targets": True}, {"max_tokens": 300}], ids=str
)
def test_a_stream_hides_the_same_markup(settings):
    row = '<tr><td rowspan="2">Tern</td><td>4 &amp; 5</td></tr>\n<tr><td>6</td></tr>\n'
    part = doc("## *Fares*", LINKS, f"A stray ` and **{EN}**", f"<table>{row * 9}</table>", EN2)
    checks.stream_equals_batch(Case(doc(*[part] * 220), {"max_chunk_size": 500, **settings}))
