"""What the page says of headings, pages, signs and tables, in a real browser."""

import os
from pathlib import Path

import pytest

from tests.cli.running import TABLE
from tests.convert.files import manual
from tests.preview.pages import labels, texts

ARTICLES = "Article 1. Moorings\n\nBoats lie bow first.\n\nArticle 2. Dues\n\nDues are paid."
TOPICS = ["moorings", "dues", "lights", "anchors", "pilots"]
RUNNING = "Harbour rules of the north quay"
PAGED = "\f".join(
    f"{RUNNING}\n"
    + "".join(f"The {other} and the {topic} are checked by the master.\n" for other in TOPICS)
    + f"{number}\n"
    for number, topic in enumerate(TOPICS, 1)
)


def facts(page):
    return dict(zip(texts(page, "dt"), texts(page, "dd"), strict=True))


def shared(name):
    if not (path := Path(os.environ.get("SEAMCUT_SHARED", ""), name)).exists():
        pytest.skip("needs SEAMCUT_SHARED")
    return path


def test_a_manual_has_a_badge_and_a_row_only_for_each_heading_taken(show):
    path = shared("manuals/debian-faq.en.txt")
    page = show(path.read_bytes(), "--preset", "dify", name=path.name)
    rows = texts(page, "#outline button")
    assert len(rows) == page.locator("#source .inferred").count() > 100
    assert all(any(map(str.isalpha, row)) for row in rows)


@pytest.mark.parametrize("mark", ["", "<!-- page 2 -->\n\n"])
def test_a_clause_that_only_closes_a_section_is_no_heading(show, mark):
    clause = "1.4 Pilots board at the outer buoy, and they leave the boat when it is moored."
    lines = ["1.1 Moorings", "1.2 Dues", "1.3 Anchors", mark + clause, "1.5 Lights", ""]
    body = "\n\nBoats lie bow first at the north quay. They pay their dues.\n\n"
    page = show(body.join(lines))
    rows = texts(page, "#outline button")
    assert {"1.1 Moorings", "1.5 Lights"} <= set(rows) <= set(lines[:-1]) - {mark + clause}
    assert page.locator("#source .inferred").count() == len(rows)


@pytest.mark.parametrize(
    ("name", "source", "origin"),
    [
        ("a.md", "# Quay\n\nBoats lie here.", "marked in the file"),
        ("a.txt", ARTICLES, "inferred from wording or layout"),
    ],
)
def test_the_details_say_where_a_heading_came_from(show, name, source, origin):
    page = show(source, "--strategy", "markdown_header", name=name)
    assert facts(page)["Heading"] == origin
    assert origin in page.locator("#outline button").first.get_attribute("title")
    assert "Page" not in facts(page)


def test_a_pdf_tells_the_headings_that_it_marks_from_those_guessed(show):
    page = show(shared("pdfs/documents/openchain-word.pdf").read_bytes(), name="a.pdf")
    origins = page.locator("#outline button").evaluate_all("all => all.map(row => row.title)")
    assert {origin.rpartition("(")[2] for origin in origins} == {
        "from the PDF's tags or bookmarks)",
        "inferred from size or weight)",
    }


def test_the_details_say_where_the_title_came_from(show):
    assert facts(show("Boats lie here."))["Title"] == "guide, from the file's name"
    assert facts(show("Boats lie here.", "--title", "Quay"))["Title"] == "Quay, from --title"
    assert "Title" not in facts(show("Boats lie here.", "--no-title"))


def test_a_pdf_has_its_pages(show):
    page = show(manual(), "--strategy", "markdown_header", name="a.pdf")
    assert facts(page)["Page"] == "1"
    assert labels(page, "#source .sign")[:2] == ["page break → 2", "page break → 3"]


@pytest.mark.parametrize("engine", ["native", "v2"])
def test_a_character_with_no_shape_is_named_and_stays_text(show, engine):
    text = "The pol\ufffeicy of\fthe \u202equay.\n\n```\nrun\ufffe()\n```"
    page = show(text, "--engine", engine)
    names = [name.partition(" →")[0] for name in labels(page, "#source .sign")]
    assert names == ["line-end hyphen", "page break", "U+202E", "line-end hyphen"]
    assert texts(page, "#source") == [text.replace("\u202e", "\ufffd")]
    assert labels(page, "#chunk-embedded .sign")[-1] == "line-end hyphen"


def test_furniture_is_told_from_markup(show):
    page = show(PAGED.replace("master", "**master**"))
    assert labels(page, "#source .furniture") == ["page furniture"] * 9
    before = "all => all.map(badge => badge.previousElementSibling.textContent.trim())"
    found = page.locator("#source .furniture").evaluate_all(before)
    assert sorted(found) == [*"12345", *[RUNNING] * 4]
    assert facts(page)["Pages"] == "1 to 5"


def test_a_page_break_with_no_form_feed_is_marked(show):
    page = show("Ebb.\n\n<!-- page 7 -->\n\nFlow.")
    assert labels(page, "#source .page") == ["page break → 7"]


def test_a_row_of_dashes_is_struck_only_if_it_is_left_out(show):
    assert "---" in "".join(texts(show(TABLE), "#source s"))
    page = show(TABLE, "--preset", "dify", "--no-title", "--max-chunk-size", 300, "--hard-limit")
    assert texts(page, "#source s, #chunk-embedded ins") == []
    assert "---" in texts(page, "#chunk-embedded")[0]
    assert "rewritten" not in texts(page, "#legend")[0]
    page.keyboard.press("End")
    (header,) = texts(page, "#chunk-embedded ins")
    assert header.startswith("|") and "---" in header and header.count("\n") == 2
    assert "rewritten" not in texts(page, "#legend")[0]
