"""Running lines, page numbers, leader dots and broken words are not embedded."""

import re

import pytest

from tests.unit.bare import lines_of, paged, prose
from tests.unit.support import EN, EN2, cut, doc, holder

BODY = lines_of(110)


def embedded(text, size=500):
    return "\n\n".join(chunk.text_for_embedding for chunk in cut(text, size))


def words(text):
    return re.sub(r"(?m)^Pages? [\d-]+$", "", text).split()


@pytest.mark.parametrize("gap", ["\n\n", "\n\f", "\n\n<!-- page break -->\n\n"])
@pytest.mark.parametrize(
    ("top", "bottom"),
    [
        (lambda n: [], lambda n: [str(n)]),
        (lambda n: [f"Harbour rules {n} / 9"], lambda n: []),
        (lambda n: ["Harbour rules", f"Seite {n} von 9", "All rights reserved."], lambda n: []),
        (lambda n: ["港口规则"], lambda n: [f"第 {n} 页"]),
        (lambda n: [], lambda n: [f"- {n} -", "Printed 2031-04-05"]),
        (
            lambda n: [f"{n} Harbour rules" if n % 2 else f"Quay {'ABCDEFGH'[n]} notes {n}"],
            lambda n: [],
        ),
    ],
    ids=["number", "header", "all on top", "Chinese", "two footers", "alternating"],
)
def test_furniture_goes_and_the_body_stays(top, bottom, gap):
    text = paged(BODY, top, bottom, gap=gap)
    assert words(embedded(text)) == " ".join(BODY).split()


@pytest.mark.parametrize("size", [300, 420, 640, 900])
def test_a_page_break_is_no_reason_to_cut_a_sentence(size):
    text = paged(BODY, lambda n: ["Harbour Co. Ltd. All rights reserved."], lambda n: [str(n)])
    assert all(chunk.text_for_embedding.endswith("year.") for chunk in cut(text, size))


def test_a_header_that_names_the_chapter():
    first, second = lines_of("1 Pumps", "1.1 Seals", 25), lines_of("2 Faults", "2.1 Noise", 25)
    text = "\n\n".join(
        paged(lines, lambda n, name=name: [name] * (n > 1), height=14)
        for lines, name in ((first, "CHAPTER 1. PUMPS"), (second, "CHAPTER 2. FAULTS"))
    )
    assert "CHAPTER" in text
    assert "CHAPTER" not in embedded(text)


def test_printed_numbers_fill_the_pages():
    lines = [*BODY[:50], "The ferry is late.", *BODY[50:]]
    text = paged(lines, bottom=lambda n: [str(n + 10)] * (n != 4))
    chunks = cut(text, 200)
    assert holder(chunks, "ferry").metadata["page_start"] == 14
    assert (chunks[0].metadata["page_start"], chunks[-1].metadata["page_end"]) == (11, 17)


def test_no_page_is_named_where_no_number_is_printed():
    assert not any("page_start" in chunk.metadata for chunk in cut(paged(BODY), 500))


@pytest.mark.parametrize("title", ["Step {}", "{}. Check it", "Chapter {}", "Table {}"])
def test_a_title_that_counts_up_with_the_pages_is_kept(title):
    text = paged(BODY, lambda n: [title.format(n)])
    assert all(title.format(n) in embedded(text) for n in range(1, 7))


def test_numbered_verses_keep_their_numbers():
    text = doc(*(f"{n}\n{EN}" for n in range(1, 9)))
    assert embedded(text, 4000).split() == text.split()


@pytest.mark.parametrize("line", ["Harbour Trust - page {} of 4", "Harbour Trust, internal"])
def test_running_lines_with_no_page_marks(line):
    pages = [
        f"{prose(3, n)} The keeper must\n\n{line.format(n)}\n\nsign for it." for n in range(1, 5)
    ]
    chunks = cut(" ".join(pages), 350)
    assert not any("Trust" in chunk.text_for_embedding for chunk in chunks)
    assert not any(chunk.text_for_embedding.endswith("must") for chunk in chunks)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Tides .......... 7", "Tides 7"),
        ("Tides . . . . . . 7", "Tides 7"),
        ("潮汐…………7", "潮汐 7"),
        ("Wait.... 7 more came.", "Wait.... 7 more came."),
        ("`a .......... 7`", "a .......... 7"),
        ("A ther\ufffemostat and cali\xadbration.", "A thermostat and calibration."),
        ("A ther-\nmostat.", "A thermostat."),
        ("Die Paket-\nverwaltung.", "Die Paketverwaltung."),
        ("Тер-\nмостат и какой-\nнибудь кран.", "Термостат и какой-нибудь кран."),
        ("A well-\nknown non\ufffeEnglish PDF-\nfile.", "A well-known non-English PDF-file."),
        ("A by-pass, and a by-\npass.", "A by-pass, and a by-pass."),
        ("Ein-\nund Ausgabe.", "Ein- und Ausgabe."),
        ("A dash -\nand more.", "A dash - and more."),
        ("```\nre-\nset\n```", "re- set"),
    ],
)
def test_leaders_and_broken_words(text, seen):
    assert seen in " ".join(embedded(doc(EN, text, EN2)).split())


def test_a_word_that_a_page_break_parts():
    lines = [*BODY[:15], "The keeper reads the ther-", "mometer.", *BODY[15:]]
    assert "thermometer" in embedded(paged(lines, lambda n: ["Harbour rules"], lambda n: [str(n)]))


def test_a_table_s_header_on_each_page_is_no_furniture():
    rows = [f"{1900 + n} {n}.5 {2 * n}.1" for n in range(120)]
    text = paged(rows, lambda n: ["Year Rain Snow"], lambda n: [f"Page {n}"], height=30)
    assert embedded(text).count("Year Rain Snow") == 4


def test_an_entry_is_not_cut_at_its_leader_dots():
    text = "\n".join(f"{n}.1 Moorings {'. ' * 20}{n + 10}" for n in range(1, 30))
    assert all(chunk.content[-1].isdecimal() for chunk in cut(text, 200))


def test_a_page_of_which_a_chunk_holds_only_the_header_is_not_its_page():
    text = "\n\f\n".join(f"Harbour rules\nPage {n} of 6\n{EN}\n{n}: {EN2}" for n in range(1, 7))
    for chunk in cut(text, 420):
        pages = re.findall(r"(\d): Seedlings", chunk.content)
        assert chunk.metadata["page_end"] == int(pages[-1])


def test_all_of_a_run_of_control_characters_is_hidden():
    (chunk,) = cut("The cover \x06\x07\x08was set in a broken font.", 200)
    assert chunk.text_for_embedding == "The cover was set in a broken font."
