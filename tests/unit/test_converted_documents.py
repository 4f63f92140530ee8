"""What MinerU, Docling, Marker and MarkItDown make of PDFs and office files."""

import base64
import random

import pytest

from tests.unit.support import (
    EN,
    EN2,
    EN3,
    RU,
    RU2,
    ZH,
    ZH2,
    assert_stays_whole,
    assert_whole,
    cut,
    doc,
    embedded,
    holder,
    paths,
    sizes,
)

CROPS = ["Tomato", "Pepper", "Melon", "Basil", "Leek", "Radish", "Fennel", "Celery", "Okra", "Kale"]
ROWS = [f"<tr><td>{c}</td><td>Sown. Week {n}</td></tr>" for n, c in enumerate(CROPS, 10)]
HEAD = "<tr><td>Crop</td><td>Calendar</td></tr>"
TH = "<tr><th>Crop</th><th>Calendar</th></tr>"
TABLE = "| Crop | Week |\n|---|---|\n| Tomato | 10 |\n| Pepper | 11 |\n| Melon | 12 |"
IMAGE = "![](images/5be0a7c41d.jpg)"
DATA = base64.b64encode(random.Random(1).randbytes(3000)).decode()


def html(rows, head=HEAD, gap="", opener="<table>", closer="</table>"):
    return gap.join([opener, head, *rows, closer]), rows


HTML_TABLES = {
    "one line": html(ROWS),
    "mineru": html(ROWS, opener="<html><body><table>", closer="</table></body></html>"),
    "docling": html(ROWS, TH, opener="<table><tbody>", closer="</tbody></table>"),
    "thead": html(ROWS, f"<thead>{TH}</thead><tbody>", "\n", closer="</tbody></table>"),
    "blank lines": html(ROWS, gap="\n\n"),
    "indented": html(ROWS, gap="\n\n    "),
    "a cell a line": html([r.replace("><", ">\n<") for r in ROWS], gap="\n"),
    "capitals": html([r.replace("tr>", "TR>").replace("td>", "TD>") for r in ROWS], TH),
    "centred": html(ROWS, opener='<div align="center"><table border=1>', closer="</table></div>"),
    "under a line": html(ROWS, opener="Sowing dates\n<table>"),
    "under a div": html(ROWS, gap="\n", opener='<div class="x">\n<table>', closer="</table></div>"),
    "two header rows": html(
        ROWS,
        '<tr><td rowspan="2">Crop</td><td>Outdoors</td></tr><tr><td>Calendar</td></tr>',
    ),
    "title row": html(ROWS, f'<tr><td colspan="2">Sowing plan</td></tr>{HEAD}'),
}


@pytest.mark.parametrize("form", HTML_TABLES)
def test_an_html_table_stays_whole_at_any_size(form):
    table = HTML_TABLES[form][0]
    assert_whole(doc(ZH, table, ZH2), [table[table.index("<table") :]], least=60)


@pytest.mark.parametrize("form", HTML_TABLES)
def test_a_limit_cuts_an_html_table_between_rows_and_repeats_its_header(form):
    table, rows = HTML_TABLES[form]
    for size in sizes(180, len(table)):
        chunks = cut(doc("## Plan", table), size, hard_limit=True)
        for row in rows:
            text = holder(chunks, row).text_for_embedding
            assert text.count("Crop") == text.count("Calendar") == 1, (size, text)


def test_a_table_inside_a_cell_does_not_end_the_outer_one():
    inner = "<tr><td>Herbs</td><td><table><tr><td>Dill</td></tr></table></td></tr>"
    table = html([*ROWS[:3], inner, *ROWS[3:]], gap="\n\n")[0]
    assert_whole(doc(EN, table, EN2), [table], least=100)


def test_a_lost_closing_tag_does_not_swallow_the_document():
    chunks = cut(doc("<table>" + ROWS[0], EN, "## Next", EN2, EN3), 200)
    assert max(chunk.size for chunk in chunks) <= 200
    assert holder(chunks, EN3).heading == "Next"


PIPE_TABLES = {
    "russian": ("| Культура | Неделя |\n|:--|--:|", "| {} | 1{} |"),
    "no outer bars": ("Культура | Неделя\n--- | ---", "{} | 1{}"),
    "quoted": ("> | Культура | Неделя |\n> |---|---|", "> | {} | 1{} |"),
    "in a list": ("- План:\n\n  | Культура | Неделя |\n  |---|---|", "  | {} | 1{} |"),
    "escaped bars": ("| Культура | Неделя |\n|---|---|", "| {} | `a\\|b`. C<br>{} |"),
    "empty header": ("|  |  |\n| --- | --- |\n| Культура | Неделя |", "| {} | 1{} |"),
}


@pytest.mark.parametrize("form", PIPE_TABLES)
def test_a_limit_cuts_a_table_between_rows_and_repeats_its_header(form):
    head, row = PIPE_TABLES[form]
    rows = [row.format(crop, n) for n, crop in enumerate(CROPS)]
    table = "\n".join([head, *rows])
    assert_whole(doc(RU, table, RU2), [table[table.index("Культура") :]], least=60)
    for size in sizes(90, len(table)):
        chunks = cut(doc("## План", table), size, hard_limit=True)
        for row in rows:
            text = holder(chunks, row.strip()).text_for_embedding
            assert text.count("Культура") == 1, (size, text)


TABLE_CAPTIONS = [
    "Table 2: Sowing weeks for the north house.",
    "**Table 2.** Sowing weeks for the north house.",
    "*Table 2. Sowing weeks for the north house.*",
    "TABLE II\nSOWING WEEKS FOR THE NORTH HOUSE",
    "Table S1. Sowing weeks for the north house.",
    "Supplementary Table 1. Sowing weeks for the north house.",
    "Table: Sowing weeks for the north house.",
    '<span id="page-3-0"></span>**Table 2.** Sowing weeks for the north house.',
    '<div style="text-align: center;">Table 2. Sowing weeks for the north house.</div>',
    "Таблица 2 – Сроки посева в северной теплице.",
    "Таблица № 2. Сроки посева в северной теплице.",
    "表2-1 北侧温室的播种时间  ",
    "表6北侧温室播种时间  \nTab.6 Sowing weeks for the north house   ",
    "表 ２　北棟の播種時期。",
    "附表1 北侧温室的播种时间。",
    "Tabelle 2: Aussaatwochen im Nordhaus.",
    "Tableau 2 : Semaines de semis.",
    "Cuadro 2. Semanas de siembra.",
    "<표 2> 북쪽 온실의 파종 시기.",
    "جدول ٢: أسابيع البذر.",
]


@pytest.mark.parametrize("caption", TABLE_CAPTIONS)
def test_a_caption_stays_with_its_table_and_fills_captions(caption):
    for table in (TABLE, html(ROWS[:2])[0]):
        # With no blank line after a <div>, CommonMark reads what follows as raw HTML.
        gap = "\n\n" if caption.startswith("<div") else "\n"
        for unit in (f"{caption}\n\n{table}", f"{table}\n\n{caption}", caption + gap + table):
            assert_whole(doc(EN, unit, EN2), [unit.rstrip()], least=len(unit) + 2)
            captions = holder(cut(doc(EN, unit, EN2), 300), "Tomato").metadata.get("captions")
            assert len(captions or []) == 1, unit


FIGURES = {
    "mineru": f"{IMAGE}  \n图3 温室的通风结构  ",
    "mineru, two images": f"{IMAGE}  \n\n![](images/77aa.jpg)  \nFigure 3: Vents, open and shut.",
    "docling": "Figure 3: Vents of the north house.\n\n<!-- image -->",
    "docling, referenced": "Figure 3: Vents of the north house.\n\n![Image](image_000003.png)",
    "marker": '![](_page_3_Figure_1.jpeg)\n\n<span id="page-3-0"></span>FIGURE 3. The vents.',
    "russian": f"{IMAGE}\n\nРисунок 3 — Форточки северной теплицы.",
    "russian, short": f"{IMAGE}\n\n*Рис. 3. Форточки северной теплицы.*",
    "japanese": f"{IMAGE}\n\n図3：北棟の換気窓。",
    "spanish": f"{IMAGE}\n\nFigura 3. Ventanas del invernadero.",
    "centred": f"{IMAGE}\n\n<center>图 3 温室的通风结构</center>",
    "italic, no number": f"{IMAGE}\n\n*The vents of the north house, seen from inside.*",
    "html": '<figure>\n<img src="v.png">\n\n<figcaption>The north vents.</figcaption>\n</figure>',
}


@pytest.mark.parametrize("form", FIGURES)
def test_a_caption_stays_with_its_image_and_fills_captions(form):
    figure = FIGURES[form].rstrip()
    assert_stays_whole(figure)
    assert len(holder(cut(doc(EN, figure, EN2), 300), figure).metadata.get("captions", [])) == 1


def test_a_caption_element_fills_captions():
    table = html(ROWS[:2], opener="<table><caption>Sowing weeks</caption>")[0]
    assert cut(table, 400)[0].metadata.get("captions") == ["Sowing weeks"]


@pytest.mark.parametrize("order", [1, -1], ids=["above", "below"])
@pytest.mark.parametrize(("word", "thing"), [("Table", TABLE), ("Figure", IMAGE)], ids=["t", "f"])
def test_in_a_run_each_caption_finds_its_own(word, thing, order):
    pairs = [(f"{word} {n}: House {n}.", thing.replace("e", f"e{n}", 1)) for n in range(1, 5)]
    units = ["\n\n".join(pair[::order]) for pair in pairs]
    assert_whole(doc(EN, *units, EN2), units)


@pytest.mark.parametrize("note", ["Note: weeks count from January.", "注：周次从一月算起。"])
def test_a_note_under_a_table_stays_with_it(note):
    assert_stays_whole(f"Table 2: Sowing weeks.\n\n{TABLE}\n\n{note}")


@pytest.mark.parametrize(
    "sentence", ["Table 2 lists the weeks.", "表2列出了播种时间。", "Таблица 2 содержит сроки."]
)
def test_a_sentence_about_a_table_is_no_caption(sentence):
    assert "captions" not in cut(doc(sentence, TABLE), 400)[0].metadata


def test_a_caption_stays_with_a_table_that_is_too_large():
    unit = f"Table 2: Sowing weeks.\n\n{html(ROWS)[0]}"
    assert_whole(doc(EN, unit, EN2), [unit], least=100)


def test_every_piece_of_a_cut_table_has_its_caption():
    chunks = cut(doc("Table 2: Sowing weeks.", html(ROWS)[0]), 160, hard_limit=True)
    for row in ROWS:
        assert holder(chunks, row).metadata["captions"] == ["Table 2: Sowing weeks."]
        assert holder(chunks, row).text_for_embedding.count("Sowing weeks") == 1


# Each is what stands between the first page and the second.
PAGE_MARKS = {
    "docling": "\n\n<!-- page break -->\n\n",
    "numbered": "\n\n<!-- page 2 -->\n\n",
    "with a colon": "\n\n<!-- Page: 2 -->\n\n",
    "azure": '\n\n<!-- PageNumber="1" -->\n<!-- PageBreak -->\n\n',
    "marker": "\n\n{1}" + "-" * 48 + "\n\n",
    "markitdown": "\n\n\f",
    "pdftotext": "\n\f",
    "form feed alone": "\n\n\f\n\n",
    "slides": "\n\n<!-- Slide number: 2 -->\n",
    "dashes": "\n\n--- Page 2 ---\n\n",
    "brackets": "\n\n[Page 2]\n\n",
}
HALVES = {
    "en": ("Seed that was saved from last year is", "tested on damp paper before sowing."),
    "ru": ("Семена прошлого года сначала сортируют,", "а затем проверяют на влажной бумаге."),
    "zh": ("去年留下的种子在播种之前必须先放在湿", "纸上做发芽试验。"),
}


@pytest.mark.parametrize("form", PAGE_MARKS)
def test_page_marks_fill_the_pages_and_are_not_embedded(form):
    mark = PAGE_MARKS[form]
    chunks = cut(EN + mark + EN2, 240)
    for text, page in ((EN, 1), (EN2, 2)):
        metadata = holder(chunks, text).metadata
        assert (metadata.get("page_start"), metadata.get("page_end")) == (page, page)
    (both,) = cut(EN + mark + EN2, 1000)
    assert (both.metadata["page_start"], both.metadata["page_end"]) == (1, 2)
    assert (mark.strip() or "\f") not in both.text_for_embedding


@pytest.mark.parametrize("language", HALVES)
@pytest.mark.parametrize("form", PAGE_MARKS)
def test_a_page_mark_is_no_reason_to_cut_a_sentence(form, language):
    assert_stays_whole(PAGE_MARKS[form].join(HALVES[language]))


def test_a_sentence_over_a_page_mark_may_be_the_last_of_a_long_paragraph():
    sentence = PAGE_MARKS["numbered"].join(HALVES["en"])
    assert_whole(doc(f"{EN} {sentence} {EN2}", EN3), [sentence], least=130)


@pytest.mark.parametrize("gap", ["\n\n7\n\n\f", "\n\n- 7 -\n\n", "\n\n-----\n\n", "\n\n"], ids=repr)
def test_a_page_number_a_rule_or_a_new_column_is_no_reason_to_cut_a_sentence(gap):
    start = "Seed that was saved from last year, and kept dry in the shed by the north wall, is"
    assert_stays_whole(start + gap + HALVES["en"][1])


@pytest.mark.parametrize("pair", [("Table 1. Weeks.", TABLE), (IMAGE, "Figure 1: The vents.")])
def test_a_page_mark_does_not_part_a_caption_from_its_table_or_image(pair):
    assert_stays_whole(PAGE_MARKS["numbered"].join(pair))


def test_an_equation_keeps_its_number():
    assert_stays_whole("$$\nh = s - l\n$$\n(4)")


@pytest.mark.parametrize("mark", ["\f", "<!-- Slide number: 2 -->\n", "{1}" + "-" * 48 + "\n"])
def test_a_heading_may_follow_a_page_mark_at_once(mark):
    chunks = cut(doc("# One", EN, f"{mark}# Two", EN2), 250)
    assert holder(chunks, EN2).metadata["section_path"] == ["Two"]
    assert holder(chunks, EN2).metadata["page_start"] == 2
    assert holder(chunks, EN).metadata["page_end"] == 1


def test_slides_with_a_mark_above_each_title_keep_their_own_titles():
    slides = [
        f"<!-- Slide number: {n} -->\n# Topic {n}\n{t}" for n, t in enumerate((EN, EN2, EN3), 1)
    ]
    for size in sizes(225, 300):
        chunks = cut(doc(*slides), size)
        for n, text in enumerate((EN, EN2, EN3), 1):
            found = holder(chunks, text).metadata
            assert (found["header_path"], found["page_start"], found["page_end"]) == (
                f"/Topic {n}",
                n,
                n,
            ), size


def test_a_heading_at_the_foot_of_a_page_goes_with_its_text():
    assert_stays_whole(f"## Compost\n\n<!-- page 2 -->\n\n{EN3}")


def test_a_page_mark_in_code_is_code():
    (chunk,) = cut(doc(EN, "```html\n<!-- page 9 -->\n```"), 400)
    assert "page_start" not in chunk.metadata
    assert "<!-- page 9 -->" in chunk.text_for_embedding


@pytest.mark.parametrize(
    "titles",
    [
        ("2 Beds", "2.1 Soil", "2.1.3 Lime"),
        ("2. Beds", "2.1. Soil", "2.1.3. Lime"),
        ("Chapter 2: Beds", "2.1 Soil"),
        ("Appendix B Tools", "B.1 Spades"),
        ("II. BEDS", "A. Soil"),
        ("A. Tools", "A.1 Spades"),
        ("Step 2: Beds", "Step 2.1: Soil"),
        ("Article IV Beds", "Section 4.1 Soil"),
        ("PART I", "Item 1A. Frost"),
        ("Глава 2. Грядки", "2.1. Почва"),
        ("Глава 2. Грядки", "Статья 14. Почва"),
        ("Chapter II Beds", "Article 14 Soil"),
        ("Kapitel 2 Beete", "2.1 Boden"),
        ("第二章 苗床", "第一节 土壤", "一、酸碱度", "（一）石灰"),
        ("第2章 苗床", "2.1土壤", "2.1.3石灰"),
        ("第十二章 苗床", "12.1 土壤"),
        ("一、苗床", "（一）土壤", "1. 石灰"),
        ("２ 苗床", "２．１ 土壌"),
    ],
    ids=" > ".join,
)
@pytest.mark.parametrize("mark", ["#", "##"])
def test_numbered_headings_on_one_level_nest(titles, mark):
    assert paths(titles, mark)[-1] == list(titles)


def test_numbers_nest_through_markup_and_past_an_unnumbered_heading():
    titles = ['<span id="page-1-0"></span>**2 Beds**', "**2.1 Soil**", "Caution", "2.2 Water"]
    assert paths(titles)[-1] == ["2 Beds", "2.2 Water"]


@pytest.mark.parametrize(
    "titles",
    [
        ("2 Beds", "2.1 Soil", "3 Pests"),
        ("2 Beds", "3.1 Aphids"),
        ("2 Beds", "2.1 Soil", "References"),
        ("1.2.1", "1.2.0"),
        ("Version 1.0", "Version 1.1"),
        ("Article 5 Beds", "Article 5a Paths"),
        ("Step 1: Beds", "Section 2 Paths"),
        ("3D plans", "3.1 Aphids"),
        ("A. Tools", "1.1 Soil"),
        ("I. Tools", "J. Seeds"),
        ("2024 in review", "2025 plans"),
        ("2 ways to sow", "2.5 million seeds later", "Thanks"),
    ],
    ids=" > ".join,
)
def test_other_numbers_do_not_nest(titles):
    assert paths(titles)[-1] == [titles[-1]]


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("The __init__ of `a_b` and max_size", "The __init__ of a_b and max_size"),
        ("**`*args` &amp; `&amp;`**", "*args & &amp;"),
        ("[`sow`][api.sow] and beds[i][j]", "sow and beds[i][j]"),
        ('<a name="beds">Beds <Badge text="new" />', "Beds"),
        ("[[beds|Beds]] at <https://example.org>[^1]", "Beds at https://example.org"),
        ("Sow <seed name> in List<Bed>", "Sow <seed name> in List<Bed>"),
    ],
)
def test_a_title_is_the_words_that_a_reader_sees(source, title):
    assert paths([source])[-1] == [title]


BASE64 = {
    "image": f"![Roof vent](data:image/png;base64,{DATA})",
    "tag": f'<img alt="Roof vent" src="data:image/jpeg;base64,{DATA}">',
    "reference": f"![Roof vent][image1]\n\n[image1]: <data:image/png;base64,{DATA}>",
    "cell": f"| Part | Photo |\n|---|---|\n| Vent | ![](data:image/png;base64,{DATA}) |",
    "svg": f"![Roof vent](data:image/svg+xml;charset=utf-8;base64,{DATA})",
    "heading": f"## Vent ![](data:image/png;base64,{DATA})",
}


@pytest.mark.parametrize("hard_limit", [False, True])
@pytest.mark.parametrize("form", BASE64)
def test_base64_stays_in_content_and_is_never_embedded(form, hard_limit):
    probes = [DATA[at : at + 20] for at in range(0, len(DATA) - 20, 10)]
    for size in (200, 700, 5000):
        chunks = cut(doc("# Vents", EN, BASE64[form], EN2), size, hard_limit=hard_limit)
        text = "\n".join(chunk.text_for_embedding for chunk in chunks)
        assert not any(probe in text for probe in probes)
        assert "roof vents" in text
        assert "cold frame" in text


@pytest.mark.parametrize(
    "unseen",
    ["<!-- image -->", f"![](data:image/png;base64,{DATA})", "<!-- page 2 -->", "\f<!-- a -->"],
    ids=lambda unseen: unseen[:16],
)
def test_a_chunk_with_nothing_to_see_embeds_nothing(unseen):
    assert {chunk.text_for_embedding for chunk in cut(unseen, 300)} == {""}


def test_a_long_comment_is_not_embedded_even_where_it_is_cut():
    text = doc(EN, f"<!--\n{doc(EN2, EN2, EN2)}-->", EN3)
    for hard_limit in (False, True):
        chunks = cut(text, 200, hard_limit=hard_limit)
        assert not any("Seedlings" in chunk.text_for_embedding for chunk in chunks)


def test_table_padding_is_not_embedded():
    rows = [f"| {crop:<70} | {n:>40} |" for n, crop in enumerate(["Crop", *CROPS])]
    table = "\n".join([rows[0], f"|{'-' * 72}|{'-' * 42}|", *rows[1:]])
    assert len(embedded(table)) < len(table) / 4
    for chunk in cut(table, 400, hard_limit=True):
        assert "Crop" in chunk.text_for_embedding
        assert len(chunk.text_for_embedding) < 120


def test_spaces_in_code_are_not_padding():
    code = "```\n| a" + " " * 30 + "| b |\n```"
    assert code in embedded(code)


def test_text_wrapped_by_a_converter_is_cut_at_sentences_and_not_at_line_ends():
    words = f"{EN} {EN2} {EN3}".split()
    text = "\n".join(" ".join(words[at : at + 7]) for at in range(0, len(words), 7))
    for size in sizes(90, len(text)):
        assert all(chunk.content.endswith(".") for chunk in cut(text, size)), size


def test_rows_under_one_merged_cell_stay_together():
    groups = [f'<tr><td rowspan="2">{c}</td><td>Sow</td></tr><tr><td>Pick</td></tr>' for c in CROPS]
    assert_whole(html(groups)[0], groups, least=150, hard_limit=True)


def test_a_running_header_read_as_a_heading_does_not_take_the_path_away():
    chunks = cut(doc("# 2 Beds", EN, "# Garden report", "# 2.1 Soil", EN2), 200)
    assert "2 Beds" in holder(chunks, EN2).text_for_embedding
