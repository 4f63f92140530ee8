"""What the tests of the page share."""

from pathlib import Path

SAMPLE = Path(__file__).with_name("sample.md").read_text("utf-8")
PHONE = {"viewport": {"width": 375, "height": 667}}


def texts(page, selector):
    return page.locator(selector).all_text_contents()
