"""What the tests of the page share."""

from pathlib import Path

SAMPLE = Path(__file__).with_name("sample.md").read_text("utf-8")
PHONE = {"viewport": {"width": 390, "height": 667}}


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def labels(page, selector):
    """The words that the style sheet draws after each element."""
    drawn = "all => all.map(each => getComputedStyle(each, '::after').content.slice(1, -1))"
    return page.locator(selector).evaluate_all(drawn)
