"""Write the blocks as Markdown, and note where each element and page lies."""

from __future__ import annotations

from itertools import pairwise

from seamcut.document import LAID_OUT, Document, Element, Page
from seamcut.read.pdf.grid import has_header
from seamcut.read.pdf.lines import BULLETS
from seamcut.read.pdf.model import Block, Figure, Paragraph, Table
from seamcut.read.writing import image_link
from seamcut.recover.hyphens import Spelling, mended
from seamcut.scan.facts import HORIZON
from seamcut.text import lazy_pattern, line_end

_BULLET = lazy_pattern(rf"[{BULLETS}] ?(?=.)")
_TICKS = lazy_pattern("`+")


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


class _Writer:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self.parts: list[str] = []
        self.elements: list[Element] = []
        self.breaks: list[int] = []  # The offset of each form feed.
        self._size = 0

    @property
    def page(self) -> int:
        return len(self.breaks) + 1

    def add(self, text: str) -> None:
        at = text.find("\f")
        while at >= 0:
            self.breaks.append(self._size + at)
            at = text.find("\f", at + 1)
        self.parts.append(text)
        self._size += len(text)

    def _table(self, table: Table) -> str:
        """Return a pipe table. If its first row may be a record, the header is left empty."""
        rows = [_row([cell.replace("|", r"\|") for cell in row]) for row in table.rows]
        rows = [mended(self._spelling, row).replace("\n", " ") for row in rows]
        rule = _row(["---"] * len(table.spans))
        if has_header(table):
            rows[0] += f"\n{rule}"
        else:
            rows[0] = f"{_row([''] * len(table.spans))}\n{rule}\n{rows[0]}"
        for row, _ in table.turns:
            rows[row - 1] += "\f"
        return "\n".join(rows)

    def _paragraph(self, block: Paragraph) -> str:
        text, page = block.text, block.page
        if block.turns:  # A page between the two halves may have had no text.
            steps = ["\f" * (b - a) for a, b in pairwise([max(page, self.page), *block.turns])]
            text = "".join(map(str.__add__, text.split("\f"), [*steps, ""]))
        if block.is_code:
            fence = "`" * max(3, 1 + max(map(len, _TICKS.findall(text)), default=0))
            return f"{fence}\n{text}\n{fence}"
        text = mended(self._spelling, text)
        if block.level:
            return "#" * block.level + " " + text.replace("\n", " ")
        bullet = _BULLET.match(text)
        return f"- {text[bullet.end() :]}" if bullet else text

    def write(self, block: Block | Figure, above: Block | Figure | None) -> None:
        if block.page > self.page:
            self.add("\n" * bool(above) + "\f\n" * (block.page - self.page) + "\n" * bool(above))
        elif above:
            is_tight = isinstance(block, Paragraph) and block.is_tight and not block.level
            is_plain = isinstance(above, Paragraph) and not (above.level or above.is_aside)
            self.add("\n" if is_tight and is_plain else "\n\n")
        start = self._size
        if isinstance(block, Figure):
            self.add(link := image_link(block.alt, block.target))
            self.elements.append(Element("image", start, start + line_end(link, 0)))
            return
        if isinstance(block, Table) and len(block.rows) == 1:  # It is only a line in boxes.
            self.add(mended(self._spelling, " | ".join(block.rows[0])))
            return
        if isinstance(block, Table):
            self.add(self._table(block))
            self.elements.append(Element("table", start, self._size))
            return
        self.add(self._paragraph(block))
        if block.is_code:
            self.elements.append(Element("listing", start, self._size))
        elif block.level:
            self.elements.append(
                Element("heading", start, self._size, block.level, block.is_guessed)
            )


def written(blocks: list[Block | Figure], pages: int) -> Document:
    """Return the document, which has a form feed after each page."""
    opening, size = [], 0
    for block in blocks:
        if isinstance(block, Paragraph) and size < HORIZON:
            opening.append(block.text)
            size += len(block.text)
    writer = _Writer(Spelling("\n".join(opening)))
    for above, block in zip([None, *blocks], blocks, strict=False):
        writer.write(block, above)
    writer.add("\n" + "\f\n" * (pages + 1 - writer.page))
    ends = writer.breaks[:pages]
    found = (Page(a + 1, b, n) for n, (a, b) in enumerate(pairwise([-1, *ends]), 1))
    return Document("".join(writer.parts), LAID_OUT, pages=(*found,), elements=(*writer.elements,))
