"""Find a document's outline: its headings, and the blocks that should stay whole.

`scan(with_lf(text))` gives it. This package alone decides what a fence, a table or a heading is.
"""

from seamcut.scan.outline import Block, Origin, Outline, Section
from seamcut.scan.scanner import scan

__all__ = ["Block", "Origin", "Outline", "Section", "scan", "with_lf"]


def with_lf(text: str) -> str:
    """The text with LF line ends; the same object if it has no others."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
