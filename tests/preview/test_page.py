"""The page, in a real browser."""

import shutil
from pathlib import Path

import pytest

from seamcut import ChunkerConfig, chunk_markdown
from seamcut.cli import main
from seamcut.config import config_from_settings
from tests.cli.running import TABLE

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

SAMPLE = Path(__file__).with_name("sample.md").read_text("utf-8")
MARKUP = """# <img src=x onerror="window.ran=1"> $name ${style}

<script>window.ran=1</script></textarea></script></style></title><!--<script>

## `</p></div><svg onload=window.ran=1>`

" onmouseover="window.ran=1" <a href="javascript:window.ran=1">&amp;lt;</a> \u2028
"""


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (path := next(found, None)):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a document's page. No page may raise an error or ask for another resource."""
    faults, output = [], tmp_path / "page.html"
    contexts = []

    def show(text, *flags, name="guide.md", **options):
        (tmp_path / name).write_bytes(text.encode())
        assert main(["preview", str(tmp_path / name), "-o", str(output), *map(str, flags)]) == 0
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url == output.as_uri() or faults.append(request))
        page.goto(output.as_uri())
        return page

    yield show
    for context in contexts:
        context.close()
    assert faults == []


def texts(page, selector):
    return page.locator(selector).all_text_contents()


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
    expect(page.locator("#chunk-warnings")).to_contain_text("Oversize")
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
    expect(page.locator(".lost")).to_have_text(f"{len(''.join(lost.split()))} characters dropped")
    page.keyboard.press("d")
    assert texts(page, "#chunk-title") == ["Dropped text"]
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
    expect(page.locator(".summary").last).to_contain_text("fails on this document")


def test_markup_stays_text_even_without_the_content_policy(show, tmp_path):
    name = "<img src=x onerror=window.ran=1>.md"
    page = show(MARKUP, "--max-chunk-size", 60, "--compare", name=name, bypass_csp=True)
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


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ("absent.md", 1, "absent.md: No such file"),
        (".", 2, "one file"),
        ("a.md --compare v3", 2, "v3: No such file"),
        ("a.md --compare max_size=5", 2, "did you mean"),
    ],
)
def test_errors_leave_no_page(tmp_path, monkeypatch, capsys, args, status, words):
    monkeypatch.chdir(tmp_path)
    Path("a.md").write_text(SAMPLE)
    assert main(["preview", "--output", "page.html", *args.split()]) == status
    assert words in capsys.readouterr().err
    assert not Path("page.html").exists()
