"""Slides, sheets, notebooks and web pages are read as their viewer sees them."""

import io

import pytest

from seamcut import ChunkerConfig, UnreadableError, chunk_file, convert_file, read_file
from tests.convert.files import BODY, notebook, repacked, xlsx

STOCK = [["Part", "Count"], ["Bolt", 4], ["Nut", 9]]


def deck(*slides, change=None):
    """A slide is a list of boxes, each with its text, left, top, width and height in cm."""
    from pptx import Presentation
    from pptx.util import Cm

    made = Presentation()
    for boxes in slides:
        slide = made.slides.add_slide(made.slide_layouts[6])
        for text, *place in boxes:
            slide.shapes.add_textbox(*map(Cm, place)).text_frame.text = text
    if change:
        change(made)
    made.save(buffer := io.BytesIO())
    return buffer.getvalue()


def said(text):
    return [line for line in text.split("\n") if line and not line.startswith(("<!--", "| ---"))]


@pytest.mark.parametrize(
    "boxes",
    [
        [
            ("Across the top", 1, 0, 22, 1),
            *[("Left", 1, 2, 10, 1), (f"1 {BODY}", 1, 4, 10, 5)],
            *[("Right", 13, 2, 10, 1), (f"2 {BODY}", 13, 4, 10, 5)],
            ("Across the foot", 1, 12, 22, 1),
        ],
        [
            *[("First", 1, 2, 3, 2), (f"1 {BODY}", 8, 2, 14, 2)],
            *[("Second", 1, 5, 3, 2), (f"2 {BODY}", 8, 5, 14, 2)],
        ],
    ],
    ids=["columns", "rows"],
)
def test_boxes_are_read_as_they_stand(write, boxes):
    text = convert_file(write("a.pptx", deck(boxes[::-1])))
    assert said(text)[1:] == [box[0] for box in boxes]


def test_a_placeholder_stands_where_its_layout_puts_it(write):
    def fill(made):
        slide = made.slides.add_slide(made.slide_layouts[3])
        left, right = slide.placeholders[1], slide.placeholders[2]
        left.text, right.text = "West", "East"
        right.element.addnext(left.element)

    text = convert_file(write("a.pptx", deck(change=fill)))
    assert text.index("West") < text.index("East")


def test_what_is_hidden_is_left_out_and_slides_keep_their_numbers(write):
    def hide(made):
        made.slides[0].element.set("show", "0")
        made.slides[0].notes_slide.notes_text_frame.text = "Secret"
        made.slides[1].shapes[1].element[0][0].set("hidden", "1")

    slides = [("Secret", 1, 1, 5, 1)], [("Shown", 1, 1, 5, 1), ("Secret", 1, 3, 5, 1)]
    document = read_file(write("a.pptx", deck(*slides, change=hide)))
    assert said(document.text) == ["## Slide 2", "Shown"]
    assert [warning.split(" are ")[0] for warning in document.warnings] == [
        "hidden text boxes",
        "hidden slides",
    ]


def test_raised_digits_stay_raised(write):
    def on_slide(made):
        for text in "-", "6":
            run = made.slides[0].shapes[0].text_frame.paragraphs[0].add_run()
            run.text = text
            run.font._element.set("baseline", "30000")

    def in_cell(book):
        lowered = book.add_format({"font_script": 2})
        book.worksheets()[0].write_rich_string(1, 0, "H", lowered, "2", "O")

    assert "10⁻⁶" in convert_file(write("a.pptx", deck([("10", 1, 1, 5, 1)], change=on_slide)))
    assert "| H₂O | 4 |" in convert_file(write("a.xlsx", xlsx(in_cell, Stock=STOCK)))


@pytest.mark.parametrize(
    ("value", "form", "seen"),
    [
        (45734, 31, "2025-03-18"),
        (45734, 55, "2025-03-18"),
        (0.5, 32, "12:00:00"),
        (0.5, 55, "12:00:00"),
        (45734, '[$-411]ggge"年"m"月"d"日"', "2025-03-18"),
        (45734, "[DBNum1][$-804]yyyy年m月d日;@", "2025-03-18"),
        (45734, '0"日"', "45734日"),
        (45734, "[DBNum1][$-804]General", "45734"),
    ],
)
def test_east_asian_dates(write, value, form, seen):
    def fill(book):
        book.worksheets()[0].write(1, 1, value, book.add_format({"num_format": form}))

    assert f"| Bolt | {seen} |" in convert_file(write("a.xlsx", xlsx(fill, Stock=STOCK)))


def test_text_boxes_of_sheets(write):
    def fill(book):
        notes, stock = book.worksheets()
        notes.insert_textbox("A1", "# Only a box")
        for cell, text in ("A20", "Last"), ("A10", "Below"), ("A1", "Above"):
            stock.insert_textbox(cell, text)

    text = convert_file(write("a.xlsx", xlsx(fill, Notes=[], Stock=[[], [], *STOCK])))
    assert [line for line in said(text) if line[0] != "|" or "Nut" in line] == [
        *["## Notes", "\\# Only a box"],
        *["## Stock", "Above", "| Nut | 9 |", "Below", "Last"],
    ]


@pytest.mark.parametrize(
    ("part", "change", "why"),
    [
        ("sheet2", lambda data: data[:-150], "'South' breaks off"),
        ("sharedStrings", lambda data: data[:-30], "texts breaks off"),
        ("sheet2", lambda data: data.replace(b"<row ", b"<row <<'", 1), "damaged"),
        ("sheet2", lambda data: data.replace(b"</row>", b"<c/>" * 2_000_000, 1), "'South' is too"),
    ],
)
def test_a_sheet_that_cannot_be_read_whole_is_refused(write, part, change, why):
    book = xlsx(North=STOCK, South=STOCK)
    data = repacked(book, lambda name, data: change(data) if part in name else data)
    with pytest.raises(UnreadableError, match=rf"a\.xlsx: .*{why}"):
        convert_file(write("a.xlsx", data))


def test_html_output_of_a_notebook(write):
    html = (
        "<style>td {color: red}</style><p># Stock</p><table><thead><tr><th></th><th>Part</th></tr>"
        "</thead><tr><th>0</th><td>Bolt | nut</td></tr></table><script>draw()</script>"
    )
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}
    text = convert_file(write("a.ipynb", notebook(("code", "", output))))
    assert text == "\\# Stock\n\n| | Part |\n| --- | --- |\n| 0 | Bolt \\| nut |\n\n"


def embedded(write, form, start="", **settings):
    page = start + "".join(f"{form.format(t)}<p>{BODY * 3}</p>" for t in ("Seals", "Faults"))
    config = ChunkerConfig(300, 10, 0, title_from_name=True, **settings)
    return chunk_file(write("pump.html", page.encode()), config)


@pytest.mark.parametrize(
    "form",
    [
        "<p><b>{}</b></p>",
        '<div><span style="font-weight:700">{}</span></div>\n',
        '<style>.c1{{font-weight:bold}}</style><p class="c1">{}',
    ],
)
def test_bold_paragraphs_are_headings(write, form):
    assert [chunk.metadata["header_path"] for chunk in embedded(write, form)] == [
        "/Seals",
        "/Faults",
    ]
    assert all(chunk.text_for_embedding.startswith("pump") for chunk in embedded(write, form))
    assert not embedded(write, form, infer_headings=False)[-1].metadata["header_path"]


@pytest.mark.parametrize(
    ("form", "start"),
    [
        ("<p><b>{}</b></p>", "<h2>Care</h2>"),
        ("<p><b>{}</b> matter</p>", ""),
        ("<p><b>{} must be checked.</b></p>", ""),
        ("<p><b>{}:</b></p>", ""),
        ("<ul><li><b>{}</b></li></ul>", ""),
        ('<p><a href="a.html"><b>{}</b></a></p>', ""),
        ('<b style="font-weight:normal"><p>{}</p></b>', ""),
    ],
)
def test_other_bold_text_is_no_heading(write, form, start):
    assert "Faults" not in embedded(write, form, start)[-1].metadata["header_path"]
