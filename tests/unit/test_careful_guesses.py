"""No guess about markup or context deletes a word, changes a value or mislabels a piece."""

import pytest

from seamcut import MarkdownChunker
from tests.unit.support import EN, EN2, EN3, assert_whole, cut, doc, embedded, holder, paths, sized

CODE = "a *b* <!-- c --> &amp;"
TABLE = "| Bed | Litres |\n|---|---|\n" + "\n".join(f"| Bed {n} | {n} |" for n in range(20))


@pytest.mark.parametrize(
    "above",
    ["***\n", "___\n", "[a]: /b\n", " \n", "> Quote\n>\n> ", "- ", "1. ", "-\n  ", "- [a]: /b\n  "],
)
@pytest.mark.parametrize("opening", ["", "Text.\n\n"])
def test_indented_code_is_code_wherever_it_begins(opening, above):
    assert CODE in embedded(f"{opening}{above}    {CODE}\n")


def test_wrapped_code_is_code_after_a_stray_backtick():
    assert "<!-- note -->" in embedded("A stray ` tick.\n> Write `a\n> b <!-- note --> c`.")


def test_a_formula_that_opens_in_mid_line_stays_whole():
    formula = "The sum is $$\na = b\n- c\n+ d\n$$"
    assert_whole(doc(EN, f"{formula}\n{EN2}", "$$\nx\n$$"), [formula])


@pytest.mark.parametrize(
    "text",
    [
        "[Date]: 12/03/2026",
        "[Time]: 10:30",
        "[Ticket]: #4711",
        "[Mail]: anna@shop.test",
        "Seen by [Anna](12/03/2026), who gave it [stars](4/5).",
        "Date: __/__/____",
        "---\ndate: 3 May\nThe budget is 40.\n---\nRegards",
    ],
)
def test_a_value_is_no_markup(text):
    assert embedded(text) == text


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("Dose 10<sup>3</sup>", "Dose 10^3"),
        ("Price ~~20~~ <del>18</del> 15", "Price ~~20~~ ~~18~~ 15"),
        ("The *new* <b>rate</b> of a*b*c", "The new rate of a*b*c"),
        ("Files *.txt, *.md and C:\\*.exe", None),
        ("Call handlers[i](x), as [Smith](2020) does", None),
        ("The <title> tag and &notation;", None),
    ],
)
def test_a_title_keeps_its_values(source, title):
    assert paths([source]) == [[title or source]]


def items(mark, count=4):
    return "\n".join(mark.format(n) + f" Stir pot {n} for a minute." for n in range(1, count + 1))


@pytest.mark.parametrize(
    "lists",
    [
        doc(items("-"), items("{}.", 20)),
        doc(items("{}."), items("{}.", 20)),
        doc(items("*"), "* * *", items("*", 20)),
        f"{items('  -')}\n  Forbidden:\n{items('  -', 20)}",
    ],
)
def test_an_introduction_ends_with_its_list(lists):
    assert "Allowed" not in cut(f"Allowed:\n{lists}", 150)[-1].text_for_embedding


@pytest.mark.parametrize(
    "listed", [items("{}.", 20), items("1.", 20), doc(items("1."), items("a)"), items("1.", 9))]
)
def test_an_introduction_holds_for_all_of_one_list(listed):
    assert cut(f"Allowed:\n{listed}", 150)[-1].text_for_embedding.startswith("Allowed:\n\n")


@pytest.mark.parametrize(
    ("text", "captions"),
    [
        (doc("Figure 1: Map of the site", TABLE), None),
        (doc("Exhibit 1: Water", TABLE), ["Exhibit 1: Water"]),
        (doc("Table 1: Water", TABLE, "Table 2: Costs", EN), ["Table 1: Water"]),
    ],
)
def test_a_table_takes_no_caption_of_something_that_was_dropped(text, captions):
    chunks = cut(text, 120, hard_limit=True, infer_headings=False)
    assert holder(chunks, "Bed 9 ").metadata.get("captions") == captions


def test_a_footnote_is_not_taken_from_the_next_chapter():
    text = doc(f"{EN}[^1]", "[^1]: In May.", f"{EN2}[^1]", "# Two", f"{EN3}[^1]", "[^1]: In June.")
    assert holder(cut(text, 200), EN2).text_for_embedding.count("In May.") == 1
    assert "June" not in holder(cut(text, 200), EN2).text_for_embedding


def named(text, name, size=200):
    return [c.text_for_embedding for c in MarkdownChunker(sized(size)).chunk(text, name=name)]


@pytest.mark.parametrize(
    "above", ["Best\nAnna\n-- ", "Anna\n--", "Tea 2.50\nCake 3.00\n------", "See you then.\n-----"]
)
def test_dashes_in_plain_text_make_no_heading_of_a_paragraph(above):
    assert named(doc(above, EN, EN2), "a.txt")[-1] == EN2


def test_an_underlined_title_in_plain_text_is_a_heading():
    assert named(doc("Sowing\n------", EN, EN2), "a.txt")[-1] == f"Sowing\n\n{EN2}"


def cues(*said):
    return doc("WEBVTT", *(f"00:0{n}.000 --> 00:0{n}.900\n{words}" for n, words in enumerate(said)))


def test_a_line_that_is_said_twice_does_not_roll_away():
    timed = "thank<00:00:01.500><c> you</c>"
    assert named(cues(timed, f"thank you\n{timed}", "thank you"), "a.vtt") == [
        "thank you\nthank you"
    ]


@pytest.mark.parametrize(
    ("said", "label"),
    [
        (("Ann: Hello.", f"Ann: Well?\nBob: {EN} {EN2}"), "Bob\n\n"),
        ((f"<v Ann>Well?</v>\n- {EN} {EN2}",), ""),
    ],
)
def test_a_second_voice_in_a_cue_is_not_the_first(said, label):
    last = named(cues(*said), "a.vtt")[-1]
    assert last.startswith(label) and f"{EN} {EN2}".endswith(last.removeprefix(label))
