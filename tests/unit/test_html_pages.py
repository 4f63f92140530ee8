"""An HTML page is embedded as a reader sees it, and sized by that."""

import pytest

from seamcut import chunk_parent_child, chunk_qa
from seamcut.shapes.strings import cut_strings
from tests.property import checks
from tests.property.cases import Case
from tests.unit.support import holder

SCRIPT = f"<script>{'if (a < b) write(`<p>`);' * 100}</script>"
DAYS = "".join(f'<a href="/wiki/{"x" * 80}">Check</a> it on day {n}. ' for n in range(40))
PAGE = (
    f"<!doctype html><html><head><title>Pumps &amp; pipes</title>{SCRIPT}</head><body>"
    f"<h2>Cleaning</h2><p>{DAYS}</p>{SCRIPT}<h2>Storage</h2><h3>In <i>winter</i></h3><p>{DAYS}"
    f"Drain it.</p>{SCRIPT}</body></html>"
)


def case(text, size=300, **settings):
    sizes = {"max_chunk_size": size, "min_chunk_size": size // 8, "overlap_size": 0}
    return Case(text, sizes | settings, "page.html")


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("<P CLASS='a>b'>One\n   two<p>Th<b>ree</b> <i>four</i>", "One two\n\nThree four"),
        ("<p>a &lt; b&nbsp;&#233; AT&T 1 < 2 *x* [y](/z)</p>", "a < b é AT&T 1 < 2 *x* [y](/z)"),
        ("a<br>b<br><br>c<!-- <p>d --><style>p{}</style>", "a\nb\n\nc"),
        ("<ol start=3><li>a<ul><li><p>b</ul><li></li><li>c</ol>", "3. a\n  - b\n5. c"),
        ("<pre>\nif a:\n    <b>b</b> &amp; c</pre>d", "if a:\n    b & c\n\nd"),
        ("<nav><nav>a</nav>b</nav><div role=navigation>c</div><p class='x toc'></p>e", "e"),
        ("<div class=navbar><main>Kept</main></div><nav>Left open", "Kept\n\nLeft open"),
        ("<span hidden>a</span><div hidden>An answer</div>", "An answer"),
        ("<a title='A hidden cost'>a</a> <a title='On display: none' href=b>b</a>", "a b"),
        ("<i hidden>a</i><span style='top: 0; display:none'>b</span>c", "c"),
        ("<section id=navigation>a</section><div class=section id=toc>b</div>", "a\n\nb"),
        ("<p id=toc><a href=a>a</a></p><p role='menu list'>a</p><p title='x role=search'>b", "b"),
        ("<p>a&nbspword, re&shyturn", "a word, return"),
        ("<ol><li>a<li value=5>b<li>c</ol>", "1. a\n5. b\n6. c"),
        ("<ol type=a><li>a</ol><ol reversed><li>b</ol>", "- a\n\n- b"),
        ("<img src=a alt='A cat'>10<sup>3</sup> <del>$5</del>", "A cat 10^3 ~~$5~~"),
        (
            "<table><tr><th>A<th>B<tr><td><td><p>1<p>2<tr><td>3<td></table>",
            "| A | B\n| | 1 2\n| 3 |",
        ),
        ("<table role=presentation><tr><td>a</td><td>b</td></tr></table>", "a\nb"),
    ],
)
def test_what_is_seen(source, seen):
    assert [chunk.text_for_embedding for chunk in case(source).chunks] == [seen]


def test_a_minified_page_is_cut_at_its_headings_and_sentences():
    chunks = case(PAGE).chunks
    assert "".join(chunk.content for chunk in chunks).replace(" ", "") == PAGE.replace(" ", "")
    assert holder(chunks, "Storage").content.startswith("<h2>Storage")
    assert chunks[-1].text_for_embedding.startswith("Pumps & pipes > Storage > In winter\n\n")
    for chunk in chunks:
        body = chunk.text_for_embedding.partition("\n\n")[2]
        assert 35 < len(body) <= 300 and body.startswith("Check") and body.endswith(".")
        assert chunk.metadata["oversize_reason"] == "hidden_markup"


def test_a_title_keeps_its_marks_and_loses_its_anchor():
    (chunk,) = case("<h1>__init__ of List&lt;b&gt; <a href='#x'>¶</a></h1>Text").chunks
    assert chunk.heading == "__init__ of List<b>"


@pytest.mark.parametrize("row", ["<tr><td>{}</td><td>{}</td></tr>\n", "<tr><td>{}<td>{}"])
def test_the_pieces_of_a_table_repeat_its_header(row):
    rows = row.format("Boat", "Berth") + "".join(row.format(f"Tern {n}", n) for n in range(60))
    chunks = case(f"<table>{rows}</table>", max_block_size=300).chunks
    assert len(chunks) > 2
    for chunk in chunks:
        assert chunk.metadata["content_type"] == "table" and "Berth" in chunk.text_for_embedding
    assert all(chunk.content.startswith("<tr>") for chunk in chunks[1:])


@pytest.mark.parametrize("closer", ["", "</td>"])
def test_the_cells_of_a_wide_table_follow_their_columns_names(closer):
    rows = [[f"The column that is number {n}" for n in range(24)]]
    rows += [[f"<b>r{row}c{n}</b>" * (n % 3 == 1) for n in range(24)] for row in range(30)]
    lines = ("".join(f"<td>{cell}{closer}" for cell in row) for row in rows)
    page = "".join(f"<tr>{line}{closer and '</tr>'}" for line in lines)
    piece = holder(case(f"<table>{page}</table>", 900, max_block_size=900).chunks, "r20c4")
    assert "number 1: r20c1\nThe column that is number 4: r20c4\n" in piece.text_for_embedding


def test_a_table_with_text_between_its_cells_is_cut_as_prose():
    (chunk,) = case("<table><tr><td>a</td>stray<td>b</td></tr></table>").chunks
    assert (chunk.metadata["content_type"], chunk.text_for_embedding) == ("text", "| a stray | b |")


def test_a_listing_stays_whole():
    (chunk,) = case(f"<pre>{'run(1);<br>' * 90}</pre>").chunks
    assert chunk.metadata["oversize_reason"] == "code_block_integrity"


def test_a_hard_limit_counts_markup_unless_it_is_told_not_to():
    assert max(chunk.size for chunk in case(PAGE, hard_limit=True).chunks) <= 300
    relaxed = case(PAGE, hard_limit=True, limit_counts_markup=False)
    assert [c.content for c in relaxed.chunks] == [c.content for c in case(PAGE).chunks]
    for passage in cut_strings(PAGE, relaxed.config, include_context=False, name="page.html"):
        assert 0 < len(passage.text) <= 300 and "<" not in passage.text
    families = chunk_parent_child(PAGE, name="page.html", limit_counts_markup=False)
    assert [family.parent.heading for family in families] == ["Cleaning", "In winter"]


def test_a_token_limit_is_filled_with_what_is_seen():
    sizes = [len(chunk.text_for_embedding) for chunk in case(PAGE, max_tokens=200).chunks]
    assert min(sizes) > 60 and max(sizes) <= 200


def test_a_page_gives_its_questions_and_answers():
    table = "<table><tr><th>Question<th>Answer<tr><td>Why?<td>To <b>dry</b> it.</table>"
    page = f"<h2>Is there a trial?</h2>{SCRIPT}<p>For a month.</p>{table}"
    pairs = [pair[:2] for pair in chunk_qa(page, name="faq.html", max_block_size=200)]
    assert pairs == [("Is there a trial?", "For a month."), ("Why?", "To dry it.")]


def test_a_text_with_no_tag_is_no_page(caplog):
    assert case("a\n\nb &amp; c").chunks[0].text_for_embedding == "a\n\nb &amp; c"
    assert "not valid HTML" in caplog.text


def test_deep_nesting_raises_nothing():
    checks.nothing_is_lost_or_repeated(case("<div><ul><li><table><td>a" * 3000))


def test_a_stream_gives_the_same_chunks():
    checks.stream_equals_batch(case(PAGE * 12))
