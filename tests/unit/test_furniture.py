"""Running lines, page numbers, leader dots and broken words are not embedded."""

import re
from collections import Counter
from textwrap import wrap

import pytest

from tests.unit.bare import lines_of, paged, prose
from tests.unit.support import EN, EN2, cut, doc, holder

BODY = lines_of(110)


def embedded(text, size=500):
    return "\n\n".join(chunk.text_for_embedding for chunk in cut(text, size))


def words(text):
    return re.sub(r"(?m)^Pages? [\d-]+$", "", text).split()


GAPS = ["\n\n", "\n\f", "\n\n<!-- page break -->\n\n"]


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize(
    ("top", "bottom", "once"),
    [
        (lambda n: [], lambda n: [str(n)], ""),
        (lambda n: [f"Harbour rules {n} / 9"], lambda n: [], "Harbour rules"),
        (
            lambda n: ["Harbour rules", f"Seite {n} von 9", "All rights reserved."],
            lambda n: [],
            "Harbour rules All rights reserved.",
        ),
        (lambda n: ["港口规则"], lambda n: [f"第 {n} 页"], "港口规则"),
        (lambda n: [], lambda n: [f"- {n} -", "Printed 2031-04-05"], "Printed 2031-04-05"),
        (
            lambda n: [f"{n} Harbour rules" if n % 2 else f"Quay notes {n}"],
            lambda n: [],
            "Harbour rules Quay notes",
        ),
    ],
    ids=["number", "header", "all on top", "Chinese", "two footers", "alternating"],
)
def test_furniture_is_embedded_once_and_the_body_stays(top, bottom, once, gap):
    text = paged(BODY, top, bottom, gap=gap)
    assert sorted(words(embedded(text))) == sorted(" ".join([once, *BODY]).split())


@pytest.mark.parametrize("size", [300, 420, 640, 900])
def test_a_page_break_is_no_reason_to_cut_a_sentence(size):
    text = paged(BODY, lambda n: ["Harbour Co. Ltd. All rights reserved."], lambda n: [str(n)])
    assert all(chunk.text_for_embedding.endswith("year.") for chunk in cut(text, size))


def records(top, bottom=lambda n: [], gap="\n\f\n", count=8):
    pages = ([*top(n), *wrap(prose(11, n), 78), *bottom(n)] for n in range(1, count + 1))
    return gap.join(map("\n".join, pages))


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize("is_top", [True, False])
@pytest.mark.parametrize(
    "line",
    [
        lambda n: f"Invoice No. {1040 + n}",
        lambda n: f"Purchase order {n}",
        lambda n: f"Rechnung {n} - Seite {n} von 8",
        lambda n: f"{n} March 2026",
        lambda n: f"{2010 + n}",
        lambda n: f"{n}/2026",
        lambda n: f"Parcel {n} / 8",
        lambda n: f"Allergies: {'none known' if n == 1 else 'penicillin'}",
        lambda n: "OVERDUE" if n in (3, 6) else "PAID",
        lambda n: "REJECTED" if n == 2 else "APPROVED",
        lambda n: f"The fuse box is drawn on page {n}.",
        lambda n: f"Quoted from Harbour Annals, p. {n + 80}",
        lambda n: f"接线图见第 {n + 20} 页。",
        lambda n: f"Ward {4 + (n > 6)}, east wing",
    ],
    ids=lambda line: line(3),
)
def test_what_a_page_says_of_its_record_stays(line, is_top, gap):
    edges = (lambda n: [line(n)], lambda n: [])[:: 1 if is_top else -1]
    text = records(*edges, gap)
    assert Counter(embedded(text, 4000).split()) >= Counter(re.sub("<!.*>", "", text).split())


@pytest.mark.parametrize("count", [10, 20])
@pytest.mark.parametrize("odd", [1, 2])
def test_a_status_stays_if_one_record_has_another(count, odd):
    text = records(lambda n: [], lambda n: ["Scrapped" if n == odd else "Fit for use"], count=count)
    assert embedded(text).count("Fit for use") == count - 1


def test_a_status_stays_in_records_of_two_pages():
    text = paged(BODY, bottom=lambda n: ["Nil by mouth" if n in (3, 4) else "Normal diet"])
    assert embedded(text).count("Normal diet") == text.count("Normal diet")


def test_short_records_that_end_in_a_number_are_no_pages():
    text = doc(*("\n".join([*wrap(prose(4, n), 60), "Berth", str(n)]) for n in range(1, 7)))
    assert embedded(text, 4000).split() == text.split()


@pytest.mark.parametrize("form", ["Harbour Gazette {}", "Restricted   {}", "Harbour Trust | {}"])
def test_an_excerpt_may_begin_at_any_page(form):
    text = embedded(paged(BODY, lambda n: [form.format(n + 70)]))
    assert text.count(form.split()[0]) == 1


def test_a_footer_of_pages_that_end_in_full_sentences():
    assert embedded(records(lambda n: [], lambda n: [f"Harbour Trust | {n}"])).count("Trust") == 1


def test_a_header_that_counts_with_the_pages_is_no_title():
    chunks = cut(records(lambda n: [f"Gazette of the harbour {n + 70}"]), 400)
    assert not any(chunk.metadata["section_path"] for chunk in chunks)


def test_a_record_s_number_is_not_its_page():
    text = records(lambda n: [f"Invoice No. {1040 + n}"], gap="\n\n")
    assert not any("page_start" in chunk.metadata for chunk in cut(text, 500))


def test_a_record_keeps_its_number_and_loses_its_page_s():
    text = embedded(records(lambda n: [f"Order {n}", f"Page {n} of 8"], lambda n: ["Acme Ltd"]))
    assert all(f"Order {n}" in text for n in range(1, 9))
    assert (text.count(" of 8"), text.count("Acme Ltd")) == (0, 1)


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize("size", [500, 1300, 4000])
def test_no_chunk_holds_a_part_of_two_records(gap, size):
    text = records(lambda n: [f"Patient: bed {n}"], lambda n: [f"Dose: {n} mg"], gap)
    for chunk in cut(text, size):
        assert len({*re.findall(r"(?:bed|Dose:) (\d)", chunk.content)}) <= 1


def test_slides_have_no_furniture():
    slides = (
        f"<!-- Slide number: {n} -->\n\n{prose(2, n)}\n\nSupport is free" for n in range(1, 7)
    )
    assert embedded(doc(*slides)).count("Support is free") == 6


def test_a_line_that_begins_like_a_title_and_says_more_stays():
    first = paged(lines_of("1 Pump houses", "1.1 Seals", 25), height=14)
    text = f"{first}\n\n1 Pump houses flooded in 1953\n" + paged(lines_of(25, "1.2 Hoses", 25))
    assert "flooded in 1953" in embedded(text)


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


@pytest.mark.parametrize("line", ["INFO fetched page {} of 4", "Carry me home", "Anna"])
def test_a_text_with_no_pages_has_no_furniture(line):
    parts = [f"{prose(3, n)} The keeper must\n\n{line.format(n)}\n\nsign it." for n in range(1, 5)]
    assert embedded(" ".join(parts), 350).split() == " ".join(parts).split()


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
        (
            "A well-\nknown non\ufffeEnglish PDF-\nbased file.",
            "A well-known non-English PDF-based file.",
        ),
        ("Blood group: AB-\nAllergies: none", "AB- Allergies"),
        ("Blood group: AB\ufffeAllergies: none", "AB- Allergies"),
        ("The bank is rated AA-\nwith a stable outlook.", "AA- with"),
        ("Rhesus: Rh-\nweight: 80 kg", "Rh- weight"),
        ("It fell to Baa-\nThe outlook is stable.", "Baa- The"),
        ("The donor who came in on Monday was Rh-\nnegative.", "Rh- negative"),
        ("Its grade is Caa-\nfalling.", "Caa- falling"),
        ("See www.quay.test/tide-\ntables today.", "/tide-tables"),
        ("Write to lost-\nproperty@quay.test today.", "lost-property@"),
        ("Pass --keep-\ngoing to it.", "--keep-going"),
        ("Balance 120\ufffeRent 80", "120- Rent"),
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
    assert "Harbour rules" in embedded(paged(lines, bottom=lambda n: ["Harbour rules"]))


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
