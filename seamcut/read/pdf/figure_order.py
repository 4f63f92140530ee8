"""Put each figure among the blocks. The text is laid out without them, so they change none."""

from __future__ import annotations

from seamcut.read.pdf.model import Block, Box, Figure, Paragraph, Sheet, Table
from seamcut.recover.wording import ends_sentence
from seamcut.scan.dialects.captions import is_caption

_NEAR = 45  # Points between a figure and its caption.
_OVERHANG = 0.25  # What a point by which a block is wider than a figure counts, as distance.


def _box(block: Block) -> Box:
    if isinstance(block, Table):
        return Box(block.left, block.top, block.right, block.bottom)
    first, last = block.first, block.last
    return Box(min(first.left, last.left), first.top, max(first.right, last.right), last.bottom)


def _gap(a: Box, b: Box) -> float:
    return max(a.top - b.bottom, b.top - a.bottom, 0)


def _lies_between(above: Box, box: Box, below: Box) -> bool:
    return above.bottom <= box.top and box.bottom <= below.top


def _place(own: Box, boxes: list[Box], captions: list[int]) -> int:
    """Return the index of the block before which a figure stands."""
    column = [at for at, box in enumerate(boxes) if box.left < own.right and own.left < box.right]
    above = [at for at in column if boxes[at].top < own.top]
    below = [at for at in column if boxes[at].top >= own.top]
    near = [at for at in captions if at in column and _gap(own, boxes[at]) < _NEAR]
    if near:
        caption = min(near, key=lambda at: (at in above, _gap(own, boxes[at])))
        return caption + (caption in above)
    if not column:
        return max((at + 1 for at, box in enumerate(boxes) if box.top < own.top), default=0)

    def distance(at: int) -> float:
        box = boxes[at]
        overhang = max(own.left - box.left, 0) + max(box.right - own.right, 0)
        return _gap(own, box) + _OVERHANG * overhang

    at = min([*above[-1:], *below[:1]], key=distance)
    # Short lines, such as a heading, may stand between the two and beside neither.
    if at in above:
        at += 1
        while at < len(boxes) and _lies_between(boxes[at - 1], boxes[at], own):
            at += 1
    else:
        while at and _lies_between(own, boxes[at - 1], boxes[at]):
            at -= 1
    return at


def _splits_sentence(above: Block, below: Block) -> bool:
    if isinstance(above, Table) or isinstance(below, Table) or is_caption(above.text):
        return False
    return below.text[0].islower() and not ends_sentence(above.text)


def among(blocks: list[Block], sheet: Sheet) -> list[Block | Figure]:
    """Return the blocks of one page with its figures."""
    if not sheet.figures:
        return [*blocks]
    # What was recognised with no boxes has no place, and follows its picture.
    count = blocks.index(sheet.unplaced[0]) if sheet.unplaced else len(blocks)
    boxes = [*map(_box, blocks[:count])]
    captions = [n for n, b in enumerate(blocks) if isinstance(b, Paragraph) and is_caption(b.text)]
    placed: list[tuple[int, int, Block | Figure]] = [(n, 1, b) for n, b in enumerate(blocks)]
    for figure in sheet.figures:
        figure.page = sheet.number
        at = _place(figure.place, boxes, captions)
        while 0 < at < count and _splits_sentence(blocks[at - 1], blocks[at]):
            at += 1
        placed.append((at, 0, figure))
    return [each for *_, each in sorted(placed, key=lambda place: place[:2])]
