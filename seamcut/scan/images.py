"""Make blocks of the images that a reader has linked, and tie each to the text beside it."""

from __future__ import annotations

from bisect import bisect_right

from seamcut.document import Element
from seamcut.scan import roles
from seamcut.scan.blocks import HEADING
from seamcut.scan.outline import Block, BlockKind, Outline
from seamcut.text import lazy_pattern, skip_whitespace, trim_end

# An image holds on to text as a caption holds on to a table.
IMAGES = _FREE, _UNDER_TEXT, _ABOVE_TEXT = (
    BlockKind("image", role=roles.IMAGE),
    BlockKind("image", role=roles.IMAGE | roles.CAPTION_BELOW),
    BlockKind("image", role=roles.IMAGE | roles.CAPTION_ABOVE),
)
IMAGE_LINK = r"!\[(?:\\.|[^\\\]\n]){0,500}\]\(([^\s()]{1,2000})\)"  # The group is its target.
_IMAGE = lazy_pattern(IMAGE_LINK)


def _is_text(outline: Outline, at: int, images: list[int]) -> bool:
    """Say whether there is a character `at`, and it is in no heading and no image."""
    block = outline.block_holding(at)
    is_other = (block and block.kind is HEADING) or bisect_right(images, at) % 2
    return 0 <= at < len(outline.text) and not is_other


def _kind(outline: Outline, start: int, end: int, images: list[int]) -> BlockKind:
    """Tie an image that has no caption to the text above it on its page, or else to that below."""
    text, index = outline.text, bisect_right(outline.captions, (start + 1,))
    if index and outline.captions[index - 1][1] >= end:
        return _FREE
    above = trim_end(text, 0, start)
    if _is_text(outline, above - 1, images) and "\f" not in text[above:start]:
        return _UNDER_TEXT
    return _ABOVE_TEXT if _is_text(outline, skip_whitespace(text, end), images) else _FREE


def images_in(text: str) -> list[str]:
    return [image[0] for image in _IMAGE.finditer(text)]


def past_images(text: str, tail: str) -> str:
    """Shorten the `tail` of a text to what follows its last image, so that an overlap neither cuts
    a link in two nor shows a picture again."""
    ends = (image.end() for image in _IMAGE.finditer(text))
    return text[max([len(text) - len(tail), *ends]) :].lstrip()


def take_images(outline: Outline, elements: tuple[Element, ...]) -> None:
    """Add a block for each image that is in no other. The captions must be known."""
    spans = [(each.start, each.end) for each in elements if each.kind == "image"]
    if spans := [span for span in spans if not outline.blocks_in(*span)]:
        edges = [edge for span in spans for edge in span]
        found = [Block(*span, _kind(outline, *span, edges)) for span in spans]
        outline.set_blocks(sorted([*outline.blocks, *found], key=lambda block: block.start))
