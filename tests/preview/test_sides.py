"""How the two sides of a comparison keep together, in a real browser."""

import pytest

from tests.preview.pages import PHONE

LINES = [f"Note {number}: the tide turns at the north quay today." for number in range(1500)]
FIXED = "--strategy", "fixed_size", "--max-chunk-size", 500, "--compare", "max_chunk_size=1500"
TOPS_OF_MATCH = """[...CSS.highlights.get("match")].map((found) => {
    const range = new Range();
    range.setStart(found.startContainer, found.startOffset);
    range.setEnd(found.endContainer, found.endOffset);
    return range.getBoundingClientRect().top;
})"""
NOTE_AT_TOP = """() => {
    const view = document.getElementById("source").getBoundingClientRect();
    const { offsetNode, offset } = document.caretPositionFromPoint(view.left + 99, view.top + 40);
    const text = offsetNode.textContent;
    const found = text.slice(Math.max(offset - 60, 0)).match(/Note (\\d+):/);
    return Number(found[1]);
}"""


@pytest.mark.parametrize("gap", ["\n", " "])
def test_sides_that_cut_inside_lines_stay_level(show, gap):
    page = show(gap.join(LINES), *FIXED)
    for number in range(100, 1500, 130):
        page.locator("#query").fill(f"Note {number}:")
        left, right = page.evaluate(TOPS_OF_MATCH)
        assert abs(left - right) < 100


@pytest.mark.parametrize("options", [PHONE, {}])
def test_a_change_of_sides_keeps_the_place_that_was_scrolled_to(show, options):
    page = show("\n\n".join(LINES), *FIXED[2:], **options)
    page.evaluate("document.getElementById('source').scrollTop = 20000")
    for button in reversed(page.locator(".summary h2 button").all()):
        page.wait_for_timeout(100)  # The browser lays out what has come into view.
        before = page.evaluate(NOTE_AT_TOP)
        button.click()
        page.wait_for_timeout(100)
        assert before > 100 and abs(page.evaluate(NOTE_AT_TOP) - before) <= 2
