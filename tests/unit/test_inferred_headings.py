"""Headings in text that marks none."""

import io

import pytest

from seamcut import (
    ChunkerConfig,
    MarkdownChunker,
    StreamingChunker,
    chunk_hierarchical,
    chunk_markdown,
    chunk_parent_child,
    chunk_qa,
)
from tests.unit.bare import lines_of, manual, paged, paths, prose, unpaged
from tests.unit.support import EN, EN2, EN3, RU, RU2, ZH, ZH2, cut, doc, holder, sized

NUMBERED = unpaged("1 Pumps", 4, "1.1 Seals", 4, "1.2 Hoses", 4, "2 Faults", "2.1 Noise", 4)
NUMBERED_PATHS = [
    "1 Pumps",
    "1 Pumps > 1.1 Seals",
    "1 Pumps > 1.2 Hoses",
    "2 Faults",
    "2 Faults > 2.1 Noise",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \r\n", "\n\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_numbered_titles_in_sequence_open_sections(line_end, mark):
    assert paths(mark + NUMBERED.replace("\n", line_end)) == NUMBERED_PATHS


@pytest.mark.parametrize("six", ["SİX", "sıx", "ſix"])
def test_a_spelt_number_may_have_a_turkish_i_or_a_long_s(six):
    titles = ["Chapter five", f"Chapter {six}", "Chapter seven"]
    assert paths(unpaged(*(part for title in titles for part in (title, 4)))) == titles


def test_the_setting_turns_it_off():
    assert paths(NUMBERED + "\n<h2>Dues</h2>\n", infer_headings=False) == []


def test_a_document_with_headings_of_its_own_gets_no_more():
    text = doc("# Yard", EN, "## Gate", EN, "## Shed", EN, NUMBERED)
    assert paths(text) == ["Yard", "Yard > Gate", "Yard > Shed"]


def test_they_nest_under_the_one_heading_that_a_document_has():
    assert paths(doc("# Yard", NUMBERED))[:3] == [
        "Yard",
        *(f"Yard > {p}" for p in NUMBERED_PATHS[:2]),
    ]


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ("Chapter {n}. Care", "Article {m}. Scope"),
        ("CHAPTER {roman}\nCARE", "Article {m}\nScope"),
        ("Chapter {n}\nCare", "{n}.{k} Scope"),
        ("CHAPTER\n{word}\nCARE", "{n}.{k} Scope"),
        ("ARTICLE {roman} CARE", "Section {n}.0{k} Scope"),
        ("Глава {n}. Уход", "Статья {m}. Общие положения"),
        ("{ordinal} Abschnitt Pflege", "§ {m} Geltungsbereich"),
        ("第{han}章 总则", "第{m}条（目的）"),
        ("第{n}章 総則", "第{k}節 目的"),
        ("제{n}장 총칙", "제{m}조(목적)"),
        ("{han}、总体要求", "（{inner_han}）基本原则"),
        ("{roman}. Care", "{letter}. Scope"),
        ("{n}.УХОД", "{n}.{k}.Общие положения"),
        ("Hoofdstuk {n}\nZorg", "{n}.{k} Bereik"),
        ("Appendix {capital}\nCare", "{capital}.{k} Scope"),
        ("**{n}. Care**", "**{n}.{k} Scope**"),
    ],
)
def test_chapters_and_articles(outer, inner):
    titles, expected = [], []
    for n in (1, 2, 3):
        forms = {"n": n, "roman": "I" * n, "han": "一二三"[n - 1], "capital": "ABC"[n - 1]}
        forms |= {"word": ("ONE", "TWO", "THREE")[n - 1]}
        forms |= {"ordinal": ("Erster", "Zweiter", "Dritter")[n - 1]}
        titles.append(top := outer.format(**forms))
        expected.append(top)
        for k in (1, 2):
            more = {"k": k, "m": 2 * n + k - 2, "inner_han": "一二"[k - 1], "letter": "AB"[k - 1]}
            titles += [title := inner.format(**forms, **more), prose(5, n + k)]
            expected.append(f"{top} > {title}")
    assert paths("\n".join(titles)) == [e.replace("\n", " ").replace("*", "") for e in expected]


def test_an_article_that_runs_into_its_text_is_named_by_its_number():
    text = doc(
        "第一章 总则", f"第一条 {ZH}", f"第二条 {ZH2 * 4}末句。", "第二章 附则", f"第三条 {ZH}"
    )
    assert holder(cut(text, 100), "末句").metadata["section_path"] == ["第一章 总则", "第二条"]


def test_a_clause_is_no_title_but_closes_the_title_before_it():
    text = doc("1. ТЕПЛИЦА", "1.1. Полив", RU, f"1.2. {RU2} Конец.", "2. САД", f"2.1. {RU}")
    assert holder(cut(text, 200), "Конец").metadata["section_path"] == ["1. ТЕПЛИЦА"]


def test_a_wrapped_clause_is_no_title():
    clause = "1.{} The keeper shall hand the keys of the pump house and of the yard to the"
    rest = "Harbour Master at the end of each season, and shall sign for them in the book."
    clauses = [line for n in (1, 2, 3) for line in (clause.format(n), rest)]
    assert paths(unpaged("1. KEYS", *clauses, "2. DUES", 6)) == ["1. KEYS", "2. DUES"]


def test_a_wrapped_title_is_one_title():
    title = "1.2 What should be done when the pump runs but the gauge does\nnot move?"
    found = paths(unpaged("1 Pumps", 3, "1.1 Seals", 3, title, 3, "1.3 Hoses", 3))
    assert found[2] == "1 Pumps > " + title.replace("\n", " ")


@pytest.mark.parametrize(
    "noise",
    [
        ["Do this:", "1. Open the lid", "2. Hold the button", "3. Close the lid"],
        ["Mind these:", "1. Frost", 6, "2. Sand", 6, "3. Weed", 6],
        ["2 See the maker's leaflet"],
        ["1 Brass 4 12.50", "2 Steel 6 8.00"],
        ["1.2 says more about hoses."],
        [
            "The rule for that is in the last part of the book of the harbour, which is",
            "Chapter 2.",
        ],
        ["# drain it first", "pumpctl drain"],
        ["2.5 GHz is the radio's band"],
    ],
    ids=["list", "long items", "footnote", "rows", "reference", "wrapped", "comment", "figure"],
)
def test_what_only_looks_like_a_title(noise):
    text = NUMBERED.replace("1.2 Hoses", unpaged(*noise, 2) + "1.2 Hoses")
    assert paths(text) == NUMBERED_PATHS


@pytest.mark.parametrize("leader", [" . . . . . . . . 3", "..........3", "\t3", " 3", ""])
def test_a_contents_page_has_no_headings(leader):
    entries = [path.rpartition(" > ")[2] + leader for path in NUMBERED_PATHS]
    assert paths(unpaged("Contents", *entries) + "\n" + NUMBERED) == NUMBERED_PATHS


def test_a_list_in_a_long_text_does_not_name_all_that_follows():
    assert paths(doc(prose(60), "1. Frost", EN, "2. Sand", EN2, "3. Weed", prose(60))) == []


def test_a_contents_page_gives_back_the_numbers_that_word_drops():
    entries = ["1\tPumps\t2", "1.1\tSeals\t2", "1.2\tHoses\t3", "2\tFaults\t4"]
    text = "\n".join([*entries, "Pumps", EN, "Seals", EN2, "Hoses", EN3, "Faults", prose(4)])
    assert paths(text) == ["Pumps", "Pumps > Seals", "Pumps > Hoses", "Faults"]


def test_short_lines_between_a_word_file_s_paragraphs():
    parts = ["Vents", EN, "Take along:", "A fork", "A sieve", EN, "Seedlings", EN2, "Compost", EN3]
    assert paths("\n".join(parts)) == ["Vents", "Seedlings", "Compost"]


def test_references_close_the_last_chapter():
    assert paths(NUMBERED + unpaged("References", 3))[-1] == "References"


def test_bold_lines_but_not_labels_captions_or_sentences():
    others = ["**Warning**", EN, "**Table 1: Dates**", EN, "**Never water at noon.**", EN]
    text = doc("**Vents**", EN, *others, "__Seedlings__", EN2)
    assert paths(text) == ["Vents", "Seedlings"]


def test_a_heading_tag_inside_a_block_of_html():
    text = doc('<div align="center">\n  <h1><b>Kiln</b></h1>\n  <p>A timer.</p>\n</div>', EN)
    assert paths(text + doc("## Wiring", "<h3 id=a>\nProbe\n</h3>", "- <h2>Listed</h2>")) == [
        "Kiln",
        "Kiln > Wiring",
        "Kiln > Wiring > Probe",
    ]


ASCIIDOC = doc(
    "= Yard", "== Gate", EN, "[source,sh]\n----\n== not a title\n\n# nor this\n----", "=== Latch",
    ".Rust\n====\nOil it\n====", EN2, "== Shed", EN3,
)  # fmt: skip
RST = doc(
    "====\nYard\n====", "Gate\n====", f"{EN}::", "    not a title\n    -----------", "Latch\n~~~~~",
    EN2, "Shed\n====", "=====  =====\nFork   Sieve\n=====  =====",
)  # fmt: skip


@pytest.mark.parametrize(("text", "name"), [(ASCIIDOC, "a.adoc"), (RST, "a.RST")])
@pytest.mark.parametrize("is_named", [True, False])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_asciidoc_and_restructuredtext(text, name, is_named, mark):
    found = paths(mark + text, name if is_named else None)
    assert found == ["Yard", "Yard > Gate", "Yard > Gate > Latch", "Yard > Shed"]
    chunks = MarkdownChunker(sized(40)).chunk(text, name=name)
    assert holder(chunks, "not a title").metadata["content_type"] == "code"


def test_a_markdown_file_is_never_taken_for_another_format():
    assert paths(ASCIIDOC, "a.md") != paths(ASCIIDOC)


def test_every_shape_of_output_gains():
    tree = chunk_hierarchical(NUMBERED, sized(400))
    assert [node.heading for node in tree.get_by_level(1)] == ["1 Pumps", "2 Faults"]
    _, children = chunk_parent_child(NUMBERED, 400, 120)[-1]
    assert "2.1 Noise" in children[-1].text_for_embedding
    faq = unpaged("1.1 Why is it late?", 2, "1.2 Can I pay by card?", 2)
    assert [pair.question for pair in chunk_qa(faq)] == [
        "1.1 Why is it late?",
        "1.2 Can I pay by card?",
    ]


def test_a_long_manual_gets_all_its_titles_and_no_more():
    lines = manual(12)
    text = paged(lines, lambda page: [f"Yard manual {page}"], height=40)
    titles = [path.rpartition(" > ")[2] for path in paths(text)]
    assert [t for t in titles if "Care" in t] == [line for line in lines if " Care " in line]
    assert len(titles) == 12 + sum(" Care " in line for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        paged(manual(50, 1), lambda page: ["Yard manual"], lambda page: [str(page)], 40),
        paged(manual(50, 2), bottom=lambda page: [f"Yard - page {page}"], gap="\n\f"),
        "\n".join(manual(50, 3)),
        "\n".join(lines_of(*(part for n in range(400) for part in (f"\n**Gate {n}**\n", 14)))),
        ASCIIDOC * 700,
        RST * 700,
    ],
    ids=["gaps", "form feeds", "no pages", "bold", "asciidoc", "rst"],
)
def test_a_stream_infers_what_the_batch_does(text):
    config = ChunkerConfig(max_chunk_size=700, min_chunk_size=90, overlap_size=0)
    assert len(text) > 300_000

    def records(chunks):
        return [(c.end_offset, c.text_for_embedding, c.metadata["header_path"]) for c in chunks]

    streamed = StreamingChunker(config).chunk_stream(io.StringIO(text, newline=""))
    assert records(streamed) == records(chunk_markdown(text, config))


def test_a_line_in_doubt_ends_the_section_above_it():
    parts = ["Vents", EN, "Seedlings", EN2, "Compost", EN3, "Tools", "Fork", "Rake", prose(9)]
    assert cut("\n".join(parts), 300)[-1].metadata["section_path"] == []


@pytest.mark.parametrize("size", range(400, 700, 50))
def test_a_title_right_after_a_form_feed(size):
    text = NUMBERED.replace("\n1.2", "\n\f1.2")
    chunks = cut(text, size, min_chunk_size=size, target_chunk_size=size // 4)
    assert not any(chunk.content.rstrip().endswith("Hoses") for chunk in chunks)
    assert paths(text) == NUMBERED_PATHS


def test_an_interviewer_s_questions_are_no_headings():
    assert paths(doc(*(f"Host: How is bed {n} doing?\n\nAnn: {EN}" for n in range(5)))) == []
