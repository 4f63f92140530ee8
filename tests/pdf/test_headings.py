"""Headings come from tags, bookmarks or type, and nothing else in a PDF is taken for one."""

import pytest

from tests.pdf.build import FIRST_EXTRA, Page, chunks, headings, page_reference, pdf, prose, read

TOPICS = ["Hives", "Frames", "Smokers", "Honey", "Wax"]


def handbook(**title):
    return [Page().title(topic, **title).lines(prose(topic.lower())) for topic in TOPICS]


def bookmarks(*titles, last_next=""):
    """Return the catalog's entry and the objects, for a bookmark to each of the first pages."""
    count, first = len(titles), FIRST_EXTRA + 1
    extras = [f"<</First {first} 0 R>>", *[""] * count]
    for at, title in enumerate(titles):
        following = f"/Next {first + at + 1} 0 R" if at + 1 < count else last_next
        extras[at + 1] = f"<</Title({title})/Dest[{page_reference(at, extras)}/Fit]{following}>>"
    return {"catalog": f"/Outlines {FIRST_EXTRA} 0 R", "extras": extras}


def tagged(*parts, loops=False):
    """Return a page in plain type, with an element for each pair of a tag and a text."""
    page, root = Page("/StructParents 0"), FIRST_EXTRA
    own = page_reference(0, [""] * (len(parts) + 2))
    kids = " ".join(f"{root + 2 + at} 0 R" for at in range(len(parts)))
    extras = [
        f"<</Type/StructTreeRoot/K[{root + 1} 0 R]/ParentTree<</Nums[0[{kids}]]>>>>",
        f"<</S/Document/P {root} 0 R/K[{kids}{f' {root + 1} 0 R' * loops}]>>",
    ]
    for at, (kind, words) in enumerate(parts):
        page.lines(words, mark=f"/{kind}<</MCID {at}>>BDC")
        extras.append(f"<</S/{kind}/P {root + 1} 0 R/Pg {own}/K[{at}]>>")
    return pdf(page, catalog=f"/MarkInfo<</Marked true>>/StructTreeRoot {root} 0 R", extras=extras)


@pytest.mark.parametrize("loops", [False, True])
def test_tags_give_headings_that_the_type_does_not_show(loops):
    parts = ("H1", "Bees"), ("P", prose("bees")), ("H2", "Swarms"), ("P", prose("swarms"))
    assert headings(read(tagged(*parts, loops=loops))) == ["# Bees", "## Swarms"]


def test_a_paragraph_that_is_tagged_as_a_heading_is_none():
    assert headings(read(tagged(("H1", "Bees"), ("H2", prose("bees", 2))))) == ["# Bees"]


@pytest.mark.parametrize("last_next", ["", f"/Next {FIRST_EXTRA + 1} 0 R"], ids=["plain", "loop"])
def test_bookmarks_give_headings_that_the_type_does_not_show(last_next):
    data = pdf(*handbook(size=10, font="R"), **bookmarks(*TOPICS, last_next=last_next))
    assert headings(read(data)) == [f"# {topic}" for topic in TOPICS]


def test_a_bookmark_that_names_nothing_on_its_page_adds_nothing():
    document = read(pdf(*handbook(), **bookmarks("_Toc4711", "Frames")))
    assert "_Toc" not in document.text
    assert headings(document)[1:] == [f"# {topic}" for topic in TOPICS[1:]]


def test_type_gives_levels_and_a_guess_keeps_the_name_of_the_file():
    page = Page().title("Bees", 18).lines(prose("bees")).title("Swarms", 10).lines(prose("swarms"))
    document = read(pdf(page.title("Wasps", 18).lines(prose("wasps"))))
    assert headings(document) == ["# Bees", "## Swarms", "# Wasps"]
    assert chunks(document, title_from_name=True)[1].text_for_embedding.startswith("a > Bees > Sw")
    plain = chunks(document, infer_headings=False)
    assert not any(chunk.metadata["section_path"] for chunk in plain)
    assert "\nBees\n" in plain[0].text_for_embedding and "#" not in plain[0].text_for_embedding


def test_a_part_in_small_type_holds_larger_titles():
    pages = [
        Page()
        .title(part, 10)
        .title(item, 11)
        .lines(prose("farm"))
        .title("Risks", 12)
        .lines(prose("hail"))
        for part, item in (("PART I", "Item 1. Business"), ("P A R T II", "Item 5. Market"))
    ]
    assert headings(read(pdf(*pages)))[3:] == ["# PART II", "## Item 5. Market", "### Risks"]


def test_a_cover_and_a_contents_page_head_none_of_the_body():
    cover = Page().title("Keeping bees", 28).title("Second edition", 16).title("The Guild", 16)
    contents = Page().title("Contents")
    for number, topic in enumerate(TOPICS, 3):
        contents.title(f"{topic} {number}", 10)
    found = headings(read(pdf(cover, contents, *handbook())))
    assert found == [f"# {title}" for title in ("Keeping bees", *TOPICS)]


@pytest.mark.parametrize(
    "line", ["Table 2: Yields by month", "Take the following with you:", "It must never be moved."]
)
def test_a_bold_caption_or_sentence_is_no_heading(line):
    page = Page().title("Hives").lines(prose("hives")).title(line, 10).lines(prose("roofs"))
    assert headings(read(pdf(page))) == ["# Hives"]


@pytest.mark.parametrize("line", ["# of hives", "```", "<b>Ann</b> *and* [Bo](b/c)", "<!-- x -->"])
def test_nothing_in_a_line_is_markdown(line):
    [chunk] = chunks(read(pdf(Page().lines("Count them.").lines(line).lines("Then stop."))))
    assert chunk.text_for_embedding == f"Page 1\n\nCount them.\n\n{line}\n\nThen stop."


def test_a_long_bold_title_counts_and_an_address_does_not():
    page, title = Page().lines(prose("mill")), "Request to pull down the old mill by the lower weir"
    for step, line in enumerate(["Ann Berg", "Mill Lane", "Upper Eden"]):
        page.text(60, 260 + 14 * step, line, 11)
    page.y = 330
    assert headings(read(pdf(page.title(title, 10).lines(prose("weir"))))) == [f"# {title}"]


def test_a_document_of_tables_has_their_titles_as_headings():
    rows = [[f"Bed {n}", str(n * 7), str(n * 11)] for n in range(1, 9)]
    pages = [
        Page().title(topic).table(rows, [60, 200, 300, 400], True, "R") for topic in TOPICS[:3]
    ]
    assert headings(read(pdf(*pages))) == [f"# {topic}" for topic in TOPICS[:3]]


def test_a_title_in_capitals_may_head_a_lead_in_or_be_one_of_a_series():
    titles = ["NOTE 1 - HIVES", "SMOKERS", "NOTE 3 - FRAMES", "NOTE 4 — HONEY"]
    below = [prose("hives"), "The smokers were as follows:", prose("frames"), "(In kilograms)"]
    pages = [
        Page().lines(prose("bees")).lines(a).lines(b) for a, b in zip(titles, below, strict=True)
    ]
    assert [title.lstrip("# ") for title in headings(read(pdf(*pages)))] == titles


def test_the_header_of_a_section_is_said_where_it_begins_to_run():
    labels = ["Item 7"] * 4 + ["Item 8"] * 4 + ["Order A", "Order A", "Order B", "Order C"]
    pages = [
        Page().text(280, 20, label, 7).lines(prose(f"hive {n}")) for n, label in enumerate(labels)
    ]
    found = read(pdf(*pages)).text
    assert [found.count(label) for label in ("Item 7", "Item 8", "Order A", "Order B")] == [
        1,
        1,
        2,
        1,
    ]
