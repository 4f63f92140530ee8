"""The page's search box, in a real browser."""

import pytest

from tests.preview.pages import PHONE, SAMPLE, texts

expect = pytest.importorskip("playwright.sync_api").expect

# The source, and a phrase that matches all of it.
PHRASES = [
    ("Low\n   water", "low WATER"),
    ("Уровень\nВОДЫ ещё", "уровень воды еще"),
    ("潮位を\n記録", "潮位を記録"),
    ("ΟΔΟΣ Straße İzmir", "οδος STRASSE izmir"),
    ("the ﬁrst cafe\u0301s", "the first cafés"),
    ("a **bold** [link](https://x.example) &amp; more", "a bold link & more"),
    ("north     | 3.5", "north 3.5"),
    ("quoted\n> twice", "quoted twice"),
    ("it’s (a+b)* [c\\d", "it's (a+b)* [c\\d"),
    ("😀𠀀 end", "😀𠀀 END"),
]


def coloured(page):
    """The text of the current match, on each side."""
    return page.evaluate("""[...CSS.highlights.get("match")].map((found) => {
        const range = new Range();
        range.setStart(found.startContainer, found.startOffset);
        range.setEnd(found.endContainer, found.endOffset);
        return range.toString();
    })""")


def test_a_phrase_is_found_however_it_is_written(show):
    page = show("\r\n\r\n".join(f"😀 {source} ." for source, _ in PHRASES), "--compare")
    for source, phrase in PHRASES:
        page.locator("#query").fill(phrase)
        assert (texts(page, "#found"), coloured(page)) == (["1 of 1"], [source] * 2)
    page.locator("#query").fill("x.example")
    assert coloured(page) == ["x.example"] * 2
    for phrase, said in [("lowwater", "No matches"), (".*", "No matches"), (" ", "")]:
        page.locator("#query").fill(phrase)
        assert (texts(page, "#found"), coloured(page)) == ([said], [])


def test_enter_goes_through_the_matches_and_typing_fires_no_key(show):
    page = show(SAMPLE, "--strategy", "markdown_header")
    page.keyboard.press("/")
    page.keyboard.type("the battery")
    assert page.locator("html").get_attribute("data-theme") is None
    for key, place, title in [
        ("End", "1 of 2", "Power"),
        ("Enter", "2 of 2", "Faults"),
        ("Enter", "1 of 2", "Power"),
        ("Shift+Enter", "2 of 2", "Faults"),
    ]:
        page.keyboard.press(key)
        assert texts(page, "#found, #chunk-path") == [place, f"Tidewatch gauge › {title}"]
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    assert texts(page, "#chunk-title") == ["Chunk 0"]


def test_a_phrase_that_is_cut_names_both_chunks(show):
    page = show(SAMPLE, "--strategy", "markdown_header")
    page.locator("#query").fill("has slipped. Alarms each level")
    assert texts(page, "#found, #chunk-title") == ["1 of 1, in chunks 1 and 2", "Chunk 1"]


def test_a_match_deep_in_a_tall_chunk_is_brought_into_view(show):
    tall = "Ebb and flow.\n" * 250
    page = show(f"{tall}\n" * 30 + f"{tall}[The needle](https://far.example).\n\n{tall}", **PHONE)
    page.locator("#query").fill("needle")
    expect(page.locator("#source s", has_text="far")).to_be_in_viewport()


def test_every_sign_that_is_typed_must_be_there(show):
    code = "a || b\nx => y = z\ncat f | wc > out\np ≠ q"
    table = "| k | v |\n|---|---|\n| ebb | flow |"
    page = show(f"```\n{code}\n```\n\n{table}\n\n> Quoted, **m** &gt;= n.")
    for phrase in ["||", "=>", "a || b", "f | wc", "> out", "≠", "ebb | flow", "> Quoted"]:
        page.locator("#query").fill(phrase)
        assert (texts(page, "#found"), coloured(page)) == (["1 of 1"], [phrase])
    page.locator("#query").fill("m >= n")
    assert texts(page, "#found") == ["1 of 1"]
    for phrase in ["a | b", "y > z", "wc out", "p = q"]:
        page.locator("#query").fill(phrase)
        assert texts(page, "#found") == ["No matches"]
