"""A PDF's text comes in the order in which it is read, as whole paragraphs."""

import random
import re
import shutil
import subprocess
import textwrap
from collections import Counter

import pytest

from seamcut import convert_file
from tests.pdf.build import Page, chunks, pdf, prose, read, text

CHROMIUM = shutil.which("chromium")


def in_columns(*texts):
    width = 100 // len(texts) - 4
    return [
        (50 + at * 510 // len(texts), 150 + 12 * step, line)
        for at, words in enumerate(texts)
        for step, line in enumerate(textwrap.wrap(words, width))
    ]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize(
    "order",
    [lambda p: p[:2], lambda p: p[1::-1], lambda p: (-p[0], p[1])],
    ids=["down", "across", "back"],
)
def test_columns_are_read_one_after_the_other(count, order):
    texts, page = [prose(topic) for topic in ("orchard", "meadow", "pond")[:count]], Page()
    for piece in sorted(in_columns(*texts), key=order):
        page.text(*piece)
    page.text(
        50, 110, "A title that stands above all the columns of this page, and is drawn last", 14
    )
    assert text(page).split()[-len(" ".join(texts).split()) :] == " ".join(texts).split()


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_page_reads_upright(turns, rotation):
    matrix = ["1 0 0 1 0 0", "0 1 -1 0 800 100", "-1 0 0 -1 595 842", "0 -1 1 0 -300 700"][turns]
    page = (
        Page(f"/Rotate {rotation}").raw(f"{matrix} cm").lines(prose("sluice")).lines(prose("weir"))
    )
    assert text(page).strip() == f"{prose('sluice')}\n\n{prose('weir')}"


def test_a_sentence_passes_a_footnote_and_the_note_follows_its_citation():
    first = Page().text(60, 120, "The dam holds 10").raw("BT/R 7 Tf 137 726 Td(6)Tj ET")
    first.text(144, 120, "litres, as the survey found.").raw("BT/R 7 Tf 260 726 Td(1)Tj ET")
    lines = textwrap.wrap(prose("dam", 5), 95)
    for step, line in enumerate(lines[:3]):
        first.text(60, 150 + 12 * step, line)
    first.text(60, 700, "1 Survey of the upper valley.", 8)
    document = read(pdf(first, Page().lines(" ".join(lines[3:]))))
    assert document.text.replace("\f", " ").strip().split("\n\n") == [
        "The dam holds 10⁶ litres, as the survey found.¹",
        "¹ Survey of the upper valley.",
        prose("dam", 5),
    ]
    last = chunks(document, 500)[-1].metadata
    assert (last["page_start"], last["page_end"]) == (1, 2)


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("by the mainte-", "nance crew", "by the maintenance crew"),
        ("on a well-", "known path", "on a well-known path"),
        ("as shown (Ng,", "2019) last year", "as shown (Ng, 2019) last year"),
    ],
)
def test_a_wrapped_line_is_joined(end, start, joined):
    lead = "the lock gates along the whole length of the canal are greased every spring"
    page = Page().text(60, 150, f"{lead} and so on").text(60, 162, f"{lead} {end}")
    assert joined in text(page.text(60, 174, start))


def test_short_lines_items_and_code_keep_their_line_ends():
    page = Page().lines(prose("post"))
    for step, line in enumerate(["Ann Berg", "4 Mill Lane", "• stamps", "• string"]):
        page.text(60, 250 + 12 * step, line)
    page.text(60, 330, "if wet:", font="M").text(84, 342, "# stay in", font="M")
    assert text(page).endswith(
        "Ann Berg\n4 Mill Lane\n- stamps\n- string\n\n```\nif wet:\n    # stay in\n```\n\f\n"
    )


@pytest.mark.parametrize("seed", range(60))
def test_no_word_of_a_scattered_page_is_lost(seed):
    """Each word is unlike all others, so none is furniture. A merged cell may repeat one."""
    rng, pages, words = random.Random(seed), [], []
    for _ in range(rng.randint(1, 3)):
        pages.append(page := Page())
        xs, ys = (
            rng.sample(range(40, 460, 70), rng.randint(1, 6)),
            range(60, 780, rng.choice([12, 20])),
        )
        places = [(x, y) for y in ys for x in sorted(xs) if rng.random() < 0.6]
        if rng.random() < 0.4:
            rng.shuffle(places)
        for x, y in places:
            words.append(rng.choice([f"w{len(words)}x", f"W{len(words)}X", f"7{len(words):05}"]))
            page.text(x, y, words[-1], rng.choice([7, 10, 10, 10, 11]), rng.choice("RRRRBIM"))
        for _ in range(rng.choice([0, 12, 60])):
            x, y, size = rng.choice(xs) - 3, rng.choice(ys) + 3, rng.randint(40, 400)
            page.rule(x, y, *rng.choice([(x + size, y), (x, y + size)]))
    document = read(pdf(*pages))
    embedded = " ".join(chunk.text_for_embedding for chunk in chunks(document, hard_limit=True))
    assert not Counter(words) - Counter(re.findall(r"\w+", embedded))
    assert document.text.count("\f") == len(pages) == len(document.pages)


@pytest.mark.parametrize(
    ("raised", "written"), [("6", "10⁶"), ("-3", "10⁻³"), ("2.5", "10^2.5"), ("th", "10th")]
)
def test_what_is_raised_does_not_join_its_number(raised, written):
    page = Page().text(60, 120, "It came 10").text(108, 116, raised, 7)
    assert text(page).strip() == f"It came {written}"


def test_a_large_first_letter_joins_the_first_line_whenever_it_is_drawn():
    page = Page()
    for step, line in enumerate(textwrap.wrap(prose("mill")[1:], 85)):
        page.text(84, 150 + 12 * step, line)
    assert text(page.text(60, 174, "T", 38)).strip() == prose("mill")


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_right_to_left_text_reads_as_it_was_typed(tmp_path):
    lines = [
        "تفتح المكتبة في الساعة 9 صباحا (ما عدا الجمعة) للطلاب.",
        "המחיר הוא 25.50 שקלים בחנות Blue Books היום.",
    ]
    rows = "<tr><th>שם<th>מחיר<tr><td>ספר<td>10<tr><td>מחברת<td>4"
    page = (
        "".join(f"<p>{line}</p>" for line in lines) + f"<table border cellpadding=8>{rows}</table>"
    )
    (tmp_path / "a.html").write_text(f"<meta charset=utf-8><body dir=rtl>{page}", encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--no-pdf-header-footer", "--print-to-pdf=a.pdf"]
    flags += ["--disable-background-networking", f"--user-data-dir={tmp_path / 'profile'}"]
    subprocess.run([CHROMIUM, *flags, "a.html"], cwd=tmp_path, check=True, capture_output=True)
    table = "| שם | מחיר |\n| --- | --- |\n| ספר | 10 |\n| מחברת | 4 |"
    assert convert_file(tmp_path / "a.pdf").strip().split("\n\n") == [*lines, table]


def test_the_pages_of_a_long_file_keep_their_order():
    pages = [
        Page().lines(f"Entry x{number}y is the only one on its page.") for number in range(520)
    ]
    assert re.findall(r"x(\d+)y", text(*pages)) == [*map(str, range(520))]
