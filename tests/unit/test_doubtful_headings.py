"""A guessed heading ends where doubt begins."""

import pytest

from seamcut import MarkdownChunker
from tests.unit.bare import lines_of, paged, paths, prose, unpaged
from tests.unit.support import EN, ZH, ZH2, cut, doc, holder, sized


def sections(*titles, last="The marker stands here."):
    parts = [part for n, title in enumerate(titles) for part in (title, prose(6, n))]
    return doc(*parts, f"{last} {prose(4)}")


def path_of(text, needle="The marker", size=300):
    return holder(cut(text, size), needle).metadata["section_path"]


@pytest.mark.parametrize(
    "form", ["Article {} Fines", "§ {} Bußgeld", "Статья {}. Штрафы", "Chapter {}"]
)
def test_a_title_after_a_gap_in_the_numbers_heads_its_text(form):
    assert path_of(sections(*map(form.format, (5, 6, 7, 83)))) == [form.format(83)]


@pytest.mark.parametrize(
    "titles",
    [
        ("Article 5 Scope", "Article 6 Dues", "Article 7 Keys", "Article 2 Terms"),
        ("1 Pumps", "2 Seals", "3 Hoses", "14 Tanks"),
        ("1. Pumps", "2. Seals", "3. Hoses", "27. Tanks"),
        ("1.1 Pumps", "1.2 Seals", "1.3 Hoses", "9.4 Tanks"),
        ("1 March", "2 March", "3 March", "17 March"),
        ("I. Pumps", "II. Seals", "III. Hoses", "XIV. Tanks"),
        ("1. Unplug it", "2. Hold the button", "3. Wait", "Warranty"),
        ("1. Unplug it", "2. Hold the button", "3. Wait", "**Warranty**"),
        ("Article 1 Scope", "Article 2 Dues", "Article 3 Keys", "SIGNATURES"),
        ("1.1 Pumps", "1.2 Seals", "1.3 Hoses", "Whom to call"),
        ("1. Pumps", "2. Seals", "3. Hoses", "Schedule: tools, parts, and oils"),
        ("Vents", "Seedlings", "Compost", "Remedies:"),
        ("Vents", "Seedlings", "Compost", "1990-1995: the dry years"),
        ("Vents", "Seedlings", "Compost", "eBay sales"),
        ("Vents", "Seedlings", "Compost", "Notes"),
        ("**Vents**", "**Seedlings**", "**Compost**", "**Pests:**"),
        ("Article 1 Scope", "Article 2 Dues", "Article 3 Keys", "Article 3.1 Locks"),
    ],
    ids=lambda titles: titles[-1],
)
def test_a_title_that_is_not_taken_still_ends_the_section_above(titles):
    text = sections(*titles)
    assert titles[2].strip("*") in paths(text)
    assert titles[2].strip("*") not in path_of(text)


def test_an_article_that_runs_into_its_text_ends_the_one_above():
    text = doc(*(f"第{n}条 {ZH}" for n in "五六七"), f"第八十三条 {ZH2 * 4}末句。")
    assert "第七条" not in path_of(text, "末句", 100)


def test_a_plain_title_is_inside_a_section_whose_successor_follows():
    text = doc(sections("1. Pumps", "2. Seals", "Spare parts"), sections("3. Hoses", last=""))
    assert path_of(text) == ["2. Seals"]


@pytest.mark.parametrize("form", ["{}", "**{}**"])
def test_a_title_with_no_number_does_not_head_page_after_page(form):
    titles = [
        part for t in ("Vents", "Seedlings", "Compost") for part in (form.format(t), prose(50))
    ]
    chunks = cut(doc(*titles, *(prose(8, n) for n in range(30))), 500)
    headed = [chunk for chunk in chunks if chunk.metadata["section_path"] == ["Compost"]]
    assert 11_000 < sum(len(chunk.content) for chunk in headed) < 13_000
    assert chunks[-1].metadata["section_path"] == []


@pytest.mark.parametrize("head", [[], ["Guest book"]])
@pytest.mark.parametrize(
    ("names", "tail"),
    [
        (["Anna", "Tom", "Sam", "Eva"], []),
        (["Anna Berg, Oslo", "Tom Hill, Leeds", "Sam Cole, Cork", "Eva Roth, Bonn"], []),
        (["**Anna Berg**", "**Tom Hill**", "**Sam Cole**", "**Eva Roth**"], []),
        (["Анна Берг", "Том Хилл", "Сэм Коул", "Ева Рот"], [EN]),
        (["Anna", "Tom B", "Ferry pilot", "Eva"], ["Write to us."]),
    ],
)
def test_a_signature_heads_nothing(head, names, tail):
    parts = [part for n, name in enumerate(names) for part in (prose(5, n), name)]
    assert paths(doc(*head, *parts, *tail)) == []


def test_titles_between_blank_lines_in_wrapped_text():
    titles = ["Vents", "Seedlings", "Compost"]
    assert paths(doc(*(p for title in titles for p in (title, unpaged(6).strip())))) == titles


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize("stray", ["# drain it\npumpctl drain", "Yours, Anna\n" + "-" * 30])
def test_a_comment_or_a_signature_in_a_text_file_heads_nothing(stray, count):
    assert paths(doc(EN, *[stray, EN] * count), "a.txt") == []


def test_titles_in_capitals_that_name_their_text_are_no_signatures():
    titles = ["Filter Care", "Spare Parts", "Winter Storage"]
    assert paths(sections(*titles)) == titles


REPORT = [
    "PART I", "Item 1. Business", "Item 1A. Risk Factors", "PART II", "Item 5. Market for Shares",
    "Item 6. Selected Data", "PART III", "Item 10. Directors and Officers",
]  # fmt: skip


@pytest.mark.parametrize("gap", ["\n\n", "\n\f\n"])
@pytest.mark.parametrize("second", ["PART II", "PAR T II"])
def test_a_contents_page_with_no_leader_dots(gap, second):
    entries = [f"{t} {3 * n}" if t[0] == "I" else t for n, t in enumerate(REPORT)]
    parts = [p for t in REPORT for p in ([t, 30] if t[0] == "I" else [t])]
    body = paged(lines_of(*parts), bottom=lambda n: [str(n)], gap=gap)
    found = paths(
        unpaged("Contents", *entries)[:-1] + gap + body.replace("PART II\r", second + "\r")
    )
    assert len(found) == len(REPORT)
    assert found[-3:] == [f"{second} > {REPORT[5]}", REPORT[6], f"PART III > {REPORT[7]}"]


@pytest.mark.parametrize("gap", ["\n\n", "\n\f\n"])
@pytest.mark.parametrize("mark", ["# of shares held", "## Units sold", "-" * 20, "=" * 20])
def test_a_mark_in_a_pdf_s_text_makes_no_heading(gap, mark):
    lines = lines_of("Harbour Trust", "Annual report", mark, 40, mark, 40)
    assert paths(paged(lines, gap=gap)) == []


def test_a_running_header_is_no_chapter():
    lines = lines_of("Chapter 1", "Pumps", "1.1 Seals", 20, "1.2 Hoses", 20, "1.3 Tanks", 20)
    text = paged(
        lines, lambda n: [f"CHAPTER 1. PUMPS 1.{n // 2}. {'HOSES' if n > 3 else 'SEALS'}"] * (n > 1)
    )
    assert [path.count("CHAPTER") for path in paths(text)] == [0] * 4


def test_a_footnote_is_no_title():
    text = paged(
        lines_of(120),
        bottom=lambda n: [f"{n} {('Harbour Board', 'Pilots Guild')[n % 2]} {'xyzuvwst'[n % 8]}"],
    )
    assert paths(text) == []


def test_a_title_in_one_record_does_not_head_the_next():
    pages = [unpaged(f"Patient: bed {n}", 7, "Treatment", 7) for n in range(1, 7)]
    chunks = cut("\f\n".join(pages), 400)
    assert holder(chunks, "bed 4").metadata["section_path"] == []
    assert chunks[-1].metadata["section_path"] == ["Treatment"]


def test_a_guessed_heading_is_not_the_document_s_title():
    text = sections("Chapter 1 Pumps", "1.1 Seals", "1.2 Hoses")
    chunker = MarkdownChunker(sized(300, title_from_name=True))
    assert chunker.chunk(text, name="Yard.txt")[-1].text_for_embedding.startswith(
        "Yard > Chapter 1"
    )
    titled = chunker.chunk(f"---\ntitle: Quay\n---\n\n{text}")
    assert titled[-1].text_for_embedding.startswith("Quay > Chapter 1")
