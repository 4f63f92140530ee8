"""HTML keeps its words and values, in a page and in Markdown. A side box keeps its headings."""

import pytest

from seamcut import ChunkerConfig, MarkdownChunker, chunk_qa
from tests.unit.support import holder, sized

HALF = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
SQUARE = "<msup><mi>b</mi><mn>2</mn></msup>"
SUM = "<mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow>"
ROW = "<mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr>"
FILLER = "<p>" + "The lamps are checked on Friday. " * 8 + "</p>"
PROSE = " ".join(["The ropes are mended."] * 20)
BOTH = pytest.mark.parametrize("name", ["a.html", "a.md"])


def chunks_of(text, name="a.html", size=2000):
    config = ChunkerConfig(max_chunk_size=size, min_chunk_size=size // 8, overlap_size=0)
    return MarkdownChunker(config).chunk(text, name=name)


def seen(text, name="a.html"):
    return " ".join(" ".join(c.text_for_embedding for c in chunks_of(text, name)).split())


@BOTH
@pytest.mark.parametrize(
    ("formula", "line"),
    [
        (HALF, "1/2"),
        (f"<mn>2</mn>{HALF}", "2 1/2"),
        (f"{HALF}<mi>x</mi>", "(1/2)x"),
        (f"<mfrac>{SUM}{HALF}</mfrac>", "(a+1)/(1/2)"),
        (f"<msqrt>{SQUARE}<mo>&minus;</mo><mn>4</mn><mi>a</mi></msqrt>", "√(b^2−4a)"),
        ("\n <mroot>\n <mn> 8 </mn>\n <mn>3</mn></mroot>", "8^(1/3)"),
        ("<msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup><mn>3</mn>", "x_1^2 3"),
        ("<mi>sin</mi><mo>&#x2061;</mo><mi>y</mi>", "sin y"),
        (f"<mfenced open='[' close=']'><mtable>{ROW}{ROW}</mtable></mfenced>", "[1, 2; 1, 2]"),
        ("<mfrac linethickness='0'><mn>5</mn><mn>2</mn></mfrac>", "5¦2"),
        (f"<semantics>{SQUARE}<annotation>b^{{2}} *a* &lt;</annotation></semantics>", "b^2"),
    ],
)
def test_mathml_keeps_its_value(name, formula, line):
    assert seen(f"Take 3<math>{formula}</math> cups.", name) == f"Take 3 {line} cups."


@BOTH
@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("H<sub>2</sub>O, 101<sub>2</sub>, log<sub>2</sub>8", "H2O, 101_2, log_2 8"),
        ("2<sup>n+1</sup>, 10<sup>&minus;3</sup>/s", "2^(n+1), 10^−3/s"),
        ("5<sup><a href='#f'>1</a></sup>, 1<sup>1</sup>/<sub>2</sub>", "5^1, 1 1/2"),
        ("<div><button>1</button><button>2</button></div>", "1 2"),
        (
            f"A <span><math>{HALF}</math></span><span aria-hidden='true'><span>2</span>1</span> b",
            "A 1/2 b",
        ),
        ("<p>Name<input value='Ann &amp; Bo' placeholder='Who'></p>", "Name Ann & Bo"),
        ("<p>a <input type='Password' value='x'><input type='hidden' value='y'></p>", "a"),
        (
            "<p><input type='radio' value='1' checked>Yes<input type='radio' value='0'>No</p>",
            "[x] Yes No",
        ),
    ],
)
def test_a_value_is_neither_changed_nor_joined_to_another(name, source, line):
    assert seen(source, name) == line


@BOTH
@pytest.mark.parametrize(
    ("cell", "label"),
    [
        ("<span aria-hidden='true'>✓</span>", "✓"),
        ("<i class='fa fa-times'></i>", "✗"),
        ("<svg aria-label='Not included'><path d='M0'/></svg>", "Not included"),
        ("<svg><title>Yes</title></svg>", "Yes"),
        ("<span title='A tip'>5</span>", "5"),
    ],
)
def test_an_icon_in_a_cell_is_seen(name, cell, label):
    rows = f"<tr><th>Feature</th><th>Pro</th></tr><tr><td>Sync</td><td>{cell}</td></tr>"
    assert seen(f"<table>{rows}</table>", name).endswith(f"| Sync | {label} |")


def test_a_heading_keeps_its_values():
    words = f"10<sup>3</sup> at <del>$5</del> <math>{HALF}</math>"
    for text, name in (f"## {words}\n\nText", "a.md"), (f"<h2>{words}</h2>Text", "a.html"):
        assert chunks_of(text, name)[0].heading == "10^3 at ~~$5~~ 1/2"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("<select><option>S<option selected>XL</select>", "XL"),
        ("<select><option>S<option>XL</select>", "S"),
        ("<textarea>a <b> c</textarea>", "a <b> c"),
        ("<table><tr><td>a</td><td aria-label=No></td></tr></table>", "| a | No |"),
        ("<svg><title>Chart</title><text>10</text><text>20</text></svg>", "10 20"),
        ("<span>$19.99</span><span aria-hidden=true>$19.99</span>", "$19.99 $19.99"),
        ("<i class=material-icons aria-hidden=true>home</i>Start", "Start"),
        ("<span style='text-decoration: line-through'>5</span>4", "~~5~~4"),
        ("<ol start=-1><li>a<li>b</ol>", "-1. a 0. b"),
        ("<pre><input type=checkbox checked>run()</pre>", "run()"),
        ("<div class=navbar><!-- <div> --><a href=/>Home</a></div>Text</div>", "Text"),
        ("<div class=toc><script>'<div>'</script><a href=/>Home</a></div>Text</div>", "Text"),
        ("<p class=breadcrumb>You are in: <a href=/>Home</a> &gt; Pumps</p>Text", "Text"),
        ("<div id=navigation>Go by <a href=/>the pole star</a>.</div>", "Go by the pole star."),
        ("<ul id=toc><li>Oar<li>Log<li>Sail<li><a href=/>Map</a></ul>", "- Oar - Log - Sail - Map"),
        ("<div class=navbar><a href=/>Home page</a> 555 0100</div>", "Home page 555 0100"),
        ("<p><a class=headerlink href=#a>Install</a></p>", "Install"),
        ("<p>Install<a aria-hidden=true href=#a><span>#</span></a></p>", "Install"),
        pytest.param(f"<nav>{PROSE}</nav>", PROSE, id="prose in nav"),
        pytest.param(f"<noscript>{PROSE}</noscript> Wait", f"{PROSE} Wait", id="all in noscript"),
        ("<template><h1>Row</h1></template><noscript><h1>Scripts</h1></noscript>Text", "Text"),
        # Python's releases read each of these in more than one way.
        ("a <!--> b <!-- -- > c --!> d <![if x]> e <![?]> f <!-- g", "a b d e f"),
        ("<script>a</script x>b <iframe><b>x</iframe><![CDATA[ c < d ]]>", "b c < d"),
        ('<p>a <b title="x>b</b> <i>c</i> <d', "a b c <d"),
        pytest.param(f"<p title='&#{'1' * 5000};'>a", "a", id="a huge entity"),
    ],
)
def test_what_a_page_shows(source, line):
    assert seen(source) == line


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize(
    "box", ["<aside>{}</aside>", "<dialog>{}</dialog>", "<div role=complementary>{}</div>"]
)
def test_a_section_goes_on_after_a_side_box(box, level):
    aside = box.format(f"<h{level}>Soups</h{level}><p>Leek.</p>{FILLER}")
    page = f"<h1>Floods</h1><h2>Dykes</h2>{FILLER}{aside * 2}<p>It broke.</p>{FILLER}"
    chunks = chunks_of(f"{page}{aside}<h3>Repairs</h3>{FILLER}", size=300)
    assert [chunk.heading for chunk in chunks if "Leek" in chunk.content] == ["Soups"] * 3
    assert holder(chunks, "It broke").text_for_embedding.startswith("Floods > Dykes\n\nIt broke")
    assert holder(chunks, "Repairs").metadata["section_path"] == ["Floods", "Dykes", "Repairs"]


def test_a_side_box_above_every_heading_heads_only_itself():
    chunks = chunks_of(f"<aside><h2>Soups</h2>{FILLER}</aside><p>It broke.</p>{FILLER}", size=300)
    assert holder(chunks, "It broke").text_for_embedding.startswith("It broke")


def test_a_short_side_box_shares_no_chunk_with_the_text_after_it():
    chunks = chunks_of("<h1>Floods</h1>Rain.<aside><h2>Soups</h2>Leek.</aside>It broke.")
    assert chunks[-1].text_for_embedding == "Floods\n\nIt broke."


def test_a_side_box_in_markdown_opens_no_section():
    text = f"# Floods\n\n<aside>\n<h2>Soups</h2>\n</aside>\n\n{FILLER * 2}"
    chunks = chunks_of(text, "a.md", 300)
    assert chunks[-1].metadata["section_path"] == ["Floods"]


def test_an_answer_goes_on_after_a_side_box():
    page = "<h2>Is it dry?</h2><p>Yes.</p><aside><h3>Tip</h3>Look.</aside><p>Mostly.</p>"
    [pair] = chunk_qa(page, name="a.html")
    assert pair.answer == "Yes.\n\nTip\n\nLook.\n\nMostly."


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        *((opener, "") for opener in ("<a ", "<!--", "</", "<a x='>' ", "<![CDATA[>", "<title>")),
        *((f"<{name}>a", f"</{name}>") for name in ("sup", "select", "noscript", "math", "aside")),
        ("<div class=toc><a href=#>a</a>", ".</div>"),
    ],
)
def test_thousands_of_open_elements_are_cut_whole(opener, closer):
    text = f"<p>The end{opener * 8000}{closer * 8000}"
    chunks = chunks_of(text)
    assert "".join("".join(chunk.content for chunk in chunks).split()) == "".join(text.split())
    assert chunks[0].text_for_embedding.startswith("The end")


@pytest.mark.parametrize(("around", "path"), [("div", ""), ("article", "/Mill/Wheel")])
def test_a_footer_after_the_sections_of_a_page_is_under_none_of_them(around, path):
    text = (
        f"<{around}><h1>Mill</h1><section><h2>Wheel</h2><p>{'It turns. ' * 15}</p></section>"
        f"<footer><p>{'Write to us. ' * 12}</p></footer></{around}>"
    )
    chunks = MarkdownChunker(sized(200)).chunk(text, name="a.html")
    assert [chunk.metadata["header_path"] for chunk in chunks] == ["/Mill/Wheel", path]
