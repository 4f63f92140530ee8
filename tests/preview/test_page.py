"""The page, in a real browser."""

import pytest

from seamcut import ChunkerConfig, chunk_markdown
from seamcut.config import config_from_settings
from tests.cli.running import TABLE
from tests.preview.pages import PHONE, SAMPLE, texts

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = """# <img src=x onerror="window.ran=1"> $name ${style}

<script>window.ran=1</script></textarea></script></style></title><!--<script>

## `</p></div><svg onload=window.ran=1>`

" onmouseover="window.ran=1" <a href="javascript:window.ran=1">&amp;lt;</a> \u2028

&quot; onmouseover=&quot;window.ran=1 &quot;&gt;&lt;svg onload=window.ran=1&gt;
"""


def test_a_click_selects_the_right_chunk_after_astral_characters(show):
    text = SAMPLE.replace("gauge", "😀𠀀" * 3).replace("\n", "\r\n")
    chunks = chunk_markdown(text, config_from_settings({"max_chunk_size": 400}))
    page = show(text, "--max-chunk-size", 400)
    assert [piece.strip() for piece in texts(page, "[data-chunk]")] == [c.content for c in chunks]
    page.locator("[data-chunk='2']").click()
    assert texts(page, "#chunk-title") == ["Chunk 2"]
    assert texts(page, "#chunk-path") == [" › ".join(chunks[2].metadata["section_path"])]
    assert texts(page, "#chunk-embedded") == [chunks[2].text_for_embedding]
    assert f"{chunks[2].size} of 400 characters" in texts(page, "dd")


def test_the_keyboard_reaches_chunks_warnings_and_the_outline(show):
    page = show(SAMPLE.replace("## Power", f"{TABLE}\n## Power"), "--max-chunk-size", 400)
    last = page.locator("[data-chunk]").count() - 1
    for key, index in [("ArrowDown", 1), ("j", 2), ("k", 1), ("End", last), ("Home", 0)]:
        page.keyboard.press(key)
        assert texts(page, "#chunk-title") == [f"Chunk {index}"]
        expect(page.locator("p[aria-current]")).to_be_in_viewport()
    page.keyboard.press("w")
    expect(page.locator("#chunk-warning")).to_contain_text("a table stays whole")
    expect(page.locator("p[aria-current]")).to_contain_text("| gate")
    page.locator("#outline [tabindex='0']").focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator("p[aria-current]")).to_contain_text("## Power")
    page.locator(".histogram .over").press("Enter")
    expect(page.locator("p[aria-current]")).to_contain_text("| gate")


def test_comparing_with_v2_marks_what_it_drops(show):
    page = show(SAMPLE, "--max-chunk-size", 400, "--hard-limit", "--compare", "v2")
    for side in (1, 2):
        assert "".join(texts(page, f".cell:nth-child({side})")) == SAMPLE
    assert texts(page, ".cell:first-child .dropped") == []
    lost = "".join(texts(page, ".dropped"))
    kept = "".join(c.content for c in chunk_markdown(SAMPLE, ChunkerConfig(400, engine="v2")))
    assert "Tidewatch logs" in lost
    assert sorted((lost + " " + kept).replace("\n", "").replace(" ", "")) == sorted(
        "".join(SAMPLE.split())
    )
    page.keyboard.press("d")
    assert texts(page, "#chunk-title") == ["Dropped text 1 of 5"]
    page.keyboard.press("ArrowLeft")
    assert texts(page, "#chunk-title") == ["Chunk 0"]


def test_comparing_with_other_settings(show, tmp_path):
    (config := tmp_path / "small.yaml").write_text("max_chunk_size: 150")
    count = len(chunk_markdown(SAMPLE, config_from_settings({"max_chunk_size": 150})))
    for other in (config, "max_chunk_size=150"):
        page = show(SAMPLE, "--compare", other)
        assert page.locator(".cell:nth-child(2) [data-cut]").count() == count
        page.locator(".cell:nth-child(2) [data-cut]").last.click()
        assert texts(page, "#chunk-title") == [f"Chunk {count - 1}"]


def test_a_document_that_v2_fails_on_is_still_shown(show):
    page = show(f"- {'long ' * 99}\n" * 6, "--max-chunk-size", 300, "--compare")
    (summary,) = texts(page, ".summary:last-child")
    assert "fails on this document" in summary
    assert "Invalid oversize_reason" in summary
    assert "no warnings" not in summary
    assert "dropped" not in summary
    page.keyboard.press("ArrowRight")
    assert "Native engine" in texts(page, "dd")


def test_markup_stays_text_even_without_the_content_policy(show, tmp_path):
    name = "<img src=x onerror=window.ran=1>.md"
    flags = "--max-chunk-size", 60, "--title", "</script><img src=x>", "--compare"
    page = show(MARKUP, *flags, name=name, bypass_csp=True)
    page.locator("#query").fill("<svg onload=")
    for piece in page.locator("[data-cut]").all():
        piece.click()
    assert page.evaluate("window.ran") is None
    assert page.locator("img, svg, a, [onmouseover]").count() == 0
    assert "".join(texts(page, ".cell:first-child")) == MARKUP
    assert name in page.title()
    source = (tmp_path / "page.html").read_text("utf-8")
    assert not any(
        tag in source for tag in ("<img", "<svg", "</textarea", "<!--", "<script>window")
    )


def test_control_characters_are_shown(show):
    assert texts(show("a\0b\x1b[0m\u202ec"), "#source") == ["a␀b␛[0m\ufffdc"]


@pytest.mark.parametrize("text", ["", " \n"])
def test_an_empty_document(show, text):
    page = show(text, "--compare")
    for key in ("ArrowDown", "ArrowRight", "w", "d"):
        page.keyboard.press(key)
    assert texts(page, "#chunk-title") == ["No chunks"]


def test_the_theme_follows_the_system_and_a_key(show):
    page = show(SAMPLE, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
    page.keyboard.press("t")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_of_5000_chunks_only_those_near_the_screen_are_laid_out(show):
    text = "".join(f"# Part {n}\n\n{'Some words. ' * 9}\n\n" for n in range(5000))
    page = show(text, "--strategy", "markdown_header")
    page.keyboard.press("End")
    assert texts(page, "#chunk-path") == ["Part 4999"]
    expect(page.locator("p[aria-current]")).to_be_in_viewport()
    drawn = "all => all.filter(p => p.checkVisibility({contentVisibilityAuto: true})).length"
    assert page.locator("[data-chunk]").evaluate_all(drawn) < 500


def test_a_chunk_marks_its_counterpart_and_a_change_of_sides_comes_back(show):
    text = "".join(f"Note {n}. {'The tide turns. ' * 20}\n\n" for n in range(30))
    page = show(text, "--max-chunk-size", 500, "--compare", "max_chunk_size=1500")
    page.locator(".cell:first-child [data-chunk='10']").click()
    beside = texts(page, ".cell:last-child [data-counterpart]")
    assert "Note 10." in "".join(beside)
    page.keyboard.press("ArrowRight")
    assert texts(page, "p[aria-current]") == beside
    assert "".join(texts(page, ".cell:first-child [data-counterpart]")) == "".join(beside)
    page.keyboard.press("ArrowLeft")
    assert texts(page, "#chunk-title") == ["Chunk 10"]


def test_dropped_text_is_counted_as_sizes_are(show):
    lost = "# Title\nAll of this is lost."
    text = f"{lost}\n\nSteps:\n- mix the flour and the water well".replace("\n", "\r\n")
    page = show(text, "--engine", "v2", "--strategy", "list_aware")
    assert texts(page, ".lost") == [f"{len(lost)} characters dropped"]


def test_a_slash_in_a_title_makes_no_level_on_the_v2_side(show):
    body = "Jobs run at night. " * 9
    text = f"Foreword.\n\n# Guide\n\n{body}\n\n## CI/CD\n\n{body}"
    flags = "--strategy", "structural", "--min-chunk-size", 1, "--max-chunk-size", 250
    page = show(text, "--engine", "v2", *flags)
    assert texts(page, "#chunk-path") == ["No heading"]
    page.locator("#outline button").nth(1).click()
    assert texts(page, "#chunk-path") == ["Guide › CI/CD"]


def test_what_is_left_out_and_added_is_marked(show):
    page = show("# Tides 😀\r\n\r\nSee [the 𠀀 chart](https://x.example) &amp; log.\r\n")
    assert "".join(texts(page, "#source s")) == "# [](https://x.example)&amp;"
    assert page.locator("s.replaced").get_attribute("data-as") == "&"
    assert texts(page, "#chunk-embedded > *") == ["Tides 😀\n\n", "See the 𠀀 chart & log."]
    assert texts(page, "#chunk-embedded ins") == ["Tides 😀\n\n"]
    assert texts(page, "#legend") == ["31 characters · 9\xa0added · 28\xa0left out"]


def test_the_names_in_rewritten_rows_are_marked_as_added(show):
    names = [f"Depth of water at the gate numbered {n}" for n in range(16)]
    rows = [names, *([f"v{row}x{n}" for n in range(16)] for row in range(20))]
    text = "\n".join(map(",".join, rows))
    page = show(text, "--max-chunk-size", 700, "--hard-limit", "--no-title", name="a.csv")
    page.keyboard.press("End")
    assert set(texts(page, "#chunk-embedded ins")) == {f"{name}:" for name in names}
    expect(page.locator("#legend")).to_contain_text("rewritten")


def test_inferred_headings_are_marked(show):
    text = "Article 1. Moorings\n\nBoats lie bow first.\n\nArticle 2. Dues\n\nDues are paid."
    page = show(text, "--strategy", "markdown_header")
    assert texts(page, "#outline .guessed") == ["Article 1. Moorings", "Article 2. Dues"]
    assert texts(page, "#chunk-path .inferred") == ["Article 1. Moorings"]
    assert page.locator("#source .inferred").count() == 2
    assert show(SAMPLE).locator(".inferred, .guessed").count() == 0


def test_a_heading_with_no_plain_text_shows_its_source(show):
    page = show("# ![](logo.png)\n\nText.\n\n##\n\nMore.")
    assert texts(page, "#outline button") == ["![](logo.png)", "##"]


def test_warnings_are_counted_and_name_a_remedy(show):
    fence = f"```\n{'run()  ' * 40}\n```\n\n"
    page = show(f"{'Words. ' * 20}\n\n{fence * 2}", "--max-chunk-size", 200)
    assert texts(page, ".summary .warned") == ["2 of 3 with warnings"]
    for place in ("1 of 2", "2 of 2", "1 of 2"):
        page.keyboard.press("w")
        assert texts(page, "#chunk-warning b") == [f"Warning {place}"]
    expect(page.locator("#chunk-warning")).to_contain_text("a code block stays whole")
    expect(page.locator("#chunk-warning")).to_contain_text("--hard-limit")


def test_hidden_markup_is_no_fault(show):
    text = f'<html><body><p class="{"wide " * 99}">{"Seen words. " * 9}</p></body></html>'
    page = show(text, "--max-chunk-size", 200, name="a.html")
    assert page.locator(".warned, .histogram .over").count() == 0
    expect(page.locator("#chunk-facts")).to_contain_text(f"{len(text)} characters;")


def test_a_page_is_followed_in_the_outline_and_searched_as_it_is_seen(show):
    part = "<div>\n  <h2>{}</h2>\n  <p>Boats lie\n     <b>bow</b> first.</p>\n</div>\n"
    text = f"<html><body>{part.format('Quay')}{part.format('Pier')}</body></html>"
    page = show(text, "--strategy", "markdown_header", name="a.html")
    page.locator("#query").fill("pier boats lie bow first")
    assert texts(page, "#found, #outline [aria-current]") == ["1 of 1", "Pier"]
    assert texts(page, "#source") == [text]


def test_keys_count_by_their_place_only_where_they_type_no_latin_letter(show):
    page = show(SAMPLE, "--max-chunk-size", 400)
    for key, code, index in [
        ("о", "KeyJ", 1),
        ("О", "KeyJ", 2),
        ("л", "KeyK", 1),
        ("j", "KeyC", 2),
    ]:
        page.locator("#source").dispatch_event("keydown", {"key": key, "code": code})
        assert texts(page, "#chunk-title") == [f"Chunk {index}"]
    page.locator("#source").dispatch_event("keydown", {"key": ".", "code": "Slash"})
    expect(page.locator("#query")).to_be_focused()


def test_panels_fold_away(show):
    page = show(SAMPLE)
    for key, panel in [("o", "nav"), ("s", ".histogram"), ("i", "aside")]:
        expect(page.locator(panel)).to_be_visible()
        page.keyboard.press(key)
        expect(page.locator(panel)).to_be_hidden()


def test_a_phone_gives_most_of_its_screen_to_one_side(show):
    page = show(SAMPLE, "--max-chunk-size", 400, "--compare", **PHONE)
    assert page.locator("#source").bounding_box()["height"] > 667 * 0.6
    assert page.locator("p[aria-current]").first.bounding_box()["width"] > 340
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Outline").click()
    page.get_by_role("button", name="Spares").click()
    expect(page.locator("nav")).to_be_hidden()
    page.get_by_role("button", name="v2 engine").click()
    expect(page.locator(".cell:last-child [aria-current]").first).to_be_in_viewport()
    expect(page.locator(".cell:first-child").first).to_be_hidden()
