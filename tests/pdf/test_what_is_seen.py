"""What a reader sees of a PDF is embedded, furniture once, and what nobody sees not at all."""

import pytest

from seamcut import UnreadableError
from tests.convert.files import locked_pdf
from tests.pdf.build import FIRST_EXTRA, Page, pdf, prose, read, stream, text

TOPICS = ["locks", "weirs", "barges", "towpaths", "bridges"]
LAYERS = f"/OCProperties<</OCGs[{FIRST_EXTRA} 0 R]/D<</%s[{FIRST_EXTRA} 0 R]>>>>"
LAYER = "<</Type/OCG/Name(Draft)>>"


def report(*edges):
    """Return five pages. Each edge is a y, and a function from the page's number to a line."""
    pages = [Page().lines(prose(topic)) for topic in TOPICS]
    for number, page in enumerate(pages, 1):
        for y, line in edges:
            page.text(60, y, line(number))
    return pages


@pytest.mark.parametrize("form", ["{}", "- {} -", "Page {} of 5", "Canal Trust | {}"])
def test_page_numbers_go_and_a_running_line_stays_once(form):
    found = text(*report((50, lambda n: "Yearly report"), (800, form.format)))
    assert found.count("Yearly report") == 1 and found.count("Canal Trust") == form.count("Canal")
    assert not any(map(str.isdecimal, found))


@pytest.mark.parametrize(
    "line", [lambda n: f"Order No. {n + 70}", lambda n: f"Status: {'open' if n != 3 else 'shut'}"]
)
@pytest.mark.parametrize("y", [50, 800])
def test_a_line_that_differs_between_pages_stays_on_each(line, y):
    pages = text(*report((y, line))).split("\f")
    assert all(line(number) in pages[number - 1] for number in range(1, 6))


HEADER = ["Canal Trust", "Notes to the accounts", "Second half"]


def begun(y, words, header=()):
    """Return a page that begins at `y`, with lines in plain type above its text."""
    page = Page()
    for at, line in enumerate(header):
        page.text(60, y + 12 * at, line)
    page.y = y + 20 * len(header)
    return page.lines(words)


@pytest.mark.parametrize("body_top", [60, 120], ids=["within the body", "above the body"])
@pytest.mark.parametrize("is_first_broken", [False, True])
def test_the_header_of_one_section_stays_once_and_breaks_no_sentence(body_top, is_first_broken):
    cut_off = (
        "The clerk counts all the tolls of all the boats that came in by the upper gate and the"
    )
    plain = [begun(body_top, prose(topic)) for topic in TOPICS]
    fees = prose("fees")
    if is_first_broken:
        plain[-1].lines(cut_off.replace("upper", "outer"))
        fees = f"inner one. {fees}"
    section = [begun(60, s, HEADER) for s in (fees, f"lower one. {prose('rents')}", prose("wages"))]
    section[0].lines(cut_off)
    found = " ".join(text(*plain, *section).split())
    assert [found.count(line) for line in HEADER] == [1, 1, 1]
    assert "upper gate and the lower one." in found
    assert ("outer gate and the inner one." in found) == is_first_broken


@pytest.mark.parametrize("body_top", [60, 120])
def test_each_letter_of_a_batch_keeps_its_first_lines(body_top):
    plain = [begun(body_top, prose(topic)) for topic in TOPICS]
    found = text(*plain, *(begun(60, prose(t), HEADER) for t in ["fees", "rents", "wages"]))
    assert [found.count(line) for line in HEADER] == [3, 3, 3]


def test_a_watermark_stays_once_and_breaks_no_line():
    pages = [page.text(100, 190, "NOT FINAL", 50, matrix=".8 .6 -.6 .8") for page in report()]
    found = text(*pages)
    assert found.count("NOT FINAL") == 1 and all(prose(topic) in found for topic in TOPICS)


@pytest.mark.parametrize("state", ["ON", "OFF"])
@pytest.mark.parametrize("is_form", [False, True])
def test_a_layer_is_read_only_if_it_is_on(state, is_form):
    page = Page().lines(prose("tolls"))
    form = stream(
        "BT/R 10 Tf 60 500 Td(The old toll was two pence.)Tj ET",
        f"/Subtype/Form/BBox[0 0 595 842]/OC {FIRST_EXTRA} 0 R",
    )
    if is_form:
        page.raw("/X Do")
    else:
        page.text(60, 342, "The old toll was two pence.", mark="/OC/L BDC")
    resources = f"/Properties<</L {FIRST_EXTRA} 0 R>>/XObject<</X {FIRST_EXTRA + 1} 0 R>>"
    document = read(pdf(page, catalog=LAYERS % state, extras=[LAYER, form], resources=resources))
    assert ("two pence" in document.text, bool(document.warnings)) == (state == "ON", state != "ON")


def test_text_outside_the_crop_box_is_left_out_with_a_warning():
    page = Page("/CropBox[0 400 595 842]").lines(prose("tolls")).text(60, 700, "Printer's note")
    document = read(pdf(page))
    assert document.text.strip() == prose("tolls") and "1 of 1 pages (1)" in document.warnings[0]


@pytest.mark.parametrize(("words", "warns"), [("7", True), (prose("scan"), False)])
def test_a_scan_keeps_its_invisible_text_and_warns_if_it_has_little(words, warns, no_ocr):
    picture = "q 595 0 0 842 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q 3 Tr"
    document = read(pdf(Page().lines(prose("tolls")), Page().raw(picture).lines(words)))
    assert words in document.text and bool(document.warnings) == warns


def test_each_value_of_a_form_follows_its_label():
    fields = [
        "/FT/Tx/T(a)/V(Heron)/Rect[120 688 300 704]",
        "/FT/Tx/T(b)/V(Lock 9)/Rect[60 620 200 636]",
        "/FT/Ch/Ff 131072/T(c)/V(n)/Opt[[(n)(North)][(s)(South)]]/Rect[300 620 440 636]",
        "/FT/Btn/T(d)/V/Yes/AS/Yes/AP<</N<</Yes 3 0 R>>>>/Rect[60 580 70 590]",
        "/FT/Tx/Ff 8192/T(e)/V(secret)/Rect[120 538 300 554]",
        "/FT/Tx/F 2/T(f)/V(unseen)/Rect[120 500 300 516]",
    ]
    references = " ".join(f"{FIRST_EXTRA + at} 0 R" for at in range(len(fields)))
    page = Page(f"/Annots[{references}]").text(60, 150, "Boat:").text(60, 200, "Moored at")
    page.text(300, 200, "Heading").text(76, 261, "Toll paid").text(60, 300, "Code:")
    extras = [f"<</Type/Annot/Subtype/Widget{field}>>" for field in fields]
    found = text(page, catalog=f"/AcroForm<</Fields[{references}]>>", extras=extras)
    assert " ".join(found.split()) == "Boat: Heron Moored at Lock 9 Heading North ☒ Toll paid Code:"


def test_a_page_of_very_many_drawn_objects_keeps_its_text():
    page = Page().lines(prose("map"))
    page.raw(
        "\n".join(f"{n % 500} {n // 200} m {n % 500 + 9} {n // 200} l S" for n in range(100_000))
    )
    assert text(page).strip() == prose("map")


@pytest.mark.parametrize("share", [0.05, 0.3, 0.6, 0.9])
def test_a_file_that_is_cut_short_gives_text_or_a_refusal(share):
    data = pdf(*report())
    try:
        found = read(data[: int(share * len(data))]).text
    except UnreadableError as error:
        found = str(error)
    assert "damaged" in found or prose("locks") in found


def test_a_stamp_that_some_pages_lack_stays_on_the_others():
    pages = report()
    for page in pages[:3]:
        page.text(100, 400, "PAID", 50, matrix=".8 .6 -.6 .8")
    assert text(*pages).count("PAID") == 3


def test_hidden_text_takes_nothing_from_the_text_over_it():
    page = Page().text(60, 150, "Toll: 700", mark="/OC/L BDC").text(60, 150, "Toll: 900")
    layer = {"extras": [LAYER], "resources": f"/Properties<</L {FIRST_EXTRA} 0 R>>"}
    assert text(page, catalog=LAYERS % "OFF", **layer).strip() == "Toll: 900"


def test_labels_may_stand_under_fields_that_the_file_does_not_list():
    fields = ["/T(a)/V(Ann Lee)/Rect[60 700 200 716]", "/T(b)/V(Leeds)/Rect[60 670 200 686]"]
    extras = [f"<</Type/Annot/Subtype/Widget/FT/Tx{field}>>" for field in fields]
    page = Page(f"/Annots[{FIRST_EXTRA} 0 R {FIRST_EXTRA + 1} 0 R]")
    found = text(page.text(60, 151, "Name", 8).text(60, 181, "Town", 8), extras=extras)
    assert found.split() == ["Name", "Ann", "Lee", "Town", "Leeds"]


def test_a_file_with_no_pages_says_so_after_an_encrypted_one():
    with pytest.raises(UnreadableError, match="encrypted"):
        read(locked_pdf())
    with pytest.raises(UnreadableError, match="no pages"):
        read(pdf())
